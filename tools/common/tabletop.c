#include "tools/common/tabletop.h"

#include <apriltag/tag36h11.h>
#include <math.h>
#include <string.h>

#include "tools/common/tag-cells.h"

#define SHEET_WIDTH 0.27 /* in the court's heights */
#define PAGE_CELL 16
/* What a camera makes of ink and of paper. */
#define INK 35
#define PAPER 215
#define NOISE_SIGMA 3
/* Each frame takes its noise from another place in one long run. */
#define NOISE_STARTS 65536
#define CLUTTER 40

const PongPoint tabletop_wide_view[4] = { { 0.17, 0.18 }, { 0.84, 0.15 }, { 0.9, 0.8 },
  { 0.11, 0.83 } };

static const PongPoint unit_square[4] = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } };

struct Tabletop {
  PongHomography camera;
  Grey *background, *sharp, *frame;
  gint8 *noise;
  GRand *random;
};

Grey *
grey_new (int width, int height)
{
  Grey *grey = g_malloc0 (sizeof (Grey) + (gsize) width * height);

  grey->width = width;
  grey->height = height;
  return grey;
}

static gsize
count_pixels (const Grey *grey)
{
  return (gsize) grey->width * grey->height;
}

/* About the proportions of a printed page: 13 by 18 cells, of which the tag takes 8 by 8. */
Grey *
grey_new_page (int tag_id)
{
  Grey *page = grey_new (13 * PAGE_CELL, 18 * PAGE_CELL);
  apriltag_family_t *family = tag36h11_create ();
  int side = family->width_at_border * PAGE_CELL;
  int left = (page->width - side) / 2, top = (page->height - side) / 2;

  memset (page->pixels, 255, count_pixels (page));
  for (int y = 0; y < side; y++) {
    for (int x = 0; x < side; x++)
      page->pixels[(top + y) * page->width + left + x] =
          255 * tag_cell_is_white (family, tag_id, x / PAGE_CELL, y / PAGE_CELL);
  }
  tag36h11_destroy (family);
  return page;
}

/* Bilinear, with @at in shares of @grey. */
static double
sample (const Grey *grey, PongPoint at)
{
  double x = CLAMP (at.x * grey->width - 0.5, 0, grey->width - 1.001);
  double y = CLAMP (at.y * grey->height - 0.5, 0, grey->height - 1.001);
  const guint8 *above = &grey->pixels[(int) y * grey->width + (int) x];
  const guint8 *below = above + grey->width;
  double across = x - (int) x, down = y - (int) y;

  return (above[0] + (above[1] - above[0]) * across) * (1 - down) +
      (below[0] + (below[1] - below[0]) * across) * down;
}

static double
wood_at (PongPoint at)
{
  double plank = floor (at.y * 5), along = at.x * 7 + plank * 2;
  double grain = sin (at.y * 260 + 5 * sin (along) + 2 * sin (along * 2.7 + at.y * 30));

  return at.y * 5 - plank < 0.025 ? 50 : 125 + 16 * sin (plank * 2.4) + 13 * grain - 30 * at.x;
}

/* Hard edges and corners, which cost a detector time as a photo's do. */
static void
scatter_clutter (Grey *grey, GRand *random)
{
  for (int i = 0; i < CLUTTER; i++) {
    int width = grey->width * g_rand_double_range (random, 0.005, 0.05);
    int height = grey->height * g_rand_double_range (random, 0.01, 0.09);
    int left = g_rand_int_range (random, 0, grey->width - width);
    int top = g_rand_int_range (random, 0, grey->height - height);
    int shade = g_rand_int_range (random, INK, PAPER);

    for (int y = top; y < top + height; y++)
      memset (&grey->pixels[y * grey->width + left], shade, width);
  }
}

static void
paint_background (Grey *grey, const Grey *photo, GRand *random)
{
  for (int y = 0; y < grey->height; y++) {
    for (int x = 0; x < grey->width; x++) {
      PongPoint at = { (x + 0.5) / grey->width, (y + 0.5) / grey->height };

      grey->pixels[y * grey->width + x] = photo ? sample (photo, at) : wood_at (at);
    }
  }
  if (!photo)
    scatter_clutter (grey, random);
}

/* Gaussian, by Box and Muller. */
static gint8 *
make_noise (gsize count, GRand *random)
{
  gint8 *noise = g_malloc (count);

  for (gsize i = 0; i < count; i++) {
    double radius = NOISE_SIGMA * sqrt (-2 * log (1 - g_rand_double (random)));

    noise[i] = lround (radius * cos (2 * G_PI * g_rand_double (random)));
  }
  return noise;
}

Tabletop *
tabletop_new (int width, int height, const PongPoint view[4], const Grey *photo)
{
  Tabletop *tabletop = g_new0 (Tabletop, 1);

  pong_homography_fit (&tabletop->camera, unit_square, view);
  tabletop->background = grey_new (width, height);
  tabletop->sharp = grey_new (width, height);
  tabletop->frame = grey_new (width, height);
  tabletop->random = g_rand_new_with_seed (1);
  tabletop->noise = make_noise (count_pixels (tabletop->frame) + NOISE_STARTS, tabletop->random);
  paint_background (tabletop->background, photo, tabletop->random);
  return tabletop;
}

void
tabletop_free (Tabletop *tabletop)
{
  g_free (tabletop->background);
  g_free (tabletop->sharp);
  g_free (tabletop->frame);
  g_free (tabletop->noise);
  g_rand_free (tabletop->random);
  g_free (tabletop);
}

PongPoint
tabletop_locate (const Tabletop *tabletop, const Sheet *sheet, PongPoint offset)
{
  double aspect = (double) tabletop->frame->width / tabletop->frame->height;
  double sine = sin (sheet->angle * G_PI / 180), cosine = cos (sheet->angle * G_PI / 180);

  return pong_homography_apply (&tabletop->camera,
      (PongPoint){ sheet->place.x + (offset.x * cosine - offset.y * sine) * SHEET_WIDTH / aspect,
          sheet->place.y + (offset.x * sine + offset.y * cosine) * SHEET_WIDTH });
}

static void
lay_sheet (Tabletop *tabletop, const Sheet *sheet)
{
  Grey *grey = tabletop->sharp;
  double length = (double) sheet->page->height / sheet->page->width;
  PongPoint corners[4], low = { grey->width, grey->height }, high = { 0, 0 };
  PongHomography to_page;

  for (int i = 0; i < 4; i++) {
    PongPoint seen = tabletop_locate (
        tabletop, sheet, (PongPoint){ unit_square[i].x - 0.5, (unit_square[i].y - 0.5) * length });

    corners[i] = (PongPoint){ seen.x * grey->width, seen.y * grey->height };
    low = (PongPoint){ MIN (low.x, corners[i].x), MIN (low.y, corners[i].y) };
    high = (PongPoint){ MAX (high.x, corners[i].x), MAX (high.y, corners[i].y) };
  }
  if (!pong_homography_fit (&to_page, corners, unit_square))
    return;
  for (int y = MAX (low.y, 0); y < MIN (high.y, grey->height); y++) {
    for (int x = MAX (low.x, 0); x < MIN (high.x, grey->width); x++) {
      PongPoint at = pong_homography_apply (&to_page, (PongPoint){ x + 0.5, y + 0.5 });

      if (at.x >= 0 && at.x <= 1 && at.y >= 0 && at.y <= 1)
        grey->pixels[y * grey->width + x] = INK + sample (sheet->page, at) * (PAPER - INK) / 255;
    }
  }
}

/* A 3 by 3 binomial blur for the lens, and then the sensor's noise. */
static void
expose_row (const Grey *sharp, int y, const gint8 *noise, guint8 *to)
{
  int width = sharp->width;
  const guint8 *row = &sharp->pixels[(gsize) y * width];
  const guint8 *above = y > 0 ? row - width : row;
  const guint8 *below = y + 1 < sharp->height ? row + width : row;
  int here = above[0] + 2 * row[0] + below[0], before = here;

  for (int x = 0; x < width; x++) {
    int next = MIN (x + 1, width - 1), after = above[next] + 2 * row[next] + below[next];
    int level = ((before + 2 * here + after + 8) >> 4) + noise[x];

    to[x] = CLAMP (level, 0, 255);
    before = here;
    here = after;
  }
}

const Grey *
tabletop_film (Tabletop *tabletop, const Sheet *sheets, guint n_sheets)
{
  Grey *frame = tabletop->frame;
  const gint8 *noise = tabletop->noise + g_rand_int_range (tabletop->random, 0, NOISE_STARTS);

  memcpy (tabletop->sharp->pixels, tabletop->background->pixels, count_pixels (frame));
  for (guint i = 0; i < n_sheets; i++) {
    if (sheets[i].page)
      lay_sheet (tabletop, &sheets[i]);
  }
  for (gssize y = 0; y < frame->height; y++)
    expose_row (tabletop->sharp, y, noise + y * frame->width, frame->pixels + y * frame->width);
  return frame;
}
