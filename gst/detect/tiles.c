#include "gst/detect/tiles.h"

#include <math.h>

#define OVERLAP 0.2
/* Tiles match the model pixel for pixel, except that a small frame is enlarged until it has two
 * rows, and a huge one reduced until it has this many columns. */
#define MIN_ACROSS 2
#define MAX_ACROSS 8

static int
side_for (int length, int count)
{
  return ceil (length / (count - (count - 1) * OVERLAP));
}

static int
count_for (int length, int side)
{
  return ceil ((length - side) / (side * (1 - OVERLAP))) + 1;
}

PongTiles
pong_tiles_plan (int frame_width, int frame_height, int model_side)
{
  int side = MAX (MIN (model_side, side_for (MIN (frame_width, frame_height), MIN_ACROSS)),
      side_for (MAX (frame_width, frame_height), MAX_ACROSS));
  int width = MIN (side, frame_width), height = MIN (side, frame_height);

  return (PongTiles){ frame_width, frame_height, width, height, count_for (frame_width, width),
    count_for (frame_height, height) };
}

/* It grows up and left to an even place, since pixels share their colour in pairs. */
static GstVideoRectangle
place (const PongTiles *tiles, double left, double top)
{
  int x = CLAMP (left, 0, tiles->frame_width - tiles->width);
  int y = CLAMP (top, 0, tiles->frame_height - tiles->height);

  return (GstVideoRectangle){ x - x % 2, y - y % 2, tiles->width + x % 2, tiles->height + y % 2 };
}

GstVideoRectangle
pong_tiles_get (const PongTiles *tiles, guint turn)
{
  int index = (int) (turn % (tiles->columns * tiles->rows + 1)) - 1;
  int column = index % tiles->columns, row = index / tiles->columns;

  if (index < 0)
    return (GstVideoRectangle){ 0, 0, tiles->frame_width, tiles->frame_height };
  return place (tiles,
      (double) column * (tiles->frame_width - tiles->width) / MAX (tiles->columns - 1, 1),
      (double) row * (tiles->frame_height - tiles->height) / MAX (tiles->rows - 1, 1));
}

GstVideoRectangle
pong_tiles_centre_on (const PongTiles *tiles, double x, double y)
{
  return place (tiles, x - tiles->width / 2.0, y - tiles->height / 2.0);
}
