/* A match with its two players. */
#pragma once

#include "net/message.h"
#include "tools/pongctl/player.h"

/* Far more than shows on screen. */
#define GAME_MAX_NAME_BYTES 128

typedef struct {
  Player players[PONG_N_SIDES];
  PongRules rules;
  guint32 seed;
} GameSetup;

typedef struct {
  GameSetup setup;
  PongMatch match;
  PongComputer computers[PONG_N_SIDES];
  PongIntent intents[PONG_N_SIDES]; /* a person's stands until it is changed */
} Game;

/* "left" or "right" */
const char *game_side_name (PongSide side);

gboolean game_setup_has_paper (const GameSetup *setup);

/* Idle, on the default court. */
void game_init (Game *game);

/* Begins a match on the present court. Nothing else carries over, so its seed repeats it. */
void game_start (Game *game, const GameSetup *setup);

/* Changes who plays @side whenever no person does, also in a match. */
void game_set_computer (Game *game, PongSide side, const Player *player);

/* Returns PongEvent flags. */
unsigned game_step (Game *game);

/* Takes the geometry from an overlay's parameters and video. */
void game_fit_court (Game *game, const json_t *params, const json_t *video);

/* The court's sizes, as parameters. */
json_t *game_get_sizes (const Game *game);
