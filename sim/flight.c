/* The ball's flight. Contacts are solved for their time, so no speed can step over one. */
#include "sim/court.h"

#include <math.h>

#include "sim/scalar.h"

/* Over a minute's worth at the highest speed: it only bounds the work for an absurd request. */
#define MAX_GLIDE_BOUNCES 1024

/* A stretch of time; empty if it ends before it begins. */
typedef struct {
  double begin, end;
} Span;

/* When something that starts at 0 and moves at @velocity is between @low and @high. */
static Span
time_between (double low, double high, double velocity)
{
  if (velocity > 0)
    return (Span){ low / velocity, high / velocity };
  if (velocity < 0)
    return (Span){ high / velocity, low / velocity };
  return (Span){ 0, low <= 0 && high >= 0 ? INFINITY : -INFINITY };
}

/* A ball that is in a wall already turns at once if it is going deeper, and else flies free. */
static double
time_to_wall (const PongBall *ball, double radius)
{
  double wall = ball->vy < 0 ? radius : 1 - radius;

  return ball->vy == 0 ? INFINITY : pong_max ((wall - ball->y) / ball->vy, 0);
}

/* The distance in x between the centres of a ball and a paddle that touch. */
static double
touching_distance (const PongCourt *court, double radius)
{
  return court->paddle_width / 2 + radius / court->aspect;
}

/* How far in x the ball's centre has to go to the paddle's. Beyond that it is behind the paddle. */
static double
distance_to_paddle (const PongBall *ball, const PongPaddle paddles[PONG_N_SIDES])
{
  PongSide side = pong_ball_heading (ball);

  return (paddles[side].x - ball->x) * pong_side_direction (side);
}

/* A paddle is a box that reaches from its centre line to its face, grown by the ball's radius. So
 * it also meets a ball that comes in over its end, or that has grown into it. Only the paddle
 * ahead counts, which is why a returned ball cannot be hit twice. */
static double
time_to_paddle (const PongBall *ball, const PongCourt *court,
    const PongPaddle paddles[PONG_N_SIDES], double radius)
{
  double ahead = distance_to_paddle (ball, paddles);
  double below = paddles[pong_ball_heading (ball)].y - ball->y;
  double reach = court->paddle_height / 2 + radius;
  Span in_x = time_between (ahead - touching_distance (court, radius), ahead, fabs (ball->vx));
  Span in_y = time_between (below - reach, below + reach, ball->vy);
  double begin = pong_max (pong_max (in_x.begin, in_y.begin), 0);

  return ball->vx != 0 && begin <= pong_min (in_x.end, in_y.end) ? begin : INFINITY;
}

double
pong_ball_gap (const PongBall *ball, const PongCourt *court, const PongPaddle paddles[PONG_N_SIDES])
{
  return distance_to_paddle (ball, paddles) -
      touching_distance (court, pong_court_ball_radius (court));
}

PongContact
pong_ball_sweep (
    PongBall *ball, const PongCourt *court, const PongPaddle paddles[PONG_N_SIDES], double *seconds)
{
  double radius = pong_court_ball_radius (court);
  double to_wall = time_to_wall (ball, radius);
  double to_paddle = time_to_paddle (ball, court, paddles, radius);
  double flown = pong_min (pong_min (to_wall, to_paddle), *seconds);

  ball->x += ball->vx * flown;
  ball->y += ball->vy * flown;
  *seconds -= flown;

  if (flown == to_paddle)
    return PONG_CONTACT_PADDLE;
  if (flown != to_wall)
    return PONG_CONTACT_NONE;
  ball->vy = -ball->vy;
  return PONG_CONTACT_WALL;
}

void
pong_ball_glide (
    PongBall *ball, const PongCourt *court, const PongPaddle paddles[PONG_N_SIDES], double seconds)
{
  for (int i = 0; i < MAX_GLIDE_BOUNCES && seconds > 0; i++) {
    if (pong_ball_sweep (ball, court, paddles, &seconds) != PONG_CONTACT_WALL)
      return;
  }
}
