/* Where a computer player expects the ball. */
#pragma once

#include "sim/court.h"

typedef struct {
  double y;
  int bounces; /* foreseen on the way */
} PongPrediction;

/* Where @ball crosses @target_x. It reflects off the walls at most @max_bounces times and then goes
 * straight on, even off the court. A ball that is not on its way there gives its own y. */
PongPrediction pong_predict (
    const PongBall *ball, const PongCourt *court, double target_x, int max_bounces);
