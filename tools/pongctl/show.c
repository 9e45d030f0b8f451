#include "tools/pongctl/show.h"

#include "tools/pongctl/words.h"

#define STEPS_AN_UPDATE (PONG_STEPS_PER_SECOND / 30)
#define RESULT_SECONDS 3.0

void
show_init (Show *show)
{
  *show = (Show){ .bounced_at = PONG_NO_BOUNCE_TIME };
  game_init (&show->game);
}

void
show_clear (Show *show)
{
  json_decref (show->words_sent);
}

void
show_start (Show *show, const GameSetup *setup)
{
  game_start (&show->game, setup);
  show->has_had_paper |= game_setup_has_paper (setup);
  show->bounced_at = PONG_NO_BOUNCE_TIME;
  show_set_paused (show, FALSE);
}

void
show_stop (Show *show)
{
  if (show->game.match.phase == PONG_PHASE_IDLE)
    return;
  pong_match_reset (&show->game.match);
  show->bounced_at = PONG_NO_BOUNCE_TIME;
  show_set_paused (show, FALSE);
}

void
show_set_paused (Show *show, gboolean paused)
{
  show->paused = paused;
  show->urgent = TRUE;
}

static double
get_time (const Show *show)
{
  return (double) show->steps / PONG_STEPS_PER_SECOND;
}

void
show_look_at_table (Show *show, const json_t *message)
{
  table_look (&show->table, message, show->game.match.court.aspect, get_time (show));
}

static gboolean
plays_on_paper (const Show *show)
{
  return show->game.match.phase != PONG_PHASE_IDLE && game_setup_has_paper (&show->game.setup);
}

unsigned
show_step (Show *show)
{
  const PongMatch *match = &show->game.match;

  show->steps++;
  if (show->paused)
    return 0;

  if (plays_on_paper (show))
    table_steer (&show->table, &show->game, get_time (show));

  double before[PONG_N_SIDES] = { match->paddles[PONG_LEFT].y, match->paddles[PONG_RIGHT].y };
  unsigned events = game_step (&show->game);

  if (events & (PONG_EVENT_WALL | PONG_EVENT_HIT))
    show->bounced_at = get_time (show) - (pong_match_time (match) - match->last_bounce.time);
  show->urgent |= events != 0;
  for (PongSide side = PONG_LEFT; show->prompt && side < PONG_N_SIDES; side++)
    show->urgent |= (show->game.setup.players[side].human || show->game.intents[side].placed) &&
        match->paddles[side].y != before[side];
  return events;
}

gboolean
show_is_over (const Show *show)
{
  const PongMatch *match = &show->game.match;

  return match->phase == PONG_PHASE_OVER && pong_match_phase_time (match) >= RESULT_SECONDS;
}

static char *
announce_winner (const Game *game)
{
  PongSide winner = game->match.winner;
  const char *name = game->setup.players[winner].name;

  if (!*name || g_str_equal (name, game->setup.players[pong_side_opposite (winner)].name))
    name = game_side_name (winner);
  return g_str_equal (name, "you") ? g_strdup ("you win") : g_strconcat (name, " wins", NULL);
}

char *
show_get_banner (const Show *show)
{
  const PongMatch *match = &show->game.match;
  gboolean between_points =
      match->phase == PONG_PHASE_POINT || match->phase == PONG_PHASE_COUNTDOWN;
  int lead = MAX (match->scores[PONG_LEFT], match->scores[PONG_RIGHT]);

  if (show->paused)
    return g_strdup ("paused");
  if (match->phase == PONG_PHASE_IDLE && show->join_url && *show->join_url)
    return g_strdup ("scan to play");
  if (match->phase == PONG_PHASE_OVER)
    return announce_winner (&show->game);
  return g_strdup (between_points && lead == match->rules.first_to - 1 ? "match point" : "");
}

static json_t *
get_words (const Show *show)
{
  const Player *players = show->game.setup.players;
  gboolean idle = show->game.match.phase == PONG_PHASE_IDLE;
  g_autofree char *banner = show_get_banner (show);
  json_t *words = json_pack ("{s:s, s:s, s:s, s:s*}", "name_left",
      idle ? "" : players[PONG_LEFT].name, "name_right", idle ? "" : players[PONG_RIGHT].name,
      "banner", banner, "qr", show->join_url);

  if (show->has_had_paper) {
    g_autofree char *caption = plays_on_paper (show)
        ? table_describe (&show->table, &show->game, get_time (show))
        : g_strdup ("");

    json_object_set_new (words, "caption", json_string (caption));
    json_object_set_new (words, "corner_markers",
        json_boolean (plays_on_paper (show) && show->table.calibration.projected));
  }
  return words;
}

static json_t *
get_floats (const Show *show)
{
  const PongMatch *match = &show->game.match;
  const struct {
    const char *name;
    double value;
  } floats[] = {
    { "mode", match->phase != PONG_PHASE_IDLE },
    { "manual_ball_x", match->ball.x },
    { "manual_ball_y", match->ball.y },
    { "manual_vel_x", show->paused ? 0 : match->ball.vx * match->pace },
    { "manual_vel_y", show->paused ? 0 : match->ball.vy * match->pace },
    { "manual_paddle_l_y", match->paddles[PONG_LEFT].y },
    { "manual_paddle_r_y", match->paddles[PONG_RIGHT].y },
    { "manual_last_bounce_time", show->bounced_at },
    { "manual_last_bounce_x", match->last_bounce.x },
    { "manual_last_bounce_y", match->last_bounce.y },
    { "manual_last_bounce_kind", match->last_bounce.kind },
    { "manual_countdown_remaining", pong_match_countdown (match) },
    { "score_left", match->scores[PONG_LEFT] },
    { "score_right", match->scores[PONG_RIGHT] },
  };
  json_t *params = json_object ();

  for (guint i = 0; i < G_N_ELEMENTS (floats); i++)
    json_object_set_new (params, floats[i].name, pong_json_number (floats[i].value));
  for (PongSide side = PONG_LEFT; show->has_had_paper && side < PONG_N_SIDES; side++) {
    json_object_set_new (params, side == PONG_LEFT ? "manual_paddle_l_x" : "manual_paddle_r_x",
        pong_json_number (match->displaced[side] ? match->paddles[side].x : -1));
  }
  return params;
}

/* @words may be NULL. */
static json_t *
make_update (const Show *show, json_t *words)
{
  json_t *params = get_floats (show);

  json_object_update (params, words);
  return json_pack (
      "{s:s, s:f, s:o}", "type", PONG_MESSAGE_UPDATE, "t", get_time (show), "params", params);
}

json_t *
show_take_update (Show *show)
{
  if (!show->urgent && show->steps % STEPS_AN_UPDATE != 0)
    return NULL;

  show->urgent = FALSE;
  return make_update (show, words_take_due (&show->words_sent, get_words (show), show->steps));
}

json_t *
show_get_whole_update (const Show *show)
{
  g_autoptr (json_t) words = get_words (show);

  return make_update (show, words);
}

json_t *
show_get_farewell (const Show *show)
{
  g_auto (Show) idle;

  show_init (&idle);
  idle.has_had_paper = show && show->has_had_paper;
  idle.join_url = show && show->join_url ? "" : NULL;

  json_t *update = show_get_whole_update (&idle);

  json_object_del (update, "t");
  return update;
}
