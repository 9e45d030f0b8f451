#include "scene/pong/glide.h"

#include <math.h>

#define MAX_GLIDE_SECONDS 0.25
#define MAX_EASE_SECONDS (1.0 / 30)

static int
sign (double number)
{
  return (number > 0) - (number < 0);
}

static void
follow_ball (PongGlide *glide, const PongWrite *write)
{
  if (!write->pushed) {
    glide->flight.active = FALSE;
    return;
  }

  PongFlight flight = { TRUE, pong_values_get_ball (write->after), write->time };

  if (!glide->flight.active || flight.time < glide->flight.time) {
    glide->before_turn.active = FALSE;
  } else if (sign (flight.ball.vx) != sign (glide->flight.ball.vx)) {
    glide->before_turn = glide->flight;
    glide->turned_at = flight.time;
  }
  glide->flight = flight;
}

static double
ease_at (const PongEase *ease, double target, double time)
{
  if (!ease->active || ease->seconds <= 0)
    return target;

  double progress = CLAMP ((time - ease->start) / ease->seconds, 0, 1);

  return ease->from + (target - ease->from) * progress;
}

static void
follow_paddle (PongEase *ease, guint param, const PongWrite *write)
{
  if (!write->pushed) {
    ease->active = FALSE;
    return;
  }

  double before = write->before[param];
  double gap = write->time - ease->start;
  /* A negative x is no place to ease from or to. */
  gboolean eases =
      ease->active && !write->first && gap >= 0 && before >= 0 && write->after->number[param] >= 0;
  /* An extra push, as for a bounce, must not rush an ease that is under way. */
  double unfinished = ease->from == before ? 0 : ease->seconds - gap;

  *ease = (PongEase){
    .active = TRUE,
    .from = ease_at (ease, before, write->time),
    .start = write->time,
    .seconds = eases ? MIN (MAX (gap, unfinished), MAX_EASE_SECONDS) : 0,
  };
}

static void
forget_bounces (PongGlide *glide)
{
  glide->bounced_at = glide->hit_at = -INFINITY;
}

static void
follow_bounce (PongGlide *glide, const PongWrite *write)
{
  gboolean was_pushed = glide->bounce_pushed;

  glide->bounce_pushed = write->pushed;
  if (!write->pushed)
    return;

  double value = write->after->number[PARAM_BOUNCE_TIME];

  if (!was_pushed || write->first || value < 0)
    forget_bounces (glide);
  if (write->first || value < 0 || value == write->before[PARAM_BOUNCE_TIME])
    return;

  glide->bounced_at = write->time - (write->timed ? MAX (write->t - value, 0) : 0);
  if (write->after->number[PARAM_BOUNCE_KIND] == PONG_BOUNCE_PADDLE)
    glide->hit_at = glide->bounced_at;
}

void
pong_glide_follow (PongGlide *glide, const PongWrite *write)
{
  if (write->new_clock) {
    *glide = (PongGlide){ .bounce_pushed = glide->bounce_pushed };
    forget_bounces (glide);
  }
  if (write->given & BALL_PARAMS)
    follow_ball (glide, write);
  for (guint i = 0; i < PONG_N_PADDLE_PARAMS; i++) {
    if (write->given & PONG_PARAM_BIT (PARAM_PADDLE_L_Y + i))
      follow_paddle (&glide->paddles[i], PARAM_PADDLE_L_Y + i, write);
  }
  if (write->given & PONG_PARAM_BIT (PARAM_BOUNCE_TIME))
    follow_bounce (glide, write);
}

static double
eased (const PongGlide *glide, const PongValues *values, guint param, double moment)
{
  return ease_at (&glide->paddles[param - PARAM_PADDLE_L_Y], values->number[param], moment);
}

void
pong_glide_get_paddles (const PongGlide *glide, const PongValues *values, const PongFrame *frame,
    PongPaddle paddles[PONG_N_SIDES])
{
  PongCourt court = pong_values_get_court (values, frame->aspect);

  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++) {
    double x = eased (glide, values, PARAM_PADDLE_L_X + side, frame->moment);

    paddles[side].x = x < 0 ? pong_court_paddle_x (&court, side) : x;
    paddles[side].y = eased (glide, values, PARAM_PADDLE_L_Y + side, frame->moment);
  }
}

static void
reverse (PongBall *ball)
{
  ball->vx = -ball->vx;
  ball->vy = -ball->vy;
}

PongBall
pong_glide_get_ball (const PongGlide *glide, const PongValues *values, const PongFrame *frame,
    const PongPaddle paddles[PONG_N_SIDES])
{
  const PongFlight *flight = &glide->flight;

  if (!flight->active)
    return pong_values_get_ball (values);
  /* A ball put to rest shows at once, together with the score that came with it. */
  if (glide->before_turn.active && frame->moment < glide->turned_at && flight->ball.vx != 0)
    flight = &glide->before_turn;

  PongCourt court = pong_values_get_court (values, frame->played_aspect);
  PongBall ball = flight->ball;
  double seconds = frame->moment - flight->time;

  /* A frame that comes late may be older than the newest push. */
  if (seconds < 0)
    reverse (&ball);
  pong_ball_glide (&ball, &court, paddles, MIN (fabs (seconds), MAX_GLIDE_SECONDS));
  if (seconds < 0)
    reverse (&ball);
  return ball;
}

static double
age (double now, double then)
{
  return then <= now ? now - then : INFINITY;
}

PongAges
pong_glide_get_ages (const PongGlide *glide, const PongValues *values, const PongFrame *frame)
{
  if (glide->bounce_pushed)
    return (PongAges){ age (frame->moment, glide->bounced_at), age (frame->moment, glide->hit_at) };

  double time = values->number[PARAM_BOUNCE_TIME];
  double bounce = time < 0 ? INFINITY : age (frame->stream_time, time);
  gboolean off_paddle = values->number[PARAM_BOUNCE_KIND] == PONG_BOUNCE_PADDLE;

  return (PongAges){ bounce, off_paddle ? bounce : INFINITY };
}
