/* A scripted game of Paper Pong for a Tabletop to film. */
#pragma once

#include "tools/common/tabletop.h"
#include "tools/pongctl/paper/tags.h"

/* Each sheet has its tag's number. */
#define N_SHEETS (TAG_DIAL + 1)

typedef struct {
  Grey *pages[N_SHEETS];
  Sheet sheets[N_SHEETS];
} PaperGame;

/* Takes over @pages. NULL gives pages with nothing but the tag. */
PaperGame *paper_game_new (Grey *const pages[N_SHEETS]);
void paper_game_free (PaperGame *game);

/* The paddles wander and the dial turns. */
void paper_game_move (PaperGame *game, double seconds);

void paper_game_remove_corners (PaperGame *game);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PaperGame, paper_game_free)
