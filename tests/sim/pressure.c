#include <math.h>

#include "sim/stroke.h"
#include "tests/sim/play.h"

static const PongCourt extreme_courts[] = {
  { 16.0 / 9, 0.2, 0.08, 0.5, 0.2 },
  { 9.0 / 16, 0.2, 0.08, 0.5, 0.2 },
  { 9.0 / 16, 0.2, 0.08, 0.5, 0 },
  { 32.0 / 9, 0.2, 0.005, 0.5, 0 },
  { 9.0 / 16, 0.05, 0.02, 0.18, 0.04 },
  { 16.0 / 9, 0.005, 0.005, 0.05, 0 },
};

static const PongComputerKind hard = { .level = PONG_AI_HARD };

/* Without pressure it goes to and fro between still paddles for ever. */
static const PongBall level_ball = { 0.5, 0.5, 0.7, 0 };

START_TEST (first_eight_seconds_of_a_rally_are_as_without_pressure)
{
  Duel pressed, endless;

  duel_start (&pressed, hard, hard, PONG_DEFAULT_COURT, 0);
  endless = pressed;
  endless.match.rules.endless = true;
  while (pong_match_phase_time (&pressed.match) < 8) {
    assert_quietly (duel_step (&pressed) == duel_step (&endless));
    assert_quietly (pressed.match.ball.x == endless.match.ball.x);
    assert_quietly (pressed.match.ball.y == endless.match.ball.y);
  }
  while (!(duel_step (&pressed) & PONG_EVENT_HIT))
    duel_step (&endless);
  duel_step (&endless);
  ck_assert_double_gt (speed_of (&pressed.match.ball), speed_of (&endless.match.ball));
}
END_TEST

START_TEST (endless_rally_stays_level_and_at_the_usual_top_speed)
{
  PongMatch match = rally_with (PONG_DEFAULT_COURT, level_ball);

  match.rules.endless = true;
  for (int i = 0; i < 1000; i++)
    step_until (&match, PONG_EVENT_HIT);
  ck_assert_int_eq (match.rally_hits, 1000);
  assert_near (fabs (match.ball.vx), 1.6);
  assert_near (match.paddles[PONG_LEFT].y, 0.5);
}
END_TEST

START_TEST (hot_return_is_steep_and_goes_the_way_it_was_aimed)
{
  PongRandom random = { 3 };

  for (int i = 0; i < 1000; i++) {
    double aim = i % 2 ? 0.001 : -0.001;
    PongBall ball = { 0.1, 0.5, -2, 0 };
    double angle;

    pong_stroke_return (&ball, aim, 1, &random);
    angle = atan2 (ball.vy, ball.vx) * copysign (1, aim);
    assert_quietly (angle >= 0.14 * G_PI && angle <= 0.35 * G_PI);
    assert_near (speed_of (&ball), 2.4);
  }
}
END_TEST

START_TEST (both_paddles_sink_alike_until_the_rally_ends)
{
  const PongIntent up[] = { pong_intent_target (0), pong_intent_target (0) };
  PongMatch match = rally_with (PONG_DEFAULT_COURT, (PongBall){ 0.5, 0.5, 0, 0 });

  while (pong_match_phase_time (&match) < 24) {
    pong_match_step (&match, up);
    assert_quietly (match.paddles[PONG_LEFT].y == match.paddles[PONG_RIGHT].y);
    if (pong_match_phase_time (&match) == 20)
      assert_near (match.paddles[PONG_LEFT].y, 0.09);
  }
  assert_near (match.paddles[PONG_LEFT].y, 0.91);

  score_for (&match, PONG_LEFT);
  pong_match_step (&match, up);
  assert_near (match.paddles[PONG_LEFT].y, 0.91 - PONG_MAX_PADDLE_SPEED * PONG_STEP_SECONDS);
}
END_TEST

START_TEST (pressure_favours_neither_side)
{
  PongMatch unmissable = rally_with (extreme_courts[0], level_ball);
  int left_points = 0;

  for (uint32_t seed = 0; seed < 1000; seed++) {
    PongMatch match = unmissable;

    match.random.state = seed;
    step_until (&match, PONG_EVENT_POINT);
    left_points += match.scores[PONG_LEFT];
  }
  ck_assert_int_ge (left_points, 450);
  ck_assert_int_le (left_points, 550);
}
END_TEST

START_TEST (rally_between_players_without_lag_ends_within_the_speed_limit)
{
  PongRandom random = { 4 };
  double fastest = 0;

  for (int i = 0; i < 500; i++) {
    PongMatch match = rally_with (random_court (&random), level_ball);

    match.random.state = i;
    while (match.phase == PONG_PHASE_PLAYING) {
      PongIntent chase = pong_intent_target (match.ball.y);

      pong_match_step (&match, (PongIntent[]){ chase, chase });
      fastest = fmax (fastest, speed_of (&match.ball));
      assert_quietly (pong_match_phase_time (&match) < 60);
    }
  }
  assert_near (fastest, PONG_MAX_BALL_SPEED);
}
END_TEST

static void
assert_matches_end (PongComputerKind player, PongCourt court)
{
  for (uint32_t seed = 5000; seed < 5050; seed++) {
    Duel duel;

    duel_start (&duel, player, player, court, seed);
    duel_finish (&duel, 8 * 60);
  }
}

START_TEST (match_between_hard_players_ends_on_an_extreme_court)
{
  assert_matches_end (hard, extreme_courts[_i]);
}
END_TEST

START_TEST (match_between_top_bots_ends_on_an_extreme_court)
{
  assert_matches_end (computer_named ("ace", 0), extreme_courts[_i]);
}
END_TEST

START_TEST (match_with_nobody_playing_ends_on_an_extreme_court)
{
  for (uint32_t seed = 5000; seed < 5050; seed++) {
    PongMatch match = started_match (extreme_courts[_i], seed);

    while (match.phase != PONG_PHASE_OVER)
      step_until (&match, PONG_EVENT_POINT);
    ck_assert_double_lt (pong_match_time (&match), 8 * 60);
  }
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, first_eight_seconds_of_a_rally_are_as_without_pressure);
  ADD_TEST (suite, endless_rally_stays_level_and_at_the_usual_top_speed);
  ADD_TEST (suite, hot_return_is_steep_and_goes_the_way_it_was_aimed);
  ADD_TEST (suite, both_paddles_sink_alike_until_the_rally_ends);
  ADD_TEST (suite, pressure_favours_neither_side);
  ADD_TEST (suite, rally_between_players_without_lag_ends_within_the_speed_limit);
  ADD_TABLE_TEST (suite, match_between_hard_players_ends_on_an_extreme_court, extreme_courts);
  ADD_TABLE_TEST (suite, match_between_top_bots_ends_on_an_extreme_court, extreme_courts);
  ADD_TABLE_TEST (suite, match_with_nobody_playing_ends_on_an_extreme_court, extreme_courts);
}
