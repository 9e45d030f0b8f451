/* Sets a process up to run pipelines: GStreamer, the pong plugin, a working GL context and pongctl.
 */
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

/* The path of the pongctl that was built or installed with us, else of any, for g_free (). */
char *bench_stage_find_pongctl (GError **error);

G_END_DECLS
