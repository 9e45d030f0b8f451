/* A computer player with a personality: it glances at the ball, and chases its guess on a spring.
 */
#pragma once

#include "sim/match.h"
#include "sim/personality.h"

typedef struct {
  PongPersonality personality; /* its confidence is live */
  PongSide side;
  PongRandom random;
  int hits_seen, losses_seen; /* the match's counts at the last step */

  bool receiving;    /* the ball is on its way here */
  double bias;       /* from -1 to 1: which way, and how far, it misjudges this shot */
  double placement;  /* where it wants this shot on its paddle, in heights from the middle */
  int steps_to_look; /* until then it keeps its target */
  bool blundering;   /* the last look was badly wrong */

  double target_y;
  double velocity; /* in heights a second */
} PongBot;

/* A trait out of range becomes the nearest within it. @seed is as for pong_ai_init (). */
void pong_bot_init (PongBot *bot, const PongPersonality *personality, PongSide side, uint32_t seed);

/* Looks at @match and decides. Call it once before each pong_match_step (). */
PongIntent pong_bot_step (PongBot *bot, const PongMatch *match);
