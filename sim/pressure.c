#include "sim/pressure.h"

#include "sim/scalar.h"

#define FULL_HEAT 16.0
#define FULL_WEIGHT 22.0

static double
ramp (double value, double from, double to)
{
  return pong_clamp ((value - from) / (to - from), 0, 1);
}

PongPressure
pong_pressure_after (double rally_seconds)
{
  return (PongPressure){
    .heat = ramp (rally_seconds, PONG_PRESSURE_ONSET, FULL_HEAT),
    .weight = ramp (rally_seconds, FULL_HEAT, FULL_WEIGHT),
  };
}
