/* Pushes frames through one chain of elements, and measures what that costs. */
#pragma once

#include <gst/video/video.h>

G_BEGIN_DECLS

/* Where frames come from and go to. */
typedef enum {
  BENCH_MEMORY_SYSTEM,
  BENCH_MEMORY_OFFERED, /* system memory, but the source fills the pool that the chain offers */
  BENCH_MEMORY_GL,
} BenchMemory;

/* Sets up what gst-launch syntax cannot. @info lasts as long as frames flow. */
typedef void (*BenchPrepare) (GstElement *overlay, const GstVideoInfo *info);

typedef struct {
  /* In gst-launch syntax. An element named "overlay" gets @prepare and @properties. One named
   * "touch", an identity, claims to have drawn on each texture, which makes the transfers around it
   * happen. */
  char *chain;
  BenchPrepare prepare; /* may be NULL */
  char **properties;    /* NAME=VALUE; may be NULL */
  GstVideoFormat format;
  BenchMemory memory;
  gboolean live;       /* the chain sets the pace, and works in threads and processes of its own */
  gboolean tunes_heap; /* the chain calls pong_heap_expect_frames (); if not, the trial does */
  int width, height;
  int frames;  /* after the warm-up */
  int seconds; /* stop early after this much measured time; 0: never */
} BenchTrial;

typedef struct {
  int frames;             /* that were measured */
  double wall_ms, cpu_ms; /* the mean for a frame */
  double first_frame_ms;  /* from leaving NULL, with a GL context at hand */
  double peak_mb;         /* resident, over the life of the process and its helpers */
  double growth_mb;       /* resident, from the end of the warm-up to the last frame */
} BenchCost;

/* Measures the whole process, so give it one of its own. */
gboolean bench_trial_run (const BenchTrial *trial, BenchCost *cost, GError **error);

G_END_DECLS
