/* Seeded randomness: mulberry32. */
#pragma once

#include <stdint.h>

typedef struct {
  uint32_t state; /* starts as the seed; any value will do */
} PongRandom;

/* Generator number @index of those that one @seed gives, each with numbers of its own. */
PongRandom pong_random_branch (uint32_t seed, unsigned index);

uint32_t pong_random_next (PongRandom *random);

/* Uniform from @low up to, but not including, @high. */
double pong_random_between (PongRandom *random, double low, double high);
