#include "gst/detect/yolo.h"

#define CLASSES 80
#define X_FIELDS (5 + CLASSES)
#define V8_FIELDS (4 + CLASSES)
#define FINEST_STRIDE 8
#define COARSEST_STRIDE 32
#define PADDING 114
#define MIN_CONFIDENCE 0.2
/* A bird's score from which its looks alone are evidence. */
#define LIKELY 0.35
#define MAX_OVERLAP 0.45
#define MAX_SIGHTINGS 100

/* COCO's numbers. A distant bird is taken for either of the others more often than not. */
enum { AIRPLANE = 4, BIRD = 14, KITE = 33 };

static gsize
count_cells (int width, int height)
{
  gsize cells = 0;

  for (int stride = FINEST_STRIDE; stride <= COARSEST_STRIDE; stride *= 2)
    cells += (gsize) (width / stride) * (height / stride);
  return cells;
}

gboolean
pong_yolo_init (PongYolo *yolo, int width, int height, const gint64 *shape, gsize rank)
{
  if (rank != 3 || shape[0] != 1 || shape[1] < 1 || shape[2] < 1)
    return FALSE;
  if (shape[2] == X_FIELDS && (gsize) shape[1] == count_cells (width, height))
    *yolo = (PongYolo){ PONG_YOLO_X, width, height, shape[1] };
  else if (shape[1] == V8_FIELDS)
    *yolo = (PongYolo){ PONG_YOLO_V8, width, height, shape[2] };
  else
    return FALSE;
  return TRUE;
}

void
pong_yolo_encode (
    const PongYolo *yolo, const guint8 *rgb, int width, int height, gsize stride, float *input)
{
  const float scale = yolo->layout == PONG_YOLO_X ? 1 : 1.0F / 255;

  for (int plane = 0; plane < 3; plane++) {
    int component = yolo->layout == PONG_YOLO_X ? 2 - plane : plane;

    for (gssize y = 0; y < yolo->height; y++) {
      for (gssize x = 0; x < yolo->width; x++)
        *input++ =
            scale * (x < width && y < height ? rgb[y * stride + 3 * x + component] : PADDING);
    }
  }
}

/* @scores has a class's every @step. Each test is written so that NaN fails it. */
static void
consider (const PongYolo *yolo, PongBox box, double presence, const float *scores, gsize step,
    GArray *candidates)
{
  double bird = presence * scores[BIRD * step];
  double best = fmax (bird, presence * fmaxf (scores[KITE * step], scores[AIRPLANE * step]));

  if (!(best >= MIN_CONFIDENCE) || !isfinite (best + box.x + box.y + box.w + box.h))
    return;

  double left = MAX (box.x - box.w / 2, 0), right = MIN (box.x + box.w / 2, yolo->width);
  double top = MAX (box.y - box.h / 2, 0), bottom = MIN (box.y + box.h / 2, yolo->height);
  PongSighting sighting = { { (left + right) / 2, (top + bottom) / 2, right - left, bottom - top },
    MIN (best, 1), bird >= LIKELY };

  if (left < right && top < bottom)
    g_array_append_val (candidates, sighting);
}

static void
read_grids (const PongYolo *yolo, const float *cell, GArray *candidates)
{
  for (int stride = FINEST_STRIDE; stride <= COARSEST_STRIDE; stride *= 2) {
    for (int row = 0; row < yolo->height / stride; row++) {
      for (int column = 0; column < yolo->width / stride; column++, cell += X_FIELDS) {
        PongBox box = { (cell[0] + column) * stride, (cell[1] + row) * stride,
          expf (cell[2]) * stride, expf (cell[3]) * stride };

        consider (yolo, box, cell[4], cell + 5, 1, candidates);
      }
    }
  }
}

static void
read_columns (const PongYolo *yolo, const float *output, GArray *candidates)
{
  const gsize step = yolo->candidates;

  for (const float *column = output; column < output + step; column++) {
    PongBox box = { column[0], column[step], column[2 * step], column[3 * step] };

    consider (yolo, box, 1, column + 4 * step, step, candidates);
  }
}

static int
surest_first (gconstpointer a, gconstpointer b)
{
  double lead = ((const PongSighting *) b)->confidence - ((const PongSighting *) a)->confidence;

  return (lead > 0) - (lead < 0);
}

static double
shared_length (double a, double a_length, double b, double b_length)
{
  return CLAMP ((a_length + b_length) / 2 - fabs (a - b), 0, MIN (a_length, b_length));
}

static gboolean
is_repeat (const PongBox *box, const GArray *sightings, guint first)
{
  for (guint i = first; i < sightings->len; i++) {
    const PongBox *kept = &g_array_index (sightings, PongSighting, i).box;
    double shared = shared_length (box->x, box->w, kept->x, kept->w) *
        shared_length (box->y, box->h, kept->y, kept->h);

    if (shared > MAX_OVERLAP * (box->w * box->h + kept->w * kept->h - shared))
      return TRUE;
  }
  return FALSE;
}

void
pong_yolo_decode (const PongYolo *yolo, const float *output, GArray *sightings)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (PongSighting));
  guint first = sightings->len;

  (yolo->layout == PONG_YOLO_X ? read_grids : read_columns) (yolo, output, candidates);
  g_array_sort (candidates, surest_first);
  for (guint i = 0; i < candidates->len && sightings->len - first < MAX_SIGHTINGS; i++) {
    const PongSighting *candidate = &g_array_index (candidates, PongSighting, i);

    if (!is_repeat (&candidate->box, sightings, first))
      g_array_append_val (sightings, *candidate);
  }
}
