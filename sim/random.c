#include "sim/random.h"

#include "sim/scalar.h"

uint32_t
pong_random_next (PongRandom *random)
{
  uint32_t bits = random->state += 0x6D2B79F5;

  bits = (bits ^ (bits >> 15)) * (bits | 1);
  bits ^= bits + (bits ^ (bits >> 7)) * (bits | 61);
  return bits ^ (bits >> 14);
}

PongRandom
pong_random_branch (uint32_t seed, unsigned index)
{
  PongRandom seeds = { seed };

  for (unsigned i = 0; i < index; i++)
    pong_random_next (&seeds);
  return (PongRandom){ pong_random_next (&seeds) };
}

double
pong_random_between (PongRandom *random, double low, double high)
{
  return pong_mix (low, high, pong_random_next (random) * 0x1p-32);
}
