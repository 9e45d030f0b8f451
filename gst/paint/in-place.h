/* When a frame can be painted on itself, with no copy. */
#pragma once

#include <gst/gl/gl.h>

G_BEGIN_DECLS

/* Whether nobody else would see @buffer being drawn on, and downstream can take it. */
gboolean pong_buffer_can_be_painted (
    GstBuffer *buffer, const GstVideoInfo *info, GstGLContext *context);

G_END_DECLS
