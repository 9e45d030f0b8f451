/* Sheets of paper as paddles and as a speed dial. Times are seconds on any one clock. */
#pragma once

#include "tools/pongctl/game.h"
#include "tools/pongctl/paper/calibration.h"

/* Starts zeroed. */
typedef struct {
  Calibration calibration;
  Spot sheets[PONG_N_SIDES]; /* on the court */
  int level;                 /* 1 to 10; 0 until a dial has been seen */
  double heard_at;           /* from the tracker; 0: never */
} Table;

/* Takes a message of the regions topic. */
void table_look (Table *table, const json_t *message, double aspect, double now);

/* Sets the pace, and the intents of paper players. One with no sheet is left to the computer. */
void table_steer (const Table *table, Game *game, double now);

/* The speed and what is missing, for g_free (). */
char *table_describe (const Table *table, const Game *game, double now);
