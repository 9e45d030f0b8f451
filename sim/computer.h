/* A computer player of either kind: a level, or a bot with a personality. */
#pragma once

#include "sim/ai.h"
#include "sim/bot.h"

typedef struct {
  bool is_bot;
  PongAiLevel level;           /* unless is_bot */
  PongPersonality personality; /* if is_bot */
} PongComputerKind;

typedef struct {
  bool is_bot;
  union {
    PongAi ai;
    PongBot bot;
  };
} PongComputer;

/* Both sides and the match may be given the same @seed: each draws its own numbers from it. */
void pong_computer_init (
    PongComputer *computer, const PongComputerKind *kind, PongSide side, uint32_t seed);

/* Looks at @match and decides. Call it once before each pong_match_step (). */
PongIntent pong_computer_step (PongComputer *computer, const PongMatch *match);
