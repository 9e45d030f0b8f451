#include "sim/rut.h"

#include <math.h>

#include "sim/scalar.h"

#define NEARLY_IDENTICAL 0.1
#define LONGEST_UNKICKED 3
#define KICK_PER_RETURN 0.3

void
pong_rut_note (PongRut *rut, double aim)
{
  rut->length = fabs (fabs (aim) - rut->slope) < NEARLY_IDENTICAL ? rut->length + 1 : 1;
  rut->slope = fabs (aim);
}

double
pong_rut_kick (const PongRut *rut, double aim, PongRandom *random)
{
  double strongest = pong_min (KICK_PER_RETURN * (rut->length - LONGEST_UNKICKED), 1);
  double kick;

  if (strongest <= 0)
    return aim;

  /* Half strength at least, and turned round at the steepest aim, so that a kick always shows. */
  kick = pong_random_between (random, -strongest, strongest) / 2;
  kick += copysign (strongest / 2, kick);
  return fabs (aim + kick) <= 1 ? aim + kick : aim - kick;
}
