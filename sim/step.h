/* The fixed step in which every game moves on. */
#pragma once

#include <stdint.h>

#define PONG_STEPS_PER_SECOND 240
#define PONG_STEP_SECONDS (1.0 / PONG_STEPS_PER_SECOND)

/* Dividing, unlike adding up steps, gives exactly the double that 0.8 or 1.5 is written as. */
static inline double
pong_steps_to_seconds (int64_t steps)
{
  return (double) steps / PONG_STEPS_PER_SECOND;
}
