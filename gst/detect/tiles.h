/* The parts of a frame that the model looks at, one at a time. Lengths are in pixels. */
#pragma once

#include <gst/video/video.h>

G_BEGIN_DECLS

typedef struct {
  int frame_width, frame_height;
  int width, height; /* of a tile */
  int columns, rows;
} PongTiles;

/* Overlapping tiles, for a model that takes pictures of @model_side. */
PongTiles pong_tiles_plan (int frame_width, int frame_height, int model_side);

/* Goes round the whole frame and then each tile, as @turn counts up. */
GstVideoRectangle pong_tiles_get (const PongTiles *tiles, guint turn);

/* A tile with this point as near its centre as the frame allows. */
GstVideoRectangle pong_tiles_centre_on (const PongTiles *tiles, double x, double y);

G_END_DECLS
