/* Pushes frames through one chain of elements, and measures what that costs. */
#pragma once

#include <gst/video/video.h>

G_BEGIN_DECLS

/* Enough for pools to fill and for the driver to compile its shaders. */
#define BENCH_WARM_UP_FRAMES 10

typedef struct {
  /* In gst-launch syntax. An element named "overlay" gets @properties. One named "touch", an
   * identity, claims to have drawn on each texture, which makes the transfers around it happen. */
  const char *chain;
  char **properties; /* NAME=VALUE; may be NULL */
  GstVideoFormat format;
  gboolean in_gl; /* whether frames come and go in GL memory */
  int width, height;
  int frames; /* after the warm-up */
} BenchTrial;

typedef struct {
  double wall_ms, cpu_ms; /* the mean for a frame */
  double peak_mb;         /* resident, over the life of the process */
  double growth_mb;       /* resident, from the end of the warm-up to the last frame */
} BenchCost;

/* Measures the whole process, so give it one of its own. */
gboolean bench_trial_run (const BenchTrial *trial, BenchCost *cost, GError **error);

G_END_DECLS
