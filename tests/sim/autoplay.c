#include "sim/autoplay.h"

#include <math.h>

#include "tests/sim/play.h"

#define THIRTY_DAYS (30 * 24 * 3600.0)
/* Keeps later moments off the turns, where rounding decides which way the ball is going. */
#define ODD_INTERVAL (G_PI / 200)

static const PongAutoplay plays[] = {
  { { 0.5, 0.5 }, { 0.9 * 0.35, 0.55 * 0.35 }, 0.85 },
  { { 0.2, 0.9 }, { -0.7, -4 }, 0 },
  { { 0, 1 }, { -1, 1 }, 1 },
  { { 1, 0.3 }, { 4, 0 }, 0.5 },
  { { 0.25, 1 }, { 0, 0 }, 0.5 },
};

static const double start_times[] = { 0, THIRTY_DAYS };

static double
triangle (double phase)
{
  return fabs (remainder (phase, 2));
}

static double
expected_x (const PongAutoplay *play, const PongCourt *court, double time)
{
  double inset = court->paddle_margin + court->paddle_width / 2 +
      pong_court_ball_radius (court) / court->aspect;

  return inset + (1 - 2 * inset) * triangle (play->start[0] + play->rate[0] * time);
}

static double
expected_y (const PongAutoplay *play, const PongCourt *court, double time)
{
  double radius = pong_court_ball_radius (court);

  return radius + (1 - 2 * radius) * triangle (play->start[1] + play->rate[1] * time);
}

typedef void (*MomentCheck) (const PongAutoplay *play, const PongCourt *court, double time);

static void
check_moments (const PongAutoplay *play, MomentCheck check)
{
  PongRandom random = { 5 };

  for (size_t i = 0; i < G_N_ELEMENTS (start_times); i++) {
    for (int frame = 0; frame < 600; frame++) {
      PongCourt court = random_court (&random);

      check (play, &court, start_times[i] + frame * ODD_INTERVAL);
    }
  }
}

static void
check_places (const PongAutoplay *play, const PongCourt *court, double time)
{
  PongAutoplayState state = pong_autoplay_at (play, court, time);
  const double sway[] = { sin (0.83 * time), sin (1.07 * time + 1.7) };
  double half = court->paddle_height / 2;

  assert_near (state.ball.x, expected_x (play, court, time));
  assert_near (state.ball.y, expected_y (play, court, time));
  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++) {
    double y = state.ball.y + 0.35 * (1 - play->skill) * sway[side];

    assert_near (state.paddle_y[side], CLAMP (y, half, 1 - half));
  }
}

START_TEST (ball_follows_triangle_waves_and_paddles_sway_around_it)
{
  check_moments (&plays[_i], check_places);
}
END_TEST

static void
check_velocity (const PongAutoplay *play, const PongCourt *court, double time)
{
  const double moment = 1e-5;
  PongBall ball = pong_autoplay_at (play, court, time).ball;

  ck_assert_double_eq_tol (
      ball.vx, (expected_x (play, court, time + moment) - ball.x) / moment, 0.01);
  ck_assert_double_eq_tol (
      ball.vy, (expected_y (play, court, time + moment) - ball.y) / moment, 0.01);
}

START_TEST (velocity_leads_to_the_next_place) { check_moments (&plays[_i], check_velocity); }
END_TEST

static void
check_bounces (const PongAutoplay *play, const PongCourt *court, double time)
{
  PongAutoplayState state = pong_autoplay_at (play, court, time);

  for (PongAxis axis = PONG_AXIS_X; axis < PONG_N_AXES; axis++) {
    const PongAutoplayBounce *bounce = &state.bounces[axis];
    double then = time - bounce->age;

    if (play->rate[axis] == 0) {
      ck_assert (bounce->age == INFINITY && isfinite (bounce->x) && isfinite (bounce->y));
      continue;
    }
    ck_assert (bounce->age >= 0 && bounce->age * fabs (play->rate[axis]) < 1);
    ck_assert_double_eq_tol (remainder (play->start[axis] + play->rate[axis] * then, 1), 0, 1e-8);
    assert_near (bounce->x, expected_x (play, court, then));
    assert_near (bounce->y, expected_y (play, court, then));
  }
}

START_TEST (bounce_is_the_latest_turn_on_its_axis) { check_moments (&plays[_i], check_bounces); }
END_TEST

START_TEST (motion_thirty_days_in_is_as_even_as_at_the_start)
{
  const PongCourt court = PONG_DEFAULT_COURT;
  double stride = 0.9 * plays[0].rate[PONG_AXIS_Y] / 60;

  for (int frame = 0; frame < 60; frame++) {
    double y = pong_autoplay_at (&plays[0], &court, THIRTY_DAYS + frame / 60.0).ball.y;

    assert_near (y, 0.5 + frame * stride);
  }
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, ball_follows_triangle_waves_and_paddles_sway_around_it, plays);
  ADD_TABLE_TEST (suite, velocity_leads_to_the_next_place, plays);
  ADD_TABLE_TEST (suite, bounce_is_the_latest_turn_on_its_axis, plays);
  ADD_TEST (suite, motion_thirty_days_in_is_as_even_as_at_the_start);
}
