#include "sim/intent.h"

#include <math.h>

#include "sim/scalar.h"

/* Below the limit, or the shortest tap on a key would move a paddle by its whole height. */
#define STEERING_SPEED 1.5

PongIntent
pong_intent_target (double y)
{
  return (PongIntent){ .target_y = y, .speed = PONG_MAX_PADDLE_SPEED };
}

PongIntent
pong_intent_direction (double direction)
{
  return (PongIntent){
    .target_y = direction < 0 ? 0 : 1,
    .speed = STEERING_SPEED * pong_clamp (fabs (direction), 0, 1),
  };
}

PongIntent
pong_intent_place (double x, double y)
{
  return (PongIntent){ .target_y = y, .placed = true, .target_x = x };
}
