#include "gst/detect/camera.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Lengths are in fine pixels, except for the coarse reach. */
#define COARSENESS 4
#define BLOCK 64
#define MAX_SHIFT 160
#define COARSE_REACH 14
#define FINE_REACH 3
#define MAX_PLACES ((2 * COARSE_REACH + 1) * (2 * COARSE_REACH + 1))
/* Detail has a margin, so that any block can be tried at any shift. */
#define MARGIN (MAX_SHIFT + BLOCK)
/* An edge is a pixel's difference from those this far away, added to FLAT. */
#define SPAN 2
#define FLAT 128
/* Blocks with less mismatch a pixel than this hold little but a codec's artefacts. */
#define FAINT_MISMATCH 4.0
/* A block backs a shift that leaves at most this share of its mismatch, less what a codec's grid of
 * blocks saves by chance. */
#define BACKING_MISMATCH 0.8
#define CHANCE_MISMATCH 0.5
#define ROUNDING_MISMATCH 0.1
#define MIN_BACKERS 4
#define BESIDE 3
/* Comparing this many rows of a block is enough. */
#define ROWS 16

/* Folds @index back and forth until it is one of @count. */
static int
reflect (int index, int count)
{
  int folded = abs (index) % (2 * count);

  return MIN (folded, 2 * count - 1 - folded);
}

/* A blank margin would match any noise better than other noise does, and so draw the search. */
static void
mirror_into_margin (PongLuma *edges, int margin)
{
  const int width = edges->width - 2 * margin, height = edges->height - 2 * margin;

  for (int i = 0; i < 2 * margin; i++) {
    int x = i < margin ? i : i + width, from = margin + reflect (x - margin, width);

    for (int y = margin; y < margin + height; y++)
      pong_luma_row (edges, y)[x] = pong_luma_row (edges, y)[from];
  }
  for (int i = 0; i < 2 * margin; i++) {
    int y = i < margin ? i : i + height, from = margin + reflect (y - margin, height);

    memcpy (pong_luma_row (edges, y), pong_luma_row (edges, from), edges->width);
  }
}

static void
find_edges (PongLuma *edges, const PongLuma *luma, int margin)
{
  const int width = luma->width - 2 * SPAN, height = luma->height - 2 * SPAN;

  pong_luma_resize (edges, width + 2 * margin, height + 2 * margin);
  for (int y = 0; y < height; y++) {
    const guint8 *row = pong_luma_row (luma, y + SPAN) + SPAN;
    const guint8 *above = pong_luma_row (luma, y) + SPAN;
    const guint8 *below = pong_luma_row (luma, y + 2 * SPAN) + SPAN;
    guint8 *to = pong_luma_row (edges, y + margin) + margin;

    for (int x = 0; x < width; x++) {
      gint16 value = FLAT + 4 * row[x] - row[x - SPAN] - row[x + SPAN] - above[x] - below[x];

      to[x] = CLAMP (value, 0, 255);
    }
  }
  mirror_into_margin (edges, margin);
}

void
pong_detail_read (PongDetail *detail, const PongLuma *luma)
{
  PongLuma small = { 0 };

  pong_luma_shrink (luma, COARSENESS, &small);
  find_edges (&detail->fine, luma, MARGIN);
  find_edges (&detail->coarse, &small, MARGIN / COARSENESS);
  g_free (small.pixels);
}

void
pong_detail_clear (PongDetail *detail)
{
  g_free (detail->fine.pixels);
  g_free (detail->coarse.pixels);
}

/* The mean difference between a block and the place that @shift says it came from. */
static inline double
mismatch (
    const PongLuma *now, const PongLuma *earlier, int left, int top, int side, PongShift shift)
{
  int sum = 0;

  for (int y = top; y < top + side; y += side / ROWS) {
    const guint8 *a = pong_luma_row (now, y) + left;
    const guint8 *b = pong_luma_row (earlier, y + shift.y) + left + shift.x;

    for (int x = 0; x < side; x++)
      sum += abs (a[x] - b[x]);
  }
  return sum * (1.0 / (side * ROWS));
}

/* Each block's mismatches are scaled by their mean, so that no one bold thing decides. */
static inline PongShift
search (const PongLuma *now, const PongLuma *earlier, int scale, PongShift centre, int reach)
{
  const int margin = MARGIN / scale, side = BLOCK / scale, limit = MAX_SHIFT / scale - reach;
  const int across = 2 * reach + 1, count = across * across;
  double totals[MAX_PLACES] = { 0 }, costs[MAX_PLACES];
  PongShift places[MAX_PLACES];
  int best = count / 2;

  for (int i = 0; i < count; i++) {
    places[i] = (PongShift){ CLAMP (centre.x, -limit, limit) + i % across - reach,
      CLAMP (centre.y, -limit, limit) + i / across - reach };
  }
  for (int top = margin; top < now->height - margin; top += side) {
    for (int left = margin; left < now->width - margin; left += side) {
      double usual = FAINT_MISMATCH;

      for (int i = 0; i < count; i++) {
        costs[i] = mismatch (now, earlier, left, top, side, places[i]);
        usual += costs[i] / count;
      }
      for (int i = 0; i < count; i++)
        totals[i] += costs[i] / usual;
    }
  }
  for (int i = 0; i < count; i++)
    best = totals[i] < totals[best] ? i : best;
  return places[best];
}

/* A true match is better than standing still, and also than a place just beside it. */
static inline gboolean
is_backed (
    const PongLuma *now, const PongLuma *earlier, int scale, PongShift shift, gboolean goes_on)
{
  const int margin = MARGIN / scale, side = BLOCK / scale;
  const PongShift beside = { shift.x - (shift.x > 0 ? BESIDE : -BESIDE),
    shift.y - (shift.y > 0 ? BESIDE : -BESIDE) };
  const double chance = goes_on ? ROUNDING_MISMATCH : CHANCE_MISMATCH;
  int backers = 0;
  double gain = 0;

  for (int top = margin; top < now->height - margin; top += side) {
    for (int left = margin; left < now->width - margin; left += side) {
      double moved = mismatch (now, earlier, left, top, side, shift);
      double still = mismatch (now, earlier, left, top, side, (PongShift){ 0, 0 });
      double rival = fmin (still, mismatch (now, earlier, left, top, side, beside));

      backers +=
          moved + chance < BACKING_MISMATCH * rival || (moved == 0 && rival > ROUNDING_MISMATCH);
      gain += (still - moved) / (MAX (still, moved) + FAINT_MISMATCH);
    }
  }
  return backers >= (goes_on ? 1 : MIN_BACKERS) && gain > 0;
}

gboolean
pong_camera_find_shift (const PongDetail *now, const PongDetail *earlier, PongShift *shift)
{
  const PongShift guess = *shift;
  PongShift rough = search (&now->coarse, &earlier->coarse, COARSENESS,
      (PongShift){ guess.x / COARSENESS, guess.y / COARSENESS }, COARSE_REACH);

  *shift = search (&now->fine, &earlier->fine, 1,
      (PongShift){ rough.x * COARSENESS, rough.y * COARSENESS }, FINE_REACH);

  /* A pan that goes on as it was going needs less proof. */
  gboolean goes_on = hypot (shift->x - guess.x, shift->y - guess.y) < hypot (guess.x, guess.y) / 8;

  /* Noise can drown the fine detail, and a slow pan is lost in the coarse. */
  return (shift->x == 0 && shift->y == 0) ||
      is_backed (&now->fine, &earlier->fine, 1, *shift, goes_on) ||
      is_backed (&now->coarse, &earlier->coarse, COARSENESS, rough, goes_on);
}
