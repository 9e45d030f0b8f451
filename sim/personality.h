/* What sets one bot apart from another. */
#pragma once

#include <stdint.h>

typedef enum {
  PONG_TRAIT_AGGRESSION,
  PONG_TRAIT_ANTICIPATION,
  PONG_TRAIT_ERROR_RATE,
  PONG_TRAIT_HESITATION,
  PONG_TRAIT_CONFIDENCE,
  PONG_N_TRAITS
} PongTrait;

typedef struct {
  const char *name; /* "aggression", "error-rate", ... */
  double min, max;  /* what a user may ask for */
  const char *blurb;
} PongTraitInfo;

typedef struct {
  double traits[PONG_N_TRAITS];
} PongPersonality;

typedef struct {
  const char *name; /* a lower-case word of at most 10 letters */
  const char *blurb;
  PongPersonality personality;
} PongPreset;

const PongTraitInfo *pong_trait_info (PongTrait trait);

/* NULL past the last. They run from the strongest to the weakest. */
const PongPreset *pong_preset_at (unsigned index);

PongPersonality pong_personality_from_seed (uint32_t seed);
