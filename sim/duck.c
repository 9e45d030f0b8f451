#include "sim/duck.h"

#include <math.h>

#include "sim/scalar.h"

#define SPEED 0.35 /* of the frame's longer side a second, on each axis */
#define SIDE_PER_BOX 1.3
#define LEAST_SIDE 0.035 /* of the frame's shorter side */
#define HIT_RADIUS 0.55  /* of the duck's side */
#define WING_SECONDS 0.112
#define CROSSHAIR_HALF_LIFE 0.033

PongDuck
pong_duck_for_bird (PongPoint centre, double width, double height, double aspect)
{
  double box = pong_max (pong_clamp (width, 0, 1) * aspect, pong_clamp (height, 0, 1));

  return (PongDuck){
    .spawn = { pong_clamp (centre.x, 0, 1), pong_clamp (centre.y, 0, 1) },
    .side = pong_max (SIDE_PER_BOX * box, LEAST_SIDE * pong_min (aspect, 1)),
    .hit = PONG_DUCK_NOT_HIT,
  };
}

PongDuck
pong_duck_after (PongDuck duck, double seconds, double freeze)
{
  if (duck.hit >= 0)
    duck.hit = pong_max (duck.hit + seconds, 0);
  else
    duck.age += freeze > 0 ? pong_max (seconds - freeze, 0) : seconds;
  return duck;
}

PongPoint
pong_duck_place (const PongDuck *duck, double aspect)
{
  double flown = SPEED * pong_max (aspect, 1) * pong_max (duck->age - PONG_DUCK_HOLD_SECONDS, 0);
  double fallen = pong_max (duck->hit - PONG_DUCK_HANG_SECONDS, 0) / PONG_DUCK_FALL_SECONDS;

  return (PongPoint){
    duck->spawn.x + flown / aspect,
    pong_mix (duck->spawn.y - flown, 1 + duck->side / 2, fallen * fallen),
  };
}

PongPose
pong_duck_pose (const PongDuck *duck)
{
  static const PongPose beat[] = { PONG_POSE_WINGS_UP, PONG_POSE_WINGS_LEVEL, PONG_POSE_WINGS_DOWN,
    PONG_POSE_WINGS_LEVEL };

  if (duck->hit < 0)
    return beat[(int) fmod (pong_max (duck->age, 0) / WING_SECONDS, 4)];
  if (duck->hit < PONG_DUCK_HANG_SECONDS)
    return PONG_POSE_HIT;
  return fmod (duck->hit / WING_SECONDS, 2) < 1 ? PONG_POSE_FALLING : PONG_POSE_FALLING_TURNED;
}

bool
pong_duck_shows (const PongDuck *duck, double aspect)
{
  PongPoint place = pong_duck_place (duck, aspect);

  return duck->age >= 0 && duck->hit < PONG_DUCK_HANG_SECONDS + PONG_DUCK_FALL_SECONDS &&
      place.y > -duck->side / 2 && place.x < 1 + duck->side / 2 / aspect;
}

double
pong_duck_miss_distance (const PongDuck *duck, PongPoint point, double aspect)
{
  PongPoint place = pong_duck_place (duck, aspect);
  double distance = hypot ((point.x - place.x) * aspect, point.y - place.y);
  bool is_target = duck->hit < 0 && pong_duck_shows (duck, aspect);

  return is_target && distance <= HIT_RADIUS * duck->side ? distance : INFINITY;
}

PongPoint
pong_crosshair_after (PongPoint crosshair, PongPoint aim, double seconds)
{
  double closed = 1 - exp2 (-pong_max (seconds, 0) / CROSSHAIR_HALF_LIFE);

  return (
      PongPoint){ pong_mix (crosshair.x, aim.x, closed), pong_mix (crosshair.y, aim.y, closed) };
}
