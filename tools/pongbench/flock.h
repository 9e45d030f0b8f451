/* Rounds of Duck Hunt for duckoverlay to draw. Each function is a BenchPrepare. */
#pragma once

#include <gst/video/video.h>

G_BEGIN_DECLS

void bench_flock_set_typical (GstElement *overlay, const GstVideoInfo *info);

/* As many ducks and hunters as the lists hold. */
void bench_flock_set_worst (GstElement *overlay, const GstVideoInfo *info);

G_END_DECLS
