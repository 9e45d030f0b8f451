/* A stand-in for a camera: sheets on a table, with perspective, blur and sensor noise. */
#pragma once

#include <glib.h>

#include "sim/homography.h"

/* A byte a pixel, with no padding. */
typedef struct {
  int width, height;
  guint8 pixels[];
} Grey;

/* Both are for g_free (). */
Grey *grey_new (int width, int height);
Grey *grey_new_page (int tag_id);

typedef struct {
  const Grey *page; /* NULL: the sheet is not there */
  PongPoint place;  /* its centre, on the court */
  double angle;     /* degrees clockwise */
} Sheet;

typedef struct Tabletop Tabletop;

/* Where the court's corners lie in the frame, clockwise from the top left. This view is tilted,
 * and leaves room for corner markers. */
extern const PongPoint tabletop_wide_view[4];

/* The court has the frame's shape. @photo is stretched over the frame; NULL gives a wooden table.
 */
Tabletop *tabletop_new (int width, int height, const PongPoint view[4], const Grey *photo);
void tabletop_free (Tabletop *tabletop);

/* Where a point of @sheet shows, in shares of the frame. @offset leads from the sheet's centre, in
 * its own directions and widths. */
PongPoint tabletop_locate (const Tabletop *tabletop, const Sheet *sheet, PongPoint offset);

/* The next frame, which lasts until the one after. Later sheets lie on top. */
const Grey *tabletop_film (Tabletop *tabletop, const Sheet *sheets, guint n_sheets);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Tabletop, tabletop_free)
