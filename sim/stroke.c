#include "sim/stroke.h"

#include <math.h>

#include "sim/scalar.h"

#define SERVE_SPEED 0.7
#define SERVE_ANGLE 0.2
#define STEEPEST_ANGLE (0.35 * M_PI)
#define SPEED_GAIN 0.04
#define TOP_SPEED 1.6

#define HOT_SPEED_GAIN 0.4
/* As a share of the steepest angle. */
#define FLATTEST_HOT_RETURN 0.4

static void
launch (PongBall *ball, PongSide from, double speed, double angle)
{
  ball->vx = -pong_side_direction (from) * speed * cos (angle);
  ball->vy = speed * sin (angle);
}

PongBall
pong_stroke_serve (PongSide server, int points_played)
{
  PongBall ball = { .x = 0.5, .y = 0.5 };

  launch (&ball, server, SERVE_SPEED, points_played % 2 == 0 ? SERVE_ANGLE : -SERVE_ANGLE);
  return ball;
}

static double
return_speed (const PongBall *ball, double heat)
{
  double speed = sqrt (ball->vx * ball->vx + ball->vy * ball->vy);

  return pong_min (speed + pong_mix (SPEED_GAIN, HOT_SPEED_GAIN, heat),
      pong_mix (TOP_SPEED, PONG_MAX_BALL_SPEED, heat));
}

/* The player still chooses up or down. The slope has to be random: with any fixed one there are
 * courts on which the ball finds a loop between two paddles that stand still. */
static double
heat_aim (double aim, double heat, PongRandom *random)
{
  double wild = pong_random_between (random, FLATTEST_HOT_RETURN, 1);

  return pong_mix (aim, copysign (wild, aim), heat);
}

double
pong_stroke_aim (const PongBall *ball, const PongCourt *court, const PongPaddle *paddle)
{
  return pong_clamp ((ball->y - paddle->y) / (court->paddle_height / 2), -1, 1);
}

void
pong_stroke_return (PongBall *ball, double aim, double heat, PongRandom *random)
{
  if (heat > 0)
    aim = heat_aim (aim, heat, random);
  launch (ball, pong_ball_heading (ball), return_speed (ball, heat), aim * STEEPEST_ANGLE);
}
