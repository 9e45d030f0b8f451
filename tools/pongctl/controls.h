/* What keys, the mouse and touch mean. Key names are X's, as the video window gives them. */
#pragma once

#include "tools/pongctl/game.h"

typedef enum {
  ACTION_NONE,
  ACTION_STEER, /* the game's intents have been changed */
  ACTION_PAUSE,
  ACTION_RESTART,
  ACTION_QUIT,
} Action;

/* Starts zeroed. */
typedef struct {
  guint held; /* a bit for each key that is down */
} Controls;

/* Takes a message of the input topic. */
Action controls_take_input (Controls *controls, Game *game, const json_t *input);

/* A terminal tells of no release, so each press there moves a paddle by a step. */
Action controls_take_keystroke (Game *game, const char *key);

/* One line that says which keys to use, or NULL if no person plays. */
const char *controls_describe (const GameSetup *setup);
