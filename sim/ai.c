#include "sim/ai.h"

#include <stddef.h>

#include "sim/predict.h"

typedef struct {
  const char *name;
  unsigned lag_ms;
  int bounces_foreseen;
  double noise; /* in heights, either way */
  double speed; /* in heights a second */
} Level;

static const Level levels[PONG_AI_N_LEVELS] = {
  [PONG_AI_EASY] = { "easy", 300, 0, 0.15, 0.6 },
  [PONG_AI_MEDIUM] = { "medium", 150, 1, 0.05, 1.0 },
  [PONG_AI_HARD] = { "hard", 50, 8, 0.01, 1.5 },
};

const char *
pong_ai_level_name (PongAiLevel level)
{
  return levels[level].name;
}

void
pong_ai_init (PongAi *ai, PongAiLevel level, PongSide side, uint32_t seed)
{
  *ai = (PongAi){ .level = level, .side = side, .random = pong_random_branch (seed, side) };
}

static void
remember (PongAi *ai, const PongMatch *match)
{
  /* A player who joins late does not react to bounces from before that. */
  if (ai->remembered == 0)
    ai->bounces_seen = match->bounces;
  if (ai->remembered < PONG_AI_MEMORY)
    ai->remembered++;
  ai->newest = (ai->newest + 1) % PONG_AI_MEMORY;
  ai->memory[ai->newest] = (PongAiSnapshot){ match->ball, match->bounces };
}

/* The newest snapshot that is at least @lag_ms old, or NULL. */
static const PongAiSnapshot *
recall (const PongAi *ai, unsigned lag_ms)
{
  unsigned age = (lag_ms * PONG_STEPS_PER_SECOND + 999) / 1000;

  if (age >= ai->remembered)
    return NULL;
  return &ai->memory[(ai->newest + PONG_AI_MEMORY - age) % PONG_AI_MEMORY];
}

PongIntent
pong_ai_step (PongAi *ai, const PongMatch *match)
{
  const Level *level = &levels[ai->level];
  const PongAiSnapshot *seen;
  PongPrediction expected;

  remember (ai, match);
  seen = recall (ai, level->lag_ms);
  if (!seen)
    return (PongIntent){ 0 };

  if (seen->bounces != ai->bounces_seen) {
    ai->bounces_seen = seen->bounces;
    ai->noise = pong_random_between (&ai->random, -level->noise, level->noise);
  }
  expected = pong_predict (
      &seen->ball, &match->court, match->paddles[ai->side].x, level->bounces_foreseen);
  return (PongIntent){ .target_y = expected.y + ai->noise, .speed = level->speed };
}
