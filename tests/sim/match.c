/* Phases, serves, scores and paddles. */
#include <math.h>

#include "tests/sim/play.h"

static void
assert_ball_rests (const PongMatch *match)
{
  assert_quietly (match->ball.x == 0.5 && match->ball.y == 0.5 && speed_of (&match->ball) == 0);
}

static void
assert_ball_rests_for (PongMatch *match, PongPhase phase, int steps)
{
  for (int i = 1; i <= steps; i++) {
    assert_quietly (match->phase == phase);
    assert_ball_rests (match);
    assert_quietly (step_still (match) == (i == steps ? PONG_EVENT_PHASE : 0));
  }
}

static void
assert_served (const PongMatch *match, PongSide toward, double angle)
{
  ck_assert_int_eq (match->phase, PONG_PHASE_PLAYING);
  ck_assert_int_eq (match->rally_hits, 0);
  ck_assert (match->ball.x == 0.5 && match->ball.y == 0.5);
  assert_near (match->ball.vx, pong_side_direction (toward) * 0.7 * cos (angle));
  assert_near (match->ball.vy, 0.7 * sin (angle));
}

START_TEST (match_is_idle_until_started)
{
  PongMatch match;

  pong_match_init (&match, &(PongRules){ .first_to = 7 }, &PONG_DEFAULT_COURT, 0);
  for (int i = 0; i < 10 * PONG_STEPS_PER_SECOND; i++)
    assert_quietly (step_still (&match) == 0);
  ck_assert_int_eq (match.phase, PONG_PHASE_IDLE);
  ck_assert_double_eq (pong_match_time (&match), 10);
  ck_assert_double_eq (pong_match_countdown (&match), 0);
  ck_assert_double_lt (match.last_bounce.time, 0);
  assert_ball_rests (&match);
}
END_TEST

START_TEST (right_serves_first_after_a_second_and_a_half)
{
  PongMatch match = started_match (PONG_DEFAULT_COURT, 0);

  ck_assert_double_eq (pong_match_countdown (&match), 1.5);
  assert_ball_rests_for (&match, PONG_PHASE_COUNTDOWN, 360);
  ck_assert_double_eq (pong_match_countdown (&match), 0);
  assert_served (&match, PONG_LEFT, 0.2);
}
END_TEST

START_TEST (loser_serves_after_a_pause_at_alternating_angles)
{
  static const PongSide scorers[] = { PONG_LEFT, PONG_LEFT, PONG_RIGHT, PONG_RIGHT, PONG_LEFT };
  PongMatch match = started_match (PONG_DEFAULT_COURT, 0);

  for (size_t i = 0; i < G_N_ELEMENTS (scorers); i++) {
    ck_assert_uint_eq (score_for (&match, scorers[i]), PONG_EVENT_POINT | PONG_EVENT_PHASE);
    assert_ball_rests_for (&match, PONG_PHASE_POINT, 192);
    assert_ball_rests_for (&match, PONG_PHASE_COUNTDOWN, 360);
    assert_served (&match, scorers[i], i % 2 == 0 ? -0.2 : 0.2);
  }
  ck_assert_int_eq (match.scores[PONG_LEFT], 3);
  ck_assert_int_eq (match.scores[PONG_RIGHT], 2);
}
END_TEST

static const struct {
  int asked, points;
} lengths[] = { { 1, 1 }, { 7, 7 }, { 99, 99 }, { 0, 1 }, { -3, 1 }, { 100, 99 } };

START_TEST (first_to_the_set_score_wins)
{
  PongSide winner = _i % 2 ? PONG_LEFT : PONG_RIGHT;
  PongMatch match;

  pong_match_init (&match, &(PongRules){ .first_to = lengths[_i].asked }, &PONG_DEFAULT_COURT, 0);
  pong_match_start (&match);
  for (int i = 1; i < lengths[_i].points; i++) {
    score_for (&match, winner);
    score_for (&match, pong_side_opposite (winner));
  }
  ck_assert_uint_eq (score_for (&match, winner), PONG_EVENT_POINT | PONG_EVENT_PHASE);
  for (int i = 0; i < 10 * PONG_STEPS_PER_SECOND; i++)
    assert_quietly (step_still (&match) == 0);
  ck_assert_int_eq (match.phase, PONG_PHASE_OVER);
  ck_assert_int_eq (match.winner, winner);
  ck_assert_int_eq (match.scores[winner], lengths[_i].points);
  assert_ball_rests (&match);
}
END_TEST

START_TEST (rematch_starts_afresh_but_the_clock_runs_on)
{
  PongMatch match = started_match (PONG_DEFAULT_COURT, 0);
  double time;

  step_until (&match, PONG_EVENT_HIT);
  score_for (&match, PONG_RIGHT);
  time = pong_match_time (&match);
  pong_match_start (&match);

  ck_assert_int_eq (match.scores[PONG_RIGHT], 0);
  ck_assert_double_lt (match.last_bounce.time, 0);
  ck_assert_double_eq (pong_match_time (&match), time);
  assert_ball_rests_for (&match, PONG_PHASE_COUNTDOWN, 360);
  assert_served (&match, PONG_LEFT, 0.2);
}
END_TEST

START_TEST (reset_stops_a_rally)
{
  PongMatch match = started_match (PONG_DEFAULT_COURT, 0);

  step_until (&match, PONG_EVENT_HIT);
  pong_match_reset (&match);
  ck_assert_int_eq (match.phase, PONG_PHASE_IDLE);
  assert_ball_rests (&match);
}
END_TEST

static double
left_paddle_after (PongIntent intent, int steps)
{
  PongMatch match = started_match (PONG_DEFAULT_COURT, 0);

  for (int i = 0; i < steps; i++)
    pong_match_step (&match, (PongIntent[]){ intent, { 0 } });
  ck_assert_double_eq (match.paddles[PONG_RIGHT].y, 0.5);
  return match.paddles[PONG_LEFT].y;
}

START_TEST (paddle_goes_to_its_target_at_a_limited_speed)
{
  assert_near (left_paddle_after (pong_intent_target (0.8), 24), 0.75);
  ck_assert_double_eq (left_paddle_after (pong_intent_target (0.8), 48), 0.8);
  assert_near (left_paddle_after ((PongIntent){ .target_y = 0, .speed = 1000 }, 24), 0.25);
}
END_TEST

START_TEST (paddle_follows_a_direction)
{
  assert_near (left_paddle_after (pong_intent_direction (-1), 24), 0.35);
  assert_near (left_paddle_after (pong_intent_direction (0.5), 24), 0.575);
  assert_near (left_paddle_after (pong_intent_direction (9), 24), 0.65);
  ck_assert_double_eq (left_paddle_after (pong_intent_direction (0), 24), 0.5);
}
END_TEST

START_TEST (paddle_stays_on_screen_whatever_it_is_told)
{
  assert_near (left_paddle_after (pong_intent_target (-5), 240), 0.09);
  assert_near (left_paddle_after (pong_intent_target (INFINITY), 240), 0.91);
  assert_near (left_paddle_after (pong_intent_target (NAN), 240), 0.09);
  assert_near (left_paddle_after (pong_intent_direction (NAN), 240), 0.5);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, match_is_idle_until_started);
  ADD_TEST (suite, right_serves_first_after_a_second_and_a_half);
  ADD_TEST (suite, loser_serves_after_a_pause_at_alternating_angles);
  ADD_TABLE_TEST (suite, first_to_the_set_score_wins, lengths);
  ADD_TEST (suite, rematch_starts_afresh_but_the_clock_runs_on);
  ADD_TEST (suite, reset_stops_a_rally);
  ADD_TEST (suite, paddle_goes_to_its_target_at_a_limited_speed);
  ADD_TEST (suite, paddle_follows_a_direction);
  ADD_TEST (suite, paddle_stays_on_screen_whatever_it_is_told);
}
