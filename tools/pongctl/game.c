#include "tools/pongctl/game.h"

#include "scene/pong/params.h"

static const struct {
  const PongParam *param;
  gsize offset;
} sizes[] = {
  { &pong_params[PARAM_BALL_RADIUS], G_STRUCT_OFFSET (PongCourt, ball_radius) },
  { &pong_params[PARAM_PADDLE_WIDTH], G_STRUCT_OFFSET (PongCourt, paddle_width) },
  { &pong_params[PARAM_PADDLE_HEIGHT], G_STRUCT_OFFSET (PongCourt, paddle_height) },
  { &pong_params[PARAM_PADDLE_MARGIN], G_STRUCT_OFFSET (PongCourt, paddle_margin) },
};

const char *
game_side_name (PongSide side)
{
  return side == PONG_LEFT ? "left" : "right";
}

gboolean
game_setup_has_paper (const GameSetup *setup)
{
  return setup->players[PONG_LEFT].paper || setup->players[PONG_RIGHT].paper;
}

void
game_init (Game *game)
{
  *game = (Game){ 0 };
  pong_match_init (&game->match, &game->setup.rules, &PONG_DEFAULT_COURT, 0);
}

void
game_set_computer (Game *game, PongSide side, const Player *player)
{
  PongComputerKind kind = player_get_computer (player, side, game->setup.seed);

  pong_computer_init (&game->computers[side], &kind, side, game->setup.seed);
}

void
game_start (Game *game, const GameSetup *setup)
{
  PongCourt court = game->match.court;

  game->setup = *setup;
  pong_match_init (&game->match, &setup->rules, &court, setup->seed);
  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++) {
    game_set_computer (game, side, &setup->players[side]);
    game->intents[side] = (PongIntent){ 0 };
  }
  pong_match_start (&game->match);
}

unsigned
game_step (Game *game)
{
  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++) {
    if (!game->setup.players[side].human && !game->intents[side].placed)
      game->intents[side] = pong_computer_step (&game->computers[side], &game->match);
  }
  return pong_match_step (&game->match, game->intents);
}

static void
read_size (const json_t *params, const PongParam *param, double *size)
{
  json_t *value = json_object_get (params, param->name);

  if (json_is_number (value))
    *size = CLAMP (json_number_value (value), param->min, param->max);
}

void
game_fit_court (Game *game, const json_t *params, const json_t *video)
{
  PongCourt court = game->match.court;
  double width = json_number_value (json_object_get (video, "width"));
  double height = json_number_value (json_object_get (video, "height"));

  court.aspect = pong_json_get_aspect (video, court.aspect);
  /* The wire has 15 digits, and a seed repeats a simulated match only if all 17 agree. */
  if (height >= 1 && G_APPROX_VALUE (court.aspect * height, width, 1e-9))
    court.aspect = width / height;
  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    read_size (params, sizes[i].param, G_STRUCT_MEMBER_P (&court, sizes[i].offset));
  pong_match_set_court (&game->match, &court);
}

json_t *
game_get_sizes (const Game *game)
{
  json_t *params = json_object ();

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++) {
    json_object_set_new (params, sizes[i].param->name,
        pong_json_number (G_STRUCT_MEMBER (double, &game->match.court, sizes[i].offset)));
  }
  return params;
}
