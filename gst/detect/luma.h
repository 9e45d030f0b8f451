/* A picture's brightness. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A byte a pixel, with no padding. It begins zeroed, and its pixels are for g_free (). */
typedef struct {
  guint8 *pixels;
  int width, height;
  double pixel_aspect;
} PongLuma;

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
