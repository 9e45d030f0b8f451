/* What goes into a YOLO model and what comes out, as plain numbers. */
#pragma once

#include "gst/detect/sighting.h"

G_BEGIN_DECLS

typedef enum {
  PONG_YOLO_X,  /* [1,N,85]: a row for each cell of three grids */
  PONG_YOLO_V8, /* [1,84,N]: a column for each box; also YOLO11 */
} PongYoloLayout;

typedef struct {
  PongYoloLayout layout;
  int width, height; /* of the input */
  gsize candidates;  /* N */
} PongYolo;

/* Tells the layout from the output's @shape. Fails if it is neither. */
gboolean pong_yolo_init (PongYolo *yolo, int width, int height, const gint64 *shape, gsize rank);

/* Fills the three planes of @input: @rgb at the top left, and padding elsewhere. */
void pong_yolo_encode (
    const PongYolo *yolo, const guint8 *rgb, int width, int height, gsize stride, float *input);

/* Adds a PongSighting for each bird, kite or airplane, in the input's pixels and within them.
 * Only a likely bird has evidence. @output has the shape given above, and may hold any values. */
void pong_yolo_decode (const PongYolo *yolo, const float *output, GArray *sightings);

G_END_DECLS
