/* A computer player that sees the past: it aims from where the ball was a moment ago. */
#pragma once

#include "sim/match.h"

/* In steps. It has to exceed the longest reaction lag. */
#define PONG_AI_MEMORY 128

typedef enum { PONG_AI_EASY, PONG_AI_MEDIUM, PONG_AI_HARD, PONG_AI_N_LEVELS } PongAiLevel;

typedef struct {
  PongBall ball;
  uint32_t bounces; /* the match's count then */
} PongAiSnapshot;

typedef struct {
  PongAiLevel level;
  PongSide side;
  PongRandom random;
  double noise; /* the mistake that it is committed to, in heights */
  uint32_t bounces_seen;
  unsigned remembered; /* snapshots so far, up to PONG_AI_MEMORY */
  unsigned newest;
  PongAiSnapshot memory[PONG_AI_MEMORY];
} PongAi;

/* "easy", "medium" or "hard". */
const char *pong_ai_level_name (PongAiLevel level);

/* Both sides and the match may be given the same @seed: each draws its own numbers from it. */
void pong_ai_init (PongAi *ai, PongAiLevel level, PongSide side, uint32_t seed);

/* Looks at @match and decides. Call it once before each pong_match_step (). */
PongIntent pong_ai_step (PongAi *ai, const PongMatch *match);
