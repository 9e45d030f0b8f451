/* A live pipeline with an overlay that listens, and the real pongctl as a child process. */
#pragma once

#include <gst/gl/gl.h>

#include "tools/pongbench/bench.h"

G_BEGIN_DECLS

typedef struct BenchLive BenchLive;

typedef struct {
  int frames;
  int late; /* back in system memory only after the next frame was due */
} BenchFrameCounts;

/* Runs on the streaming thread, as soon as a frame's pixels are back in system memory. */
typedef void (*BenchFrameFunc) (const GstVideoFrame *frame, gpointer user_data);

/* Black I420 video flows through @overlay, an element and its properties, until this is freed. */
BenchLive *bench_live_new (GstGLContext *context, const BenchVideo *video, const char *overlay,
    BenchFrameFunc on_frame, gpointer user_data, GError **error);
void bench_live_free (BenchLive *live);

GstElement *bench_live_get_overlay (BenchLive *live);

/* Since the last call. */
BenchFrameCounts bench_live_take_counts (BenchLive *live);

/* Runs pongctl with @arguments and our --overlay, and waits until it has taken the game over. */
gboolean bench_live_start_pongctl (BenchLive *live, const char *arguments, GError **error);

/* Fails if the pipeline or pongctl has. */
gboolean bench_live_check (BenchLive *live, GError **error);

/* Hands a navigation event with @fields, which it takes over, to the overlay, as a sink would. */
void bench_live_navigate (BenchLive *live, GstStructure *fields);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BenchLive, bench_live_free)

G_END_DECLS
