#include "tools/pongctl/game.h"

static const struct {
  const char *name;
  gsize offset;
} sizes[] = {
  { "ball_radius", G_STRUCT_OFFSET (PongCourt, ball_radius) },
  { "paddle_width", G_STRUCT_OFFSET (PongCourt, paddle_width) },
  { "paddle_height", G_STRUCT_OFFSET (PongCourt, paddle_height) },
  { "paddle_margin", G_STRUCT_OFFSET (PongCourt, paddle_margin) },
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
  double width = json_number_value (json_object_get (video, "width"));
  double height = json_number_value (json_object_get (video, "height"));

  read_number (video, "aspect", &court.aspect);
  /* The wire has 15 digits, and a seed repeats a simulated match only if all 17 agree. */
  if (height > 0 && G_APPROX_VALUE (court.aspect * height, width, 1e-9))
    court.aspect = width / height;
  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    read_number (params, sizes[i].name, G_STRUCT_MEMBER_P (&court, sizes[i].offset));
  pong_match_set_court (&game->match, &court);
}

json_t *
game_get_sizes (const Game *game)
{
  json_t *params = json_object ();

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++) {
    json_object_set_new (params, sizes[i].name,
        pong_json_number (G_STRUCT_MEMBER (double, &game->match.court, sizes[i].offset)));
  }
  return params;
}
