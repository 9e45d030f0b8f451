#include "tools/pongctl/paper/calibration.h"

/* An arm over a corner is no news. */
#define MISSING_AFTER 2.0
#define FORGET_AFTER 5.0

static const PongPoint printed_places[N_CORNERS] = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } };
static const PongPoint projected_places[N_CORNERS] = { { 0.16, 0.12 }, { 0.84, 0.12 },
  { 0.84, 0.88 }, { 0.16, 0.88 } };

static void
follow_corner (Spot *corner, int id, const GArray *tags, double now)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (PongPoint));

  for (guint i = 0; i < tags->len; i++) {
    const Tag *tag = &g_array_index (tags, Tag, i);

    if (tag->id == id)
      g_array_append_val (candidates, tag->centre);
  }
  spot_look (corner, candidates, now, now - MISSING_AFTER);
}

static int
count_seen (const Calibration *calibration, double since)
{
  int count = 0;

  for (int i = 0; i < N_CORNERS; i++)
    count += spot_was_seen (&calibration->corners[i], since);
  return count;
}

void
calibration_look (Calibration *calibration, const GArray *tags, double now)
{
  int first_id = calibration->projected ? TAG_PROJECTED_CORNER : TAG_CORNER;
  PongPoint seen[N_CORNERS];

  /* All four have been taken away. */
  if (count_seen (calibration, now - FORGET_AFTER) == 0)
    *calibration =
        (Calibration){ calibration->mirror, calibration->projected, .first_seen_at = now };
  for (int i = 0; i < N_CORNERS; i++) {
    follow_corner (&calibration->corners[i], first_id + i, tags, now);
    seen[i] = calibration->corners[i].place;
  }
  if (count_seen (calibration, -G_MAXDOUBLE) < N_CORNERS)
    return;
  calibration->tangled = !pong_homography_fit (
      &calibration->map, seen, calibration->projected ? projected_places : printed_places);
  calibration->fitted |= !calibration->tangled;
}

PongPoint
calibration_to_court (const Calibration *calibration, PongPoint seen)
{
  if (calibration->fitted)
    return pong_homography_apply (&calibration->map, seen);
  return (PongPoint){ calibration->mirror ? 1 - seen.x : seen.x, seen.y };
}

char *
calibration_complain (const Calibration *calibration, double now)
{
  gboolean in_use = count_seen (calibration, now - MISSING_AFTER) > 0 &&
      now - calibration->first_seen_at > MISSING_AFTER;

  if (calibration->tangled)
    return g_strdup ("corner markers are out of order");
  for (int i = 0; (in_use || calibration->projected) && i < N_CORNERS; i++) {
    if (!spot_was_seen (&calibration->corners[i], now - MISSING_AFTER))
      return g_strconcat ("no corner marker: ", corner_name (i), NULL);
  }
  return NULL;
}
