#include "tools/pongctl/paper/table.h"

#include <math.h>

/* A hand passes over a sheet in less. */
#define HOLD_SECONDS 1.0
#define TRACKER_SILENT_SECONDS 3.0
/* A sheet that hangs half over the edge still counts. */
#define OVERHANG 0.03

#define LEVELS 10
#define DEGREES_A_LEVEL (360.0 / LEVELS)
/* Keeps a dial on a boundary from flickering, above all upright, between 1 and 10. */
#define DIAL_SLACK_DEGREES 2.0
#define SLOWEST_PACE 0.55
#define FASTEST_OVER_SLOWEST 3.3

static gboolean
is_on_court (PongPoint place)
{
  return fabs (place.x - 0.5) <= 0.5 + OVERHANG && fabs (place.y - 0.5) <= 0.5 + OVERHANG;
}

static void
follow_sheet (Table *table, PongSide side, const GArray *tags, double now)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (PongPoint));

  for (guint i = 0; i < tags->len; i++) {
    const Tag *tag = &g_array_index (tags, Tag, i);
    PongPoint place = calibration_to_court (&table->calibration, tag->centre);

    if (tag->id >= TAG_PADDLE && tag->id < TAG_PADDLE + N_PADDLE_TAGS && is_on_court (place) &&
        (place.x < 0.5) == (side == PONG_LEFT))
      g_array_append_val (candidates, place);
  }
  spot_look (&table->sheets[side], candidates, now, now - HOLD_SECONDS);
}

/* From upright on the court, by where the tag's top points. It counts clockwise on the sheet's own
 * face, so that the printed number at the top is the level in a mirror too. */
static double
read_angle (const Table *table, const Tag *tag, double aspect)
{
  PongPoint up = { 0 }, right = { 0 };

  for (guint i = 0; i < G_N_ELEMENTS (tag->corners); i++) {
    PongPoint corner = calibration_to_court (&table->calibration, tag->corners[i]);
    double upper = i < 2 ? 1 : -1, rightward = i == 1 || i == 2 ? 1 : -1;

    up = (PongPoint){ up.x + upper * corner.x, up.y + upper * corner.y };
    right = (PongPoint){ right.x + rightward * corner.x, right.y + rightward * corner.y };
  }

  double sense = up.x * right.y > up.y * right.x ? 1 : -1;

  return fmod (atan2 (sense * up.x * aspect, -up.y) * 180 / G_PI + 360, 360);
}

static gboolean
is_within_level (double angle, int level)
{
  return fabs (remainder (angle - (level - 0.5) * DEGREES_A_LEVEL, 360)) <=
      DEGREES_A_LEVEL / 2 + DIAL_SLACK_DEGREES;
}

/* The dial may lie beside the court. Two dials would quarrel, so then neither counts. */
static void
follow_dial (Table *table, const GArray *tags, double aspect)
{
  double angle = NAN;
  int dials = 0;

  for (guint i = 0; i < tags->len; i++) {
    if (g_array_index (tags, Tag, i).id == TAG_DIAL) {
      angle = read_angle (table, &g_array_index (tags, Tag, i), aspect);
      dials++;
    }
  }
  if (dials != 1 || !isfinite (angle))
    return;
  table->level = MAX (table->level, 1);
  if (!is_within_level (angle, table->level))
    table->level = MIN (1 + (int) (angle / DEGREES_A_LEVEL), LEVELS);
}

void
table_look (Table *table, const json_t *message, double aspect, double now)
{
  g_autoptr (GArray) tags = tags_read (message);

  table->heard_at = now;
  calibration_look (&table->calibration, tags, now);
  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++)
    follow_sheet (table, side, tags, now);
  follow_dial (table, tags, aspect);
}

void
table_steer (const Table *table, Game *game, double now)
{
  game->match.pace = table->level
      ? SLOWEST_PACE * pow (FASTEST_OVER_SLOWEST, (table->level - 1.0) / (LEVELS - 1))
      : 1;
  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++) {
    const Spot *sheet = &table->sheets[side];

    if (game->setup.players[side].paper)
      game->intents[side] = spot_was_seen (sheet, now - HOLD_SECONDS)
          ? pong_intent_place (sheet->place.x, sheet->place.y)
          : (PongIntent){ 0 };
  }
}

static char *
complain (const Table *table, const Game *game, double now)
{
  gboolean lacks[PONG_N_SIDES];
  char *about_corners = calibration_complain (&table->calibration, now);

  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++)
    lacks[side] = game->setup.players[side].paper &&
        !spot_was_seen (&table->sheets[side], now - HOLD_SECONDS);
  if (about_corners || !(lacks[PONG_LEFT] || lacks[PONG_RIGHT]))
    return about_corners;
  if (lacks[PONG_LEFT] && lacks[PONG_RIGHT])
    return g_strdup ("no sheet on either side");
  return g_strconcat (
      "no sheet on the ", game_side_name (lacks[PONG_LEFT] ? PONG_LEFT : PONG_RIGHT), NULL);
}

char *
table_describe (const Table *table, const Game *game, double now)
{
  g_autofree char *complaint = complain (table, game, now);

  if (now - table->heard_at > TRACKER_SILENT_SECONDS)
    return g_strdup ("no papertrack in the pipeline");
  if (!table->level)
    return g_strdup (complaint ? complaint : "");
  return g_strdup_printf (
      "speed %d%s%s", table->level, complaint ? " " : "", complaint ? complaint : "");
}
