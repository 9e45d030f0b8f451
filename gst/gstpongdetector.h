#pragma once

#include <gst/base/gstbasetransform.h>
#include <gst/video/video.h>

#include "gst/detect/regions.h"

G_BEGIN_DECLS

#define GST_TYPE_PONG_DETECTOR (gst_pong_detector_get_type ())
G_DECLARE_DERIVABLE_TYPE (GstPongDetector, gst_pong_detector, GST, PONG_DETECTOR, GstBaseTransform)

/* A frame's brightness, a byte a pixel, with no padding. */
typedef struct {
  guint8 *pixels;
  int width, height;
  double pixel_aspect;
  GstClockTime time; /* stream time, or none */
} PongLuma;

struct _GstPongDetectorClass {
  GstBaseTransformClass parent_class;

  /* Adds a PongRegion to @regions for each thing in @luma, which it may scribble on. It runs on
   * the detector's own thread, between the base class's start and stop. */
  void (*detect) (GstPongDetector *detector, PongLuma *luma, GArray *regions);
};

G_END_DECLS
