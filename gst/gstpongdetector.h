#pragma once

#include <gst/base/gstbasetransform.h>

#include "gst/detect/regions.h"
#include "gst/detect/still.h"

G_BEGIN_DECLS

#define GST_TYPE_PONG_DETECTOR (gst_pong_detector_get_type ())
G_DECLARE_DERIVABLE_TYPE (GstPongDetector, gst_pong_detector, GST, PONG_DETECTOR, GstBaseTransform)

struct _GstPongDetectorClass {
  GstBaseTransformClass parent_class;

  /* Adds a PongRegion to @regions for each thing in @frame. It may scribble on @luma, the frame's
   * brightness. It runs on the detector's own thread, between the base class's start and stop. */
  void (*detect) (
      GstPongDetector *detector, const PongStill *frame, PongLuma *luma, GArray *regions);

  /* Whether regions are moved on, by their velocity, to the frame that they ride on. */
  gboolean predicts;
};

G_END_DECLS
