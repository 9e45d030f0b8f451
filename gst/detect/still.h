/* A detector's own copy of a frame, and its brightness. */
#pragma once

#include <gst/video/video.h>

G_BEGIN_DECLS

typedef struct {
  GstBuffer *buffer; /* it stays as it is for whoever takes a reference */
  GstVideoInfo info;
  GstClockTime time; /* stream time, or none */
  double seconds;    /* running time, or else counted in frames */
  guint flushes;     /* how many came before it */
} PongStill;

/* A byte a pixel, with no padding. It begins zeroed, and its pixels are for g_free (). */
typedef struct {
  guint8 *pixels;
  int width, height;
  double pixel_aspect;
} PongLuma;

/* Fails if @buffer does not hold what @info describes. */
gboolean pong_still_copy_picture (PongStill *frame, const GstVideoInfo *info, GstBuffer *buffer);

void pong_still_read_luma (const PongStill *frame, PongLuma *luma);

/* Leaves the pixels undefined. */
void pong_luma_resize (PongLuma *luma, int width, int height);

/* Averages squares of @factor pixels a side, and leaves out any remainder. */
void pong_luma_shrink (const PongLuma *luma, int factor, PongLuma *small);

static inline guint8 *
pong_luma_row (const PongLuma *luma, int y)
{
  return luma->pixels + (gssize) y * luma->width;
}

G_END_DECLS
