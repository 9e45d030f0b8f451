/* Sets a process up to run pipelines: GStreamer, the pong plugin and a working GL context. */
#pragma once

#include <gst/gl/gl.h>

G_BEGIN_DECLS

/* What the figures depend on, besides the code. It holds no pointers. */
typedef struct {
  char renderer[256];
  char gstreamer[64];
} BenchPlatform;

GstGLContext *bench_stage_open (GError **error);

/* Has the GL elements of @pipeline use @context. */
void bench_stage_share (GstGLContext *context, GstElement *pipeline);

/* Waits until everything asked of @context is done. */
void bench_stage_finish (GstGLContext *context);

BenchPlatform bench_stage_describe (GstGLContext *context);

G_END_DECLS
