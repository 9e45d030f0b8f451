/* A detector's own copy of a frame. */
#pragma once

#include <gst/video/video.h>

#include "gst/detect/luma.h"

G_BEGIN_DECLS

typedef struct {
  GstBuffer *buffer; /* it stays as it is for whoever takes a reference */
  GstVideoInfo info;
  GstClockTime time; /* stream time, or none */
  double seconds;    /* running time, or else counted in frames */
  guint flushes;     /* how many came before it */
} PongStill;

/* Fails if @buffer does not hold what @info describes. */
gboolean pong_still_copy_picture (PongStill *frame, const GstVideoInfo *info, GstBuffer *buffer);

void pong_still_read_luma (const PongStill *frame, PongLuma *luma);

G_END_DECLS
