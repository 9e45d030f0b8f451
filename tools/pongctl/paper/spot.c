#include "tools/pongctl/paper/spot.h"

#include <math.h>

/* A place is dragged along on a leash this long, so noise well below it moves nothing. */
#define SLACK 0.002

static double
number_at (const json_t *object, const char *key)
{
  return json_number_value (json_object_get (object, key));
}

GArray *
tags_read (const json_t *message)
{
  const json_t *regions = json_object_get (message, "regions");
  GArray *tags = g_array_new (FALSE, FALSE, sizeof (Tag));

  for (size_t i = 0; i < json_array_size (regions); i++) {
    const json_t *region = json_array_get (regions, i);
    Tag tag = { CLAMP (number_at (region, "id"), -1, G_MAXINT),
      { number_at (region, "x"), number_at (region, "y") } };
    gboolean sound = g_strcmp0 (json_string_value (json_object_get (region, "label")), "tag") == 0;

    for (guint k = 0; sound && k < G_N_ELEMENTS (tag.corners); k++)
      sound = json_unpack (json_array_get (json_object_get (region, "corners"), k), "[F, F]",
                  &tag.corners[k].x, &tag.corners[k].y) == 0;
    if (sound)
      g_array_append_val (tags, tag);
  }
  return tags;
}

static double
distance (PongPoint a, PongPoint b)
{
  return hypot (a.x - b.x, a.y - b.y);
}

static void
follow (Spot *spot, PongPoint seen, double now)
{
  double away = distance (spot->place, seen);

  /* After a real move it lands on the tag, with slack on every side. */
  if (!spot->known || away > 4 * SLACK) {
    spot->place = seen;
  } else if (away > SLACK) {
    spot->place.x += (seen.x - spot->place.x) * (1 - SLACK / away);
    spot->place.y += (seen.y - spot->place.y) * (1 - SLACK / away);
  }
  spot->known = TRUE;
  spot->seen_at = now;
}

static int
nearer_first (gconstpointer a, gconstpointer b, gpointer place)
{
  double to_a = distance (*(PongPoint *) place, *(const PongPoint *) a);
  double to_b = distance (*(PongPoint *) place, *(const PongPoint *) b);

  return (to_a > to_b) - (to_a < to_b);
}

static gboolean
is_double (const Spot *spot, PongPoint seen)
{
  return spot->has_double && distance (spot->double_place, seen) < distance (spot->place, seen);
}

void
spot_look (Spot *spot, GArray *candidates, double now, double since)
{
  g_array_sort_with_data (candidates, nearer_first, &spot->place);

  const PongPoint *seen = (const PongPoint *) candidates->data;

  if (candidates->len == 0 || (spot_was_seen (spot, since) && is_double (spot, seen[0])))
    return;
  follow (spot, seen[0], now);
  spot->has_double = candidates->len > 1;
  if (spot->has_double)
    spot->double_place = seen[1];
}

gboolean
spot_was_seen (const Spot *spot, double since)
{
  return spot->known && spot->seen_at >= since;
}
