#include "sim/personality.h"

#include <stddef.h>

#include "sim/random.h"

typedef struct {
  PongTraitInfo info;
  double seeded_min, seeded_max;
} Trait;

static const Trait traits[PONG_N_TRAITS] = {
  { { "aggression", 0.7, 1, "How fast the paddle moves" }, 0.7, 1 },
  { { "anticipation", 0.5, 1, "How well the ball is predicted" }, 0.5, 1 },
  { { "error-rate", 0, 1, "Chance that a look at the ball is badly wrong" }, 0.01, 0.03 },
  { { "hesitation", 0, 1, "Chance of reacting late to a shot" }, 0.05, 0.15 },
  { { "confidence", 0.8, 1, "Confidence at the start, which sharpens prediction" }, 0.8, 1 },
};

static const PongPreset presets[] = {
  { "ace", "Fast, and reads every ball", { { 1, 1, 0.01, 0.05, 1 } } },
  { "oracle", "Reads every ball, but strolls to it", { { 0.7, 1, 0.01, 0.05, 0.9 } } },
  { "jitters", "Gifted, but freezes and flinches", { { 0.85, 0.85, 0.4, 0.6, 0.8 } } },
  { "dasher", "Fast, often to the wrong place", { { 1, 0.6, 0.02, 0.05, 1 } } },
  { "rookie", "Slow, and still learning the angles", { { 0.7, 0.5, 0.05, 0.2, 0.8 } } },
};

const PongTraitInfo *
pong_trait_info (PongTrait trait)
{
  return &traits[trait].info;
}

const PongPreset *
pong_preset_at (unsigned index)
{
  return index < sizeof presets / sizeof *presets ? &presets[index] : NULL;
}

PongPersonality
pong_personality_from_seed (uint32_t seed)
{
  PongRandom random = { seed };
  PongPersonality personality;

  for (PongTrait trait = 0; trait < PONG_N_TRAITS; trait++) {
    personality.traits[trait] =
        pong_random_between (&random, traits[trait].seeded_min, traits[trait].seeded_max);
  }
  return personality;
}
