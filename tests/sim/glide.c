#include <math.h>

#include "tests/sim/play.h"

static const PongPaddle centred[PONG_N_SIDES] = { { 0.05, 0.5 }, { 0.95, 0.5 } };

/* The ball's centre when it touches the left paddle on the default court. */
#define TOUCH_X (0.06 + 0.05 * 9 / 16)

static const struct {
  PongBall from;
  double seconds;
  PongBall to;
} glides[] = {
  /* in the open */
  { { 0.5, 0.5, 0.4, -0.2 }, 0.25, { 0.6, 0.45, 0.4, -0.2 } },
  { { 0.5, 0.5, 0.4, -0.2 }, 0, { 0.5, 0.5, 0.4, -0.2 } },
  /* off one wall, and off both */
  { { 0.5, 0.1, 0.4, -1 }, 0.25, { 0.6, 0.25, 0.4, 1 } },
  { { 0.5, 0.5, 0, 8 }, 0.25, { 0.5, 0.7, 0, 8 } },
  /* up to a paddle's face, and onto its end */
  { { 0.5, 0.5, -8, 0 }, 0.25, { TOUCH_X, 0.5, -8, 0 } },
  { { 0.5, 0.5, 8, 0 }, 0.25, { 1 - TOUCH_X, 0.5, 8, 0 } },
  { { 0.08, 0.26, -0.1, 1 }, 0.25, { 0.07, 0.36, -0.1, 1 } },
  /* past a paddle, on from behind one, and away from one */
  { { 0.2, 0.2, -1, 0 }, 0.25, { -0.05, 0.2, -1, 0 } },
  { { 0.04, 0.5, -1, 0 }, 0.25, { -0.21, 0.5, -1, 0 } },
  { { 0.06, 0.5, 1, 0 }, 0.25, { 0.31, 0.5, 1, 0 } },
  /* up and down over a paddle */
  { { 0.06, 0.5, 0, 1 }, 0.25, { 0.06, 0.75, 0, 1 } },
  /* beyond a wall: at rest, coming in, and going out */
  { { -1, 2, 0, 0 }, 0.25, { -1, 2, 0, 0 } },
  { { 0.5, -1, 0, 1 }, 0.25, { 0.5, -0.75, 0, 1 } },
  { { 0.5, -1, 0, -1 }, 0.25, { 0.5, -0.75, 0, 1 } },
};

static void
assert_same_ball (const PongBall *a, const PongBall *b)
{
  assert_quietly (fabs (a->x - b->x) < EPSILON && fabs (a->y - b->y) < EPSILON);
  assert_quietly (a->vx == b->vx && a->vy == b->vy);
}

START_TEST (glide_turns_at_walls_and_stops_at_paddles)
{
  PongBall ball = glides[_i].from;

  pong_ball_glide (&ball, &PONG_DEFAULT_COURT, centred, glides[_i].seconds);
  assert_same_ball (&ball, &glides[_i].to);
}
END_TEST

START_TEST (glide_stops_at_a_paddle_away_from_the_margin)
{
  PongBall ball = { 0.5, 0.5, -1, 0 };

  pong_ball_glide (&ball, &PONG_DEFAULT_COURT, (PongPaddle[]){ { 0.3, 0.5 }, { 0.95, 0.5 } }, 1);
  assert_near (ball.x, TOUCH_X + 0.25);
}
END_TEST

START_TEST (glide_with_the_velocity_negated_retraces_a_bounce)
{
  PongBall ball = { 0.5, 0.052, 1, -1 };

  pong_ball_glide (&ball, &PONG_DEFAULT_COURT, centred, 0.005);
  ball = (PongBall){ ball.x, ball.y, -ball.vx, -ball.vy };
  pong_ball_glide (&ball, &PONG_DEFAULT_COURT, centred, 0.005);
  assert_same_ball (&ball, &(PongBall){ 0.5, 0.052, -1, 1 });
}
END_TEST

START_TEST (glide_ends_however_long_it_is_asked_to_be)
{
  PongBall ball = { 0.5, 0.5, 0, 8 };

  pong_ball_glide (&ball, &PONG_DEFAULT_COURT, centred, 1e300);
  ck_assert_double_le (fabs (ball.y - 0.5), 0.45 + EPSILON);
}
END_TEST

/* Half the time one of the values at which arithmetic goes wrong. */
static double
awkward_between (PongRandom *random, double low, double high)
{
  const double edges[] = { low, high, 0, -0.0, 5e-324, -1e-300 };
  uint32_t pick = pong_random_next (random) % (2 * G_N_ELEMENTS (edges));

  return pick < G_N_ELEMENTS (edges) ? edges[pick] : pong_random_between (random, low, high);
}

static void
check_random_glide (PongRandom *random)
{
  PongCourt court = random_court (random);
  PongPaddle paddles[PONG_N_SIDES];
  PongBall from, whole, halves;

  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++)
    paddles[side] =
        (PongPaddle){ pong_court_paddle_x (&court, side), awkward_between (random, 0, 1) };
  from.x = awkward_between (random, -1, 2);
  from.y = awkward_between (random, -1, 2);
  from.vx = awkward_between (random, -8, 8);
  from.vy = awkward_between (random, -8, 8);

  whole = halves = from;
  pong_ball_glide (&whole, &court, paddles, 0.25);
  pong_ball_glide (&halves, &court, paddles, 0.125);
  pong_ball_glide (&halves, &court, paddles, 0.125);

  assert_same_ball (&whole, &halves);
  assert_quietly (whole.vx == from.vx && fabs (whole.vy) == fabs (from.vy));
  assert_quietly (fabs (whole.x - from.x) <= fabs (from.vx) * 0.25 + EPSILON);
  assert_quietly (fabs (whole.y - from.y) <= fabs (from.vy) * 0.25 + EPSILON);
  assert_quietly (fabs (whole.y - pong_court_clamp_ball (&court, whole.y)) <=
      fabs (from.y - pong_court_clamp_ball (&court, from.y)) + EPSILON);
}

START_TEST (any_pushed_ball_glides_without_a_jump)
{
  PongRandom random = { 1 };

  for (int i = 0; i < 500000; i++)
    check_random_glide (&random);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, glide_turns_at_walls_and_stops_at_paddles, glides);
  ADD_TEST (suite, glide_stops_at_a_paddle_away_from_the_margin);
  ADD_TEST (suite, glide_with_the_velocity_negated_retraces_a_bounce);
  ADD_TEST (suite, glide_ends_however_long_it_is_asked_to_be);
  ADD_TEST (suite, any_pushed_ball_glides_without_a_jump);
}
