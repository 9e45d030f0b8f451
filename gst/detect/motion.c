/* Each frame is compared with a key frame from a moment ago, slid to undo the camera's movement.
 * Consecutive frames would be too alike to show a gliding bird. */
#include "gst/detect/motion.h"

#include <gst/video/video.h>
#include <stdlib.h>

#include "gst/detect/blobs.h"
#include "gst/detect/camera.h"

/* Larger frames are shrunk by a whole factor. */
#define MAX_SIDE 960
/* A new key is taken after this long, or once the camera has moved this many pixels. */
#define KEY_SECONDS 0.35
#define KEY_SHIFT 24
/* The least change of brightness that counts, and what each level of noise adds to it. */
#define MIN_THRESHOLD 6
#define THRESHOLD_PER_NOISE 1.5
/* Not the median, because a codec freezes much of the noise. */
#define NOISE_QUANTILE 0.85
/* The frame shows something else if this share of it has changed, or a smaller share all at once,
 * or if noise seems this strong. */
#define MAX_CHANGED 0.15
#define MAX_CHANGED_AT_ONCE 0.005
#define AT_ONCE 4 /* times as much as in the frame before */
#define MAX_NOISE 30
/* Exposure and noise are judged on every so many pixels, each way. */
#define SAMPLE_STEP 7

typedef struct {
  PongLuma grey;
  PongLuma low, high; /* of each pixel and its neighbours, which forgives a slight misfit */
  PongDetail detail;
  PongShift place;
  double seconds;
} Key;

/* How a frame's brightness differs from a key's where nothing has happened. */
typedef struct {
  guint8 level[256]; /* what each of the key's has become */
  int noise;
} Exposure;

struct PongMotion {
  PongLuma grey;
  PongDetail detail;
  Key old, young; /* frames are compared with the old one, while the young one waits its turn */
  PongShift place, step;
  GArray *seeds;
};

PongMotion *
pong_motion_new (void)
{
  PongMotion *motion = g_new0 (PongMotion, 1);

  motion->seeds = g_array_new (FALSE, FALSE, sizeof (PongSeed));
  return motion;
}

static void
clear_key (Key *key)
{
  g_free (key->grey.pixels);
  g_free (key->low.pixels);
  g_free (key->high.pixels);
  pong_detail_clear (&key->detail);
}

void
pong_motion_free (PongMotion *motion)
{
  clear_key (&motion->old);
  clear_key (&motion->young);
  pong_detail_clear (&motion->detail);
  g_free (motion->grey.pixels);
  g_array_unref (motion->seeds);
  g_free (motion);
}

/* Leaves the outermost pixels undefined. */
static void
find_extremes (Key *key)
{
  const int width = key->grey.width;

  pong_luma_resize (&key->low, width, key->grey.height);
  pong_luma_resize (&key->high, width, key->grey.height);
  for (int y = 1; y < key->grey.height - 1; y++) {
    const guint8 *row = pong_luma_row (&key->grey, y);
    guint8 *restrict lows = pong_luma_row (&key->low, y);
    guint8 *restrict highs = pong_luma_row (&key->high, y);

    for (int x = 1; x < width - 1; x++) {
      guint8 low = 255, high = 0;

#pragma GCC unroll 9
      for (int i = 0; i < 9; i++) {
        guint8 value = row[x + (i / 3 - 1) * width + i % 3 - 1];

        low = MIN (low, value);
        high = MAX (high, value);
      }
      lows[x] = low;
      highs[x] = high;
    }
  }
}

static void
take_key (PongMotion *motion, double seconds)
{
  Key key = motion->old;

  pong_luma_shrink (&motion->grey, 1, &key.grey);
  pong_detail_read (&key.detail, &key.grey);
  find_extremes (&key);
  key.place = motion->place;
  key.seconds = seconds;
  motion->old = motion->young;
  motion->young = key;
}

/* The part of the frame that @key also shows. */
static GstVideoRectangle
find_overlap (const Key *key, PongShift shift)
{
  return (GstVideoRectangle){ MAX (-shift.x, 0) + 1, MAX (-shift.y, 0) + 1,
    MAX (key->grey.width - abs (shift.x) - 2, 0), MAX (key->grey.height - abs (shift.y) - 2, 0) };
}

static int
find_quantile (const guint *histogram, double count)
{
  int value = 0;

  for (guint below = histogram[0]; below < count;)
    below += histogram[++value];
  return value;
}

/* Quantiles, so that a bird sways neither. Brightness is taken to have changed by a factor. */
static Exposure
compare_exposure (const PongLuma *grey, const Key *key, PongShift shift)
{
  enum { UNIT_GAIN = 256, MAX_GAIN = 2 * UNIT_GAIN };
  GstVideoRectangle area = find_overlap (key, shift);
  guint gains[MAX_GAIN + 1] = { 0 }, errors[256] = { 0 }, count = 0;
  g_autofree guint8 (*pairs)[2] =
      g_malloc_n ((gsize) (area.w / SAMPLE_STEP + 1) * (area.h / SAMPLE_STEP + 1), sizeof *pairs);
  Exposure exposure;

  for (int y = area.y; y < area.y + area.h; y += SAMPLE_STEP) {
    for (int x = area.x; x < area.x + area.w; x += SAMPLE_STEP, count++) {
      int was = pairs[count][0] = pong_luma_row (&key->grey, y + shift.y)[x + shift.x];
      int is = pairs[count][1] = pong_luma_row (grey, y)[x];

      gains[MIN (UNIT_GAIN * (is + 1) / (was + 1), MAX_GAIN)]++;
    }
  }
  for (int was = 0, gain = find_quantile (gains, count / 2.0); was < 256; was++)
    exposure.level[was] = MIN ((was * gain + UNIT_GAIN / 2) / UNIT_GAIN, 255);
  for (guint i = 0; i < count; i++)
    errors[abs (pairs[i][1] - exposure.level[pairs[i][0]])]++;
  exposure.noise = find_quantile (errors, count * NOISE_QUANTILE);
  return exposure;
}

/* Fails if too much has changed. */
static gboolean
find_seeds (PongMotion *motion, PongShift shift, const Exposure *exposure, int threshold)
{
  GstVideoRectangle area = find_overlap (&motion->old, shift);
  guint before = motion->seeds->len;

  g_array_set_size (motion->seeds, 0);
  for (int y = area.y; y < area.y + area.h; y++) {
    const guint8 *row = pong_luma_row (&motion->grey, y);
    const guint8 *lows = pong_luma_row (&motion->old.low, y + shift.y);
    const guint8 *highs = pong_luma_row (&motion->old.high, y + shift.y);

    for (int x = area.x; x < area.x + area.w; x++) {
      int low = exposure->level[lows[x + shift.x]], high = exposure->level[highs[x + shift.x]];
      int contrast = row[x] - CLAMP (row[x], low, high);

      /* Edges shimmer in proportion to their strength. */
      if (abs (contrast) > threshold + (high - low) / 2)
        g_array_append_vals (motion->seeds, &(PongSeed){ x, y, contrast }, 1);
    }
    if (motion->seeds->len > MAX_CHANGED * area.w * area.h)
      return FALSE;
  }
  return motion->seeds->len <= MAX_CHANGED_AT_ONCE * area.w * area.h + AT_ONCE * before;
}

/* Returns the shift from the old key. */
static PongShift
follow_camera (PongMotion *motion)
{
  PongShift was = motion->place, key = motion->old.place;
  PongShift shift = { was.x + motion->step.x - key.x, was.y + motion->step.y - key.y };

  pong_detail_read (&motion->detail, &motion->grey);
  if (!pong_camera_find_shift (&motion->detail, &motion->old.detail, &shift)) {
    /* With nothing to go by, as in an empty sky, the camera is taken to stand still. */
    shift = motion->step = (PongShift){ 0, 0 };
    motion->old.place = motion->young.place = was;
    return shift;
  }
  motion->place = (PongShift){ key.x + shift.x, key.y + shift.y };
  motion->step = (PongShift){ motion->place.x - was.x, motion->place.y - was.y };
  return shift;
}

static gboolean
compare_with_key (PongMotion *motion, GArray *sightings)
{
  PongShift shift = follow_camera (motion);
  Exposure exposure = compare_exposure (&motion->grey, &motion->old, shift);
  int threshold = MIN_THRESHOLD + THRESHOLD_PER_NOISE * exposure.noise;

  if (exposure.noise > MAX_NOISE || !find_seeds (motion, shift, &exposure, threshold))
    return FALSE;
  pong_blobs_find (
      &(PongChange){ &motion->grey, &motion->old.grey, shift, exposure.level, threshold },
      motion->seeds, sightings);
  return TRUE;
}

static gboolean
is_key_due (const PongMotion *motion, double seconds)
{
  const Key *last = &motion->young;

  return seconds - last->seconds >= KEY_SECONDS ||
      hypot (motion->place.x - last->place.x, motion->place.y - last->place.y) >= KEY_SHIFT;
}

gboolean
pong_motion_find (PongMotion *motion, const PongLuma *luma, PongView *view, GArray *sightings)
{
  int side = MAX (luma->width, luma->height), factor = (side + MAX_SIDE - 1) / MAX_SIDE;
  double pixel = (double) factor / side;
  guint first = sightings->len;

  if (MIN (luma->width, luma->height) / factor < PONG_DETAIL_MIN_SIDE)
    return TRUE;
  pong_luma_shrink (luma, factor, &motion->grey);

  gboolean same_scene = motion->old.grey.pixels && compare_with_key (motion, sightings);

  if (!same_scene) {
    motion->step = (PongShift){ 0, 0 };
    take_key (motion, view->seconds);
  }
  if (!same_scene || is_key_due (motion, view->seconds))
    take_key (motion, view->seconds);

  for (guint i = first; i < sightings->len; i++) {
    PongBox *box = &g_array_index (sightings, PongSighting, i).box;

    *box = (PongBox){ box->x * pixel, box->y * pixel, box->w * pixel, box->h * pixel };
  }
  view->x = motion->place.x * pixel;
  view->y = motion->place.y * pixel;
  return same_scene;
}
