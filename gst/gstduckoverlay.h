#pragma once

#include "gst/gstpongbaseoverlay.h"

G_BEGIN_DECLS

#define GST_TYPE_DUCK_OVERLAY (gst_duck_overlay_get_type ())
G_DECLARE_FINAL_TYPE (GstDuckOverlay, gst_duck_overlay, GST, DUCK_OVERLAY, GstPongBaseOverlay)

GST_ELEMENT_REGISTER_DECLARE (duckoverlay);

G_END_DECLS
