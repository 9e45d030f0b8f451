#include "sim/autoplay.h"

#include <math.h>
#include <stdbool.h>

#define CLUMSIEST_MISS 0.35

typedef struct {
  double position, velocity, since_turn;
} Motion;

/* A triangle wave between @inset and 1 - @inset. */
static Motion
bounce_between (double inset, double start, double rate, double time)
{
  double phase = start + rate * time;
  double leg = rate < 0 ? ceil (phase) - 1 : floor (phase);
  double along = phase - leg;
  bool rising = fmod (leg, 2) == 0;
  double span = 1 - 2 * inset;

  return (Motion){
    .position = inset + span * (rising ? along : 1 - along),
    .velocity = span * (rising ? rate : -rate),
    .since_turn = rate == 0 ? INFINITY : (rate > 0 ? along : along - 1) / rate,
  };
}

static Motion
motion_at (const PongAutoplay *play, const PongCourt *court, PongAxis axis, double time)
{
  double radius = pong_court_ball_radius (court);
  double inset = radius;

  if (axis == PONG_AXIS_X)
    inset = pong_court_paddle_x (court, PONG_LEFT) + radius / court->aspect;
  return bounce_between (inset, play->start[axis], play->rate[axis], time);
}

static PongAutoplayBounce
bounce_ago (const PongAutoplay *play, const PongCourt *court, double time, double age)
{
  double then = isfinite (age) ? time - age : time;

  return (PongAutoplayBounce){
    .x = motion_at (play, court, PONG_AXIS_X, then).position,
    .y = motion_at (play, court, PONG_AXIS_Y, then).position,
    .age = age,
  };
}

PongAutoplayState
pong_autoplay_at (const PongAutoplay *play, const PongCourt *court, double time)
{
  Motion x = motion_at (play, court, PONG_AXIS_X, time);
  Motion y = motion_at (play, court, PONG_AXIS_Y, time);
  double miss = CLUMSIEST_MISS * (1 - play->skill);

  return (PongAutoplayState){
    .ball = { x.position, y.position, x.velocity, y.velocity },
    .paddle_y = {
      pong_court_clamp_paddle (court, y.position + miss * sin (0.83 * time)),
      pong_court_clamp_paddle (court, y.position + miss * sin (1.07 * time + 1.7)),
    },
    .bounces = {
      bounce_ago (play, court, time, x.since_turn),
      bounce_ago (play, court, time, y.since_turn),
    },
  };
}
