/* Where a duck is, for the picture and for the hit test alike.
 *
 * x and y run from 0 to 1 from the top left; sizes are in frame heights. @aspect is the frame's
 * width over its height, as displayed.
 */
#pragma once

#include <stdbool.h>

#include "sim/point.h"

#define PONG_DUCK_HOLD_SECONDS 0.7
#define PONG_DUCK_HANG_SECONDS 0.5
#define PONG_DUCK_FALL_SECONDS 0.5
#define PONG_DUCK_NOT_HIT (-1.0)

typedef struct {
  PongPoint spawn;
  double side;
  double age; /* seconds; it stands still in a freeze, and for good after a hit */
  double hit; /* seconds since it was hit, or PONG_DUCK_NOT_HIT */
} PongDuck;

typedef enum {
  PONG_POSE_WINGS_UP,
  PONG_POSE_WINGS_LEVEL,
  PONG_POSE_WINGS_DOWN,
  PONG_POSE_HIT,
  PONG_POSE_FALLING,
  PONG_POSE_FALLING_TURNED,
  PONG_N_POSES
} PongPose;

/* A duck for a bird in a box of these shares of the frame. */
PongDuck pong_duck_for_bird (PongPoint centre, double width, double height, double aspect);

/* @duck after @seconds, for the first @freeze of which the flock stands still. Negative seconds go
 * back, though never to before a hit or a freeze. */
PongDuck pong_duck_after (PongDuck duck, double seconds, double freeze);

PongPoint pong_duck_place (const PongDuck *duck, double aspect);
PongPose pong_duck_pose (const PongDuck *duck);

/* False before it is released, and once it has fallen or left the frame. */
bool pong_duck_shows (const PongDuck *duck, double aspect);

/* How far @point is from the duck's centre, or infinity if a shot there misses. */
double pong_duck_miss_distance (const PongDuck *duck, PongPoint point, double aspect);

/* Where a crosshair at @crosshair is after following @aim for @seconds. */
PongPoint pong_crosshair_after (PongPoint crosshair, PongPoint aim, double seconds);
