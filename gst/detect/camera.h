/* Tells how far the whole picture has slid between two frames. */
#pragma once

#include "gst/detect/luma.h"

G_BEGIN_DECLS

/* What is at (x, y) now was at (x + shift.x, y + shift.y) in the earlier frame. */
typedef struct {
  int x, y;
} PongShift;

/* A frame's detail without its brightness, at two scales. It begins zeroed. */
typedef struct {
  PongLuma fine, coarse;
} PongDetail;

#define PONG_DETAIL_MIN_SIDE 20

/* Neither side of @luma may be shorter than that. */
void pong_detail_read (PongDetail *detail, const PongLuma *luma);
void pong_detail_clear (PongDetail *detail);

/* Searches round the guess in @shift, and replaces it. Fails unless several parts of the picture
 * agree on one, so that a bird in an empty sky is not taken for the scenery. */
gboolean pong_camera_find_shift (
    const PongDetail *now, const PongDetail *earlier, PongShift *shift);

G_END_DECLS
