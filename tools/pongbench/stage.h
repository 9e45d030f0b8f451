/* Sets a process up to run pipelines: GStreamer, the pong plugin and a working GL context. */
#pragma once

#include <gst/gl/gl.h>

G_BEGIN_DECLS

/* Returns the context that GL elements will share once they are given its display. */
GstGLContext *bench_stage_open (GError **error);

/* Waits until everything asked of @context is done. */
void bench_stage_finish (GstGLContext *context);

/* The renderer and its GL version, for g_free (). */
char *bench_stage_describe (GstGLContext *context);

G_END_DECLS
