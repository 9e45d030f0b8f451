#pragma once

#include "gst/gstpongbaseoverlay.h"

G_BEGIN_DECLS

#define GST_TYPE_PONG_OVERLAY (gst_pong_overlay_get_type ())
G_DECLARE_FINAL_TYPE (GstPongOverlay, gst_pong_overlay, GST, PONG_OVERLAY, GstPongBaseOverlay)

GST_ELEMENT_REGISTER_DECLARE (pongoverlay);

G_END_DECLS
