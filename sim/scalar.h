/* Small sums that the sim does many times a step, inline because fmin () and fmax () are calls. */
#pragma once

static inline double
pong_min (double a, double b)
{
  return a < b ? a : b;
}

static inline double
pong_max (double a, double b)
{
  return a > b ? a : b;
}

/* NaN gives @low, so that it cannot spread. */
static inline double
pong_clamp (double value, double low, double high)
{
  return pong_min (pong_max (value, low), high);
}

/* Exactly @from when @share is 0. */
static inline double
pong_mix (double from, double to, double share)
{
  return from + (to - from) * share;
}
