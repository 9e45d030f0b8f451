/* The pattern of an AprilTag. Debian's library exports nothing that draws one. */
#pragma once

#include <apriltag/apriltag.h>
#include <glib.h>

/* @x and @y count cells from the top left of the black border. */
static inline gboolean
tag_cell_is_white (const apriltag_family_t *family, int id, guint x, guint y)
{
  for (guint bit = 0; bit < family->nbits; bit++) {
    if (family->bit_x[bit] == x && family->bit_y[bit] == y)
      return (family->codes[id] >> (family->nbits - 1 - bit)) & 1;
  }
  return FALSE;
}
