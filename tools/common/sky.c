#include "tools/common/sky.h"

#include <math.h>
#include <stdlib.h>

/* The scenery goes all the way round in this many frames' widths. */
#define PANORAMA 4
#define PLUMAGE 40
#define WING_BEATS 3.0 /* a second */

struct Sky {
  int width, height;
  guint8 *scenery, *frame;
};

static double
lattice (int x, int y)
{
  guint32 hash = (guint32) x * 374761393U + (guint32) y * 668265263U;

  hash = (hash ^ hash >> 13) * 1274126177U;
  return (hash ^ hash >> 16) / (double) G_MAXUINT32;
}

static double
ease (double from, double to, double share)
{
  return from + (to - from) * share * share * (3 - 2 * share);
}

/* Smooth, from 0 to 1, with @cells bumps to a frame's width, and seamless round the panorama. */
static double
bumps (double x, double y, int cells)
{
  int left = x * cells, top = y * cells, right = (left + 1) % (cells * PANORAMA);
  double across = x * cells - left;

  return ease (ease (lattice (left, top), lattice (right, top), across),
      ease (lattice (left, top + 1), lattice (right, top + 1), across), y * cells - top);
}

/* Lengths are in the frame's widths. */
static double
paint_scenery (double x, double y, double bottom)
{
  double treetops = bottom * (0.7 + 0.15 * bumps (x, 0, 5) + 0.06 * bumps (x, y, 60));
  double cloud = 0.6 * bumps (x, 2 * y, 4) + 0.3 * bumps (x, 2 * y, 11) + 0.1 * bumps (x, y, 37);

  if (y > treetops)
    return 45 + 30 * bumps (x, y, 40) + 30 * bumps (x, y, 170);
  return ease (135 + 50 * y / bottom, 228, CLAMP (4 * (cloud - 0.52), 0, 1));
}

Sky *
sky_new (int width, int height)
{
  Sky *sky = g_new (Sky, 1);

  *sky = (Sky){ width, height, g_malloc_n ((gsize) PANORAMA * width, height),
    g_malloc_n (width, height) };
  for (int i = 0, around = PANORAMA * width; i < around * height; i++) {
    div_t at = div (i, around);

    sky->scenery[i] =
        paint_scenery ((double) at.rem / width, (double) at.quot / width, (double) height / width);
  }
  return sky;
}

void
sky_free (Sky *sky)
{
  g_free (sky->scenery);
  g_free (sky->frame);
  g_free (sky);
}

SkyBird
sky_locate_bird (int number, double seconds)
{
  double pace = 0.08 + 0.07 * lattice (number, 1);
  double along = fmod (0.3 + 0.37 * number + pace * seconds, 1.2) - 0.1;

  return (SkyBird){ number % 2 ? 1 - along : along,
    0.2 + 0.42 * fmod (0.9 + 0.618 * number, 1) + 0.03 * sin (seconds + number),
    0.025 + 0.02 * lattice (number, 2) };
}

guint8 *
sky_film (Sky *sky, double pan)
{
  const int around = PANORAMA * sky->width, width = sky->width;
  const int first = floor (pan) - around * floor (pan / around), blend = 256 * (pan - floor (pan));

  for (gssize y = 0; y < sky->height; y++) {
    const guint8 *row = sky->scenery + y * around;

    for (int x = 0, left = first; x < width; x++) {
      int right = left + 1 == around ? 0 : left + 1;

      sky->frame[y * width + x] = (row[left] * (256 - blend) + row[right] * blend) >> 8;
      left = right;
    }
  }
  return sky->frame;
}

/* Seen from behind: two arched wings that taper from a round body. Lengths are in half spans. */
void
sky_add_bird (Sky *sky, SkyBird bird, double seconds)
{
  double reach = bird.span * sky->width / 2, cx = bird.x * sky->width, cy = bird.y * sky->height;
  double lift = 0.45 * sin (2 * G_PI * WING_BEATS * seconds + 500 * bird.span);

  for (int y = MAX (cy - reach, 0); y < MIN (cy + reach, sky->height); y++) {
    for (int x = MAX (cx - reach, 0); x < MIN (cx + reach, sky->width); x++) {
      double out = fabs (x + 0.5 - cx) / reach, down = (y + 0.5 - cy) / reach;
      double wing = 0.16 * (1 - out * out) - fabs (down + lift * out + 0.2 * sin (G_PI * out));
      double cover = CLAMP (fmax (wing, 0.22 - hypot (out, down)) * reach + 0.5, 0, 1);
      guint8 *pixel = &sky->frame[y * sky->width + x];

      *pixel = *pixel + cover * (PLUMAGE - *pixel);
    }
  }
}
