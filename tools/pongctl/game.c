#include "tools/pongctl/game.h"

void
game_init (Game *game, const GameSetup *setup)
{
  pong_match_init (&game->match, &setup->rules, &PONG_DEFAULT_COURT, setup->seed);
  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++)
    pong_ai_init (&game->players[side], setup->levels[side], side, setup->seed);
  pong_match_start (&game->match);
}

unsigned
game_step (Game *game)
{
  PongIntent intents[PONG_N_SIDES];

  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++)
    intents[side] = pong_ai_step (&game->players[side], &game->match);
  return pong_match_step (&game->match, intents);
}

static void
read_number (const json_t *object, const char *name, double *number)
{
  json_t *value = json_object_get (object, name);

  if (json_is_number (value))
    *number = json_number_value (value);
}

void
game_fit_court (Game *game, const json_t *params, const json_t *video)
{
  PongCourt court = game->match.court;

  read_number (video, "aspect", &court.aspect);
  read_number (params, "ball_radius", &court.ball_radius);
  read_number (params, "paddle_width", &court.paddle_width);
  read_number (params, "paddle_height", &court.paddle_height);
  read_number (params, "paddle_margin", &court.paddle_margin);
  pong_match_set_court (&game->match, &court);
}

static json_t *
match_to_params (const PongMatch *match)
{
  const struct {
    const char *name;
    double value;
  } floats[] = {
    { "mode", match->phase != PONG_PHASE_IDLE },
    { "manual_ball_x", match->ball.x },
    { "manual_ball_y", match->ball.y },
    { "manual_vel_x", match->ball.vx },
    { "manual_vel_y", match->ball.vy },
    { "manual_paddle_l_y", match->paddles[PONG_LEFT].y },
    { "manual_paddle_r_y", match->paddles[PONG_RIGHT].y },
    { "manual_last_bounce_time", match->last_bounce.time },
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
  return params;
}

json_t *
game_to_update (const Game *game)
{
  return json_pack ("{s:s, s:f, s:o}", "type", PONG_MESSAGE_UPDATE, "t",
      pong_match_time (&game->match), "params", match_to_params (&game->match));
}

json_t *
game_farewell (void)
{
  PongMatch idle;

  pong_match_init (&idle, &(PongRules){ 0 }, &PONG_DEFAULT_COURT, 0);
  return json_pack ("{s:s, s:o}", "type", PONG_MESSAGE_UPDATE, "params", match_to_params (&idle));
}
