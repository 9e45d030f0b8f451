#pragma once

#include "gst/gstpongdetector.h"

G_BEGIN_DECLS

#define GST_TYPE_BIRD_DETECT (gst_bird_detect_get_type ())
G_DECLARE_FINAL_TYPE (GstBirdDetect, gst_bird_detect, GST, BIRD_DETECT, GstPongDetector)

GST_ELEMENT_REGISTER_DECLARE (birddetect);

G_END_DECLS
