#include <math.h>

#include "sim/predict.h"
#include "tests/sim/play.h"

START_TEST (random_numbers_are_mulberry32)
{
  PongRandom random = { 7 };

  ck_assert_uint_eq (pong_random_next (&random), 50271532);
  ck_assert_uint_eq (pong_random_next (&random), 266108690);
  assert_near (pong_random_between (&random, -1, 1), 4195786334 / 2147483648.0 - 1);
}
END_TEST

static const struct {
  PongBall ball;
  int bounces;
  PongPrediction expected;
} predictions[] = {
  { { 0.45, 0.5, 1, 0.2 }, 8, { 0.6, 0 } },
  { { 0.45, 0.5, 1, 3 }, 0, { 2, 0 } },
  { { 0.45, 0.5, 1, 3 }, 1, { -0.1, 1 } },
  { { 0.45, 0.5, 1, 3 }, 8, { 0.2, 2 } },
  { { 0.45, 0.3, -1, 3 }, 8, { 0.3, 0 } },
  { { 0.45, 0.3, 0, 3 }, 8, { 0.3, 0 } },
  { { 0.97, 0.3, 1, 3 }, 8, { 0.3, 0 } },
};

START_TEST (prediction_reflects_only_as_often_as_foreseen)
{
  PongPrediction prediction =
      pong_predict (&predictions[_i].ball, &PONG_DEFAULT_COURT, 0.95, predictions[_i].bounces);

  assert_near (prediction.y, predictions[_i].expected.y);
  ck_assert_int_eq (prediction.bounces, predictions[_i].expected.bounces);
}
END_TEST

static const struct {
  const char *name;
  int lag_steps;
  double steep_ball_y, noise, speed;
} levels[PONG_AI_N_LEVELS] = {
  [PONG_AI_EASY] = { "easy", 72, 2, 0.15, 0.6 },
  [PONG_AI_MEDIUM] = { "medium", 36, -0.1, 0.05, 1 },
  [PONG_AI_HARD] = { "hard", 12, 0.2, 0.01, 1.5 },
};

/* Shows @ai the same moment until it has reacted to it. */
static PongIntent
stare (PongAi *ai, const PongMatch *match)
{
  for (int i = 0; i < levels[ai->level].lag_steps; i++)
    pong_ai_step (ai, match);
  return pong_ai_step (ai, match);
}

START_TEST (level_has_its_name_foresight_and_speed)
{
  PongMatch match = rally_with (PONG_DEFAULT_COURT, (PongBall){ 0.45, 0.5, 1, 3 });
  PongIntent intent;
  PongAi ai;

  match.bounces = 5; /* before it joined, so they bring no noise */
  pong_ai_init (&ai, _i, PONG_RIGHT, 0);
  intent = stare (&ai, &match);
  ck_assert_str_eq (pong_ai_level_name (_i), levels[_i].name);
  assert_near (intent.target_y, levels[_i].steep_ball_y);
  assert_near (intent.speed, levels[_i].speed);
}
END_TEST

START_TEST (player_aims_from_the_ball_as_it_was_a_lag_ago)
{
  PongMatch match = started_match (PONG_DEFAULT_COURT, 0);
  PongAi ai;

  pong_ai_init (&ai, _i, PONG_LEFT, 0);
  for (int step = 0; step < 3 * PONG_AI_MEMORY; step++) {
    PongIntent intent;

    match.ball.y = step * 0.001;
    intent = pong_ai_step (&ai, &match);
    if (step < levels[_i].lag_steps)
      ck_assert_double_eq (intent.speed, 0);
    else
      assert_near (intent.target_y, (step - levels[_i].lag_steps) * 0.001);
  }
}
END_TEST

START_TEST (noise_is_drawn_only_when_a_bounce_is_seen)
{
  PongMatch match = started_match (PONG_DEFAULT_COURT, 0);
  double noise = 0, lowest = 0, highest = 0;
  PongAi ai;

  pong_ai_init (&ai, _i, PONG_LEFT, 0);
  stare (&ai, &match);
  for (int bounce = 0; bounce < 500; bounce++) {
    match.bounces++;
    for (int i = 0; i < levels[_i].lag_steps; i++)
      assert_quietly (pong_ai_step (&ai, &match).target_y - 0.5 == noise);
    noise = pong_ai_step (&ai, &match).target_y - 0.5;
    lowest = fmin (lowest, noise / levels[_i].noise);
    highest = fmax (highest, noise / levels[_i].noise);
  }
  ck_assert (lowest >= -1 && lowest < -0.95);
  ck_assert (highest <= 1 && highest > 0.95);
}
END_TEST

START_TEST (sides_given_one_seed_make_different_mistakes)
{
  const PongComputerKind easy = { .level = PONG_AI_EASY };
  Duel duel;

  duel_start (&duel, easy, easy, PONG_DEFAULT_COURT, 0);
  duel_finish (&duel, 8 * 60);
  ck_assert_double_ne (duel.players[PONG_LEFT].ai.noise, duel.players[PONG_RIGHT].ai.noise);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, random_numbers_are_mulberry32);
  ADD_TABLE_TEST (suite, prediction_reflects_only_as_often_as_foreseen, predictions);
  ADD_TABLE_TEST (suite, level_has_its_name_foresight_and_speed, levels);
  ADD_TABLE_TEST (suite, player_aims_from_the_ball_as_it_was_a_lag_ago, levels);
  ADD_TABLE_TEST (suite, noise_is_drawn_only_when_a_bounce_is_seen, levels);
  ADD_TEST (suite, sides_given_one_seed_make_different_mistakes);
}
