#include "gst/detect/luma.h"

#include <string.h>

void
pong_luma_resize (PongLuma *luma, int width, int height)
{
  if (luma->width != width || luma->height != height)
    luma->pixels = g_realloc_n (luma->pixels, width, height);
  luma->width = width;
  luma->height = height;
}

void
pong_luma_shrink (const PongLuma *luma, int factor, PongLuma *small)
{
  const int width = luma->width;
  const float share = 1.0F / (factor * factor);
  guint16 *columns = g_new (guint16, width);

  pong_luma_resize (small, width / factor, luma->height / factor);
  for (int y = 0; y < small->height; y++) {
    guint8 *to = pong_luma_row (small, y);

    memset (columns, 0, width * sizeof *columns);
    for (int row = 0; row < factor; row++) {
      const guint8 *from = pong_luma_row (luma, y * factor + row);

      for (int x = 0; x < width; x++)
        columns[x] += from[x];
    }
    for (int x = 0, small_width = small->width; x < small_width; x++) {
      int sum = factor * factor / 2;

      for (int column = 0; column < factor; column++)
        sum += columns[x * factor + column];
      to[x] = sum * share;
    }
  }
  g_free (columns);
}
