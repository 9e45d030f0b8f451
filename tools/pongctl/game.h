/* A match with its two players, and the overlay's parameters that show it. */
#pragma once

#include "net/message.h"
#include "sim/ai.h"

typedef struct {
  PongAiLevel levels[PONG_N_SIDES];
  PongRules rules;
  guint32 seed;
} GameSetup;

typedef struct {
  PongMatch match;
  PongAi players[PONG_N_SIDES];
} Game;

/* Starts the first countdown. */
void game_init (Game *game, const GameSetup *setup);

/* Returns PongEvent flags. */
unsigned game_step (Game *game);

/* Takes the geometry from an overlay's parameters and video. */
void game_fit_court (Game *game, const json_t *params, const json_t *video);

/* The update message that shows the game as it stands. */
json_t *game_to_update (const Game *game);

/* The update message that hands the overlay back to auto mode. */
json_t *game_farewell (void);
