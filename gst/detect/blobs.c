#include "gst/detect/blobs.h"

#include <stdlib.h>

/* Of the frame's longer side. What reaches further is scenery, or the gap that a bird has left. */
#define MAX_SIDE 0.15
/* Bounds the work in a restless picture; the boldest seeds come first. */
#define MAX_FILLS 1000
/* A blob's surroundings are judged on rings, this many pixels apart. */
#define RINGS 5
#define RING_GAP 3
#define OUTLIERS 0.04
/* If more of the clutter round a blob has changed, the blob moves with it: a twig, or a zoom. */
#define MAX_UNREST 0.04
/* With more such blobs than this, the scenery is on the move, and all count for less. */
#define MAX_RESTLESS 10
#define RESTLESS_DISCOUNT 0.5
/* A few faint specks are distant birds, but many are grain, in which only bold blobs count. */
#define SPECK_AREA 16
#define MAX_SPECKS 12
#define CONFIDENCE 0.15
#define FAINT_EVIDENCE 0.5
#define CLUTTERED_EVIDENCE 0.2

typedef struct {
  int left, top, right, bottom; /* inclusive */
  int contrast;
} Blob;

typedef struct {
  const PongLuma *luma;
  guint16 *fills; /* for each pixel, the number of the last fill to reach it */
  gboolean is_blob[MAX_FILLS + 1];
  GArray *pending;
} Canvas;

typedef struct {
  int brightness[256]; /* how many pixels have each */
  int pixels, changed;
} Surroundings;

static int
boldest_first (gconstpointer a, gconstpointer b)
{
  return abs (((const PongSeed *) b)->contrast) - abs (((const PongSeed *) a)->contrast);
}

static void
include (Blob *blob, int x, int y)
{
  *blob = (Blob){ MIN (blob->left, x), MIN (blob->top, y), MAX (blob->right, x),
    MAX (blob->bottom, y), blob->contrast };
}

static int
longer_side (const Blob *blob)
{
  return MAX (blob->right - blob->left, blob->bottom - blob->top) + 1;
}

/* Spreads over all that has half the seed's contrast. Fails if that is a known blob, or large, or
 * may be large beyond the frame's edge. */
static gboolean
fill (Canvas *canvas, const PongSeed *seed, guint16 number, Blob *blob)
{
  const PongLuma *luma = canvas->luma;
  const int level = pong_luma_row (luma, seed->y)[seed->x] - seed->contrast / 2;
  const int max_side = MAX_SIDE * MAX (luma->width, luma->height);

  *blob = (Blob){ seed->x, seed->y, seed->x, seed->y, abs (seed->contrast) };
  g_array_append_val (g_array_set_size (canvas->pending, 0), *seed);
  while (canvas->pending->len > 0 && longer_side (blob) <= max_side) {
    PongSeed from = g_array_index (canvas->pending, PongSeed, canvas->pending->len - 1);

    g_array_set_size (canvas->pending, canvas->pending->len - 1);
    for (int i = 0; i < 9; i++) {
      PongSeed to = { CLAMP (from.x + i % 3 - 1, 0, luma->width - 1),
        CLAMP (from.y + i / 3 - 1, 0, luma->height - 1) };
      int at = to.y * luma->width + to.x;

      if (canvas->fills[at] == number || (luma->pixels[at] - level) * seed->contrast <= 0)
        continue;
      if (canvas->is_blob[canvas->fills[at]])
        return FALSE;
      canvas->fills[at] = number;
      include (blob, to.x, to.y);
      g_array_append_val (canvas->pending, to);
    }
  }
  return longer_side (blob) <= max_side && blob->left > 0 && blob->top > 0 &&
      blob->right < luma->width - 1 && blob->bottom < luma->height - 1;
}

/* Wings, and light and dark plumage, come as separate blobs. */
static void
add_or_join (GArray *blobs, const Blob *part)
{
  for (guint i = 0; i < blobs->len; i++) {
    Blob *blob = &g_array_index (blobs, Blob, i);
    int gap = MAX (MAX (part->left - blob->right, blob->left - part->right),
        MAX (part->top - blob->bottom, blob->top - part->bottom));

    if (gap <= RING_GAP + 1 + MIN (longer_side (blob), longer_side (part)) / 2) {
      include (blob, part->left, part->top);
      include (blob, part->right, part->bottom);
      return;
    }
  }
  g_array_append_val (blobs, *part);
}

static gboolean
has_pixel (const PongLuma *luma, int x, int y)
{
  return x >= 0 && x < luma->width && y >= 0 && y < luma->height;
}

static void
survey_ring (const PongChange *change, const Blob *blob, int gap, Surroundings *around)
{
  int left = blob->left - gap, right = blob->right + gap;
  int top = blob->top - gap, bottom = blob->bottom + gap;

  for (int y = top; y <= bottom; y++) {
    for (int x = left; x <= right; x += y == top || y == bottom ? 1 : right - left) {
      int was_x = x + change->shift.x, was_y = y + change->shift.y;

      if (!has_pixel (change->now, x, y) || !has_pixel (change->before, was_x, was_y))
        continue;

      int is = pong_luma_row (change->now, y)[x];
      int was = change->level[pong_luma_row (change->before, was_y)[was_x]];

      around->brightness[is]++;
      around->pixels++;
      around->changed += abs (is - was) > MAX (change->threshold, blob->contrast / 4);
    }
  }
}

/* The span of brightness, less the outliers that a neighbouring bird would cause. */
static int
measure_clutter (const Surroundings *around)
{
  int low = 0, high = 255, outliers = around->pixels * OUTLIERS;

  for (int count = 0; low < high && (count += around->brightness[low]) <= outliers;)
    low++;
  for (int count = 0; low < high && (count += around->brightness[high]) <= outliers;)
    high--;
  return high - low;
}

static double
weigh (const PongChange *change, const Blob *blob)
{
  Surroundings around = { 0 };

  for (int ring = 1; ring <= RINGS; ring++)
    survey_ring (change, blob, ring * RING_GAP, &around);

  int clutter = measure_clutter (&around);

  if (2 * clutter < blob->contrast)
    return blob->contrast > 2 * change->threshold ? 1 : FAINT_EVIDENCE;
  if (around.changed > MAX_UNREST * around.pixels)
    return 0;
  return clutter < blob->contrast ? FAINT_EVIDENCE : CLUTTERED_EVIDENCE;
}

static PongSighting
to_sighting (const PongChange *change, const Blob *blob)
{
  double width = blob->right - blob->left + 1, height = blob->bottom - blob->top + 1;

  return (PongSighting){ { blob->left + width / 2, blob->top + height / 2, width, height },
    CONFIDENCE, weigh (change, blob) };
}

static gboolean
is_speck (const PongSighting *sighting)
{
  return sighting->evidence < 1 && sighting->box.w * sighting->box.h <= SPECK_AREA;
}

static void
report (const PongChange *change, const GArray *blobs, GArray *sightings)
{
  PongSighting *all = g_new (PongSighting, blobs->len);
  guint restless = 0, specks = 0;

  for (guint i = 0; i < blobs->len; i++) {
    all[i] = to_sighting (change, &g_array_index (blobs, Blob, i));
    restless += all[i].evidence == 0;
    specks += is_speck (&all[i]);
  }
  for (guint i = 0; i < blobs->len; i++) {
    if (specks > MAX_SPECKS && all[i].evidence < 1)
      continue;
    if (restless > MAX_RESTLESS)
      all[i].evidence *= all[i].evidence > CLUTTERED_EVIDENCE ? RESTLESS_DISCOUNT : 0;
    if (all[i].evidence > 0)
      g_array_append_val (sightings, all[i]);
  }
  g_free (all);
}

void
pong_blobs_find (const PongChange *change, GArray *seeds, GArray *sightings)
{
  const PongLuma *luma = change->now;
  guint16 *fills = g_new0 (guint16, (gsize) luma->width * luma->height);
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (PongSeed));
  g_autoptr (GArray) blobs = g_array_new (FALSE, FALSE, sizeof (Blob));
  Canvas canvas = { luma, fills, .pending = pending };

  g_array_sort (seeds, boldest_first);
  for (guint i = 0, number = 0; i < seeds->len && number < MAX_FILLS; i++) {
    const PongSeed *seed = &g_array_index (seeds, PongSeed, i);
    Blob blob;

    if (fills[seed->y * luma->width + seed->x])
      continue;
    number++;
    canvas.is_blob[number] = fill (&canvas, seed, number, &blob);
    if (canvas.is_blob[number])
      add_or_join (blobs, &blob);
  }
  g_free (fills);
  report (change, blobs, sightings);
}
