/* A game as an overlay is to see it: the updates, when they are due, and the words on screen.
 * It keeps a clock of its own, in steps, which runs on through pauses and from match to match. */
#pragma once

#include "tools/pongctl/paper/table.h"

typedef struct {
  Game game;
  Table table;
  gboolean has_had_paper; /* then it owns the parameters that only paper needs */
  gboolean paused;
  gboolean prompt;      /* each move of a person's paddle is an update */
  const char *join_url; /* for the QR code; with NULL the show does not own that parameter */
  gint64 steps;
  double bounced_at; /* on this clock */
  gboolean urgent;   /* something has happened that must not wait for the next regular update */
  json_t *words_sent;
} Show;

void show_init (Show *show);
void show_clear (Show *show);

void show_start (Show *show, const GameSetup *setup);
/* Back to auto mode. */
void show_stop (Show *show);
void show_set_paused (Show *show, gboolean paused);

/* Takes a message of the regions topic. */
void show_look_at_table (Show *show, const json_t *message);

/* Moves on by PONG_STEP_SECONDS, and returns PongEvent flags. */
unsigned show_step (Show *show);

/* Whether a finished match's result has been up for long enough. */
gboolean show_is_over (const Show *show);

/* "match point", "hard wins", "paused", "scan to play" or "". */
char *show_get_banner (const Show *show);

/* The update that is due after this step, or NULL. */
json_t *show_take_update (Show *show);

/* All that the show owns, for an overlay that has just connected. */
json_t *show_get_whole_update (const Show *show);

/* The update that hands an overlay back to auto mode. @show may be NULL. */
json_t *show_get_farewell (const Show *show);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Show, show_clear)
