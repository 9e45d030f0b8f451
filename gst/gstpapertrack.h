#pragma once

#include "gst/gstpongdetector.h"

G_BEGIN_DECLS

#define GST_TYPE_PAPER_TRACK (gst_paper_track_get_type ())
G_DECLARE_FINAL_TYPE (GstPaperTrack, gst_paper_track, GST, PAPER_TRACK, GstPongDetector)

GST_ELEMENT_REGISTER_DECLARE (papertrack);

G_END_DECLS
