/* Shows birddetect one frame at a time, and reads what it reports. */
#pragma once

#include "gst/detect/regions.h"
#include "tests/support/rig.h"
#include "tools/common/sky.h"

#define FRAME_RATE 30.0

/* Playing, with nothing but a birddetect. */
Rig *watcher_new (const char *properties);

/* Unpadded brightness as video in @format. */
Picture *picture_from_luma (const guint8 *luma, const char *format, int width, int height);

/* The PongRegion in a pong-regions structure. */
GArray *read_birds (const GstStructure *found);

/* Passes one frame, and waits for its result. */
GArray *watch (Rig *rig, const Picture *video, double seconds);

/* The report whose centre is within @slack of this place, or NULL. */
const PongRegion *find_bird (const GArray *birds, double x, double y, double slack);

/* Skips the test in a build without ONNX Runtime. */
#define need_onnx() (HAVE_ONNX ? (void) 0 : skip_test ("this build has no ONNX Runtime"))
