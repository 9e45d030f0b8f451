#include <math.h>

#include "tests/sim/play.h"

#define SHOTS 2000
#define LOOK_STEPS 36

static const PongPersonality flawless = { { 1, 1, 0, 0, 1 } };

/* Shots at the right paddle that all arrive at y = 0.5. */
#define CONTACT_X (0.94 - 0.05 / PONG_DEFAULT_ASPECT)
static const PongBall near_shot = { CONTACT_X - 0.1, 0.5, 1, 0 };
static const PongBall far_shot = { CONTACT_X - 0.8, 0.5, 1, 0 };
static const PongBall far_shot_off_both_walls = { CONTACT_X - 0.8, 0.5, 1, 1.8 / 0.8 };

/* A bot on the right that is flawless but for @trait. */
static PongBot
bot_but_for (PongTrait trait, double value, uint32_t seed)
{
  PongPersonality personality = flawless;
  PongBot bot;

  personality.traits[trait] = value;
  pong_bot_init (&bot, &personality, PONG_RIGHT, seed);
  return bot;
}

static unsigned
step_bot (PongBot *bot, PongMatch *match)
{
  return pong_match_step (match, (PongIntent[]){ { 0 }, pong_bot_step (bot, match) });
}

/* How far from a shot that arrives at y = 0.5 @bot expects it. */
static double
misjudgement (const PongBot *bot)
{
  return fabs (bot->target_y + bot->placement - 0.5);
}

static double
mean_misjudgement (PongTrait trait, double value, PongBall shot)
{
  PongMatch match = rally_with (PONG_DEFAULT_COURT, shot);
  double total = 0;

  for (uint32_t seed = 0; seed < SHOTS; seed++) {
    PongBot bot = bot_but_for (trait, value, seed);

    pong_bot_step (&bot, &match);
    total += misjudgement (&bot);
  }
  return total / SHOTS;
}

static const struct {
  double aggression, top_speed;
} speeds[] = { { 0.7, 1 }, { 0.85, 1.6 }, { 1, 2.2 }, { 9, 2.2 }, { NAN, 1 } };

START_TEST (aggression_sets_the_top_speed_within_its_range)
{
  PongMatch match = rally_with (PONG_DEFAULT_COURT, (PongBall){ 0.1, 0.9, 0.1, 0 });
  PongBot bot = bot_but_for (PONG_TRAIT_AGGRESSION, speeds[_i].aggression, 0);
  double longest_stride = 0;

  match.paddles[PONG_RIGHT].y = 0.1;
  for (int i = 0; i < PONG_STEPS_PER_SECOND; i++) {
    double from = match.paddles[PONG_RIGHT].y;

    step_bot (&bot, &match);
    longest_stride = fmax (longest_stride, match.paddles[PONG_RIGHT].y - from);
  }
  assert_near (longest_stride * PONG_STEPS_PER_SECOND, speeds[_i].top_speed);
}
END_TEST

START_TEST (anticipation_sharpens_prediction)
{
  double dull = mean_misjudgement (PONG_TRAIT_ANTICIPATION, 0.5, far_shot);
  double middling = mean_misjudgement (PONG_TRAIT_ANTICIPATION, 0.75, far_shot);

  ck_assert_double_gt (dull, 1.5 * middling);
  ck_assert_double_gt (middling, 5 * mean_misjudgement (PONG_TRAIT_ANTICIPATION, 1, far_shot));
}
END_TEST

START_TEST (prediction_worsens_with_distance_and_bounces_to_come)
{
  double near = mean_misjudgement (PONG_TRAIT_ANTICIPATION, 0.75, near_shot);
  double far = mean_misjudgement (PONG_TRAIT_ANTICIPATION, 0.75, far_shot);
  double bouncing = mean_misjudgement (PONG_TRAIT_ANTICIPATION, 0.75, far_shot_off_both_walls);

  assert_near (far / near, 1.8 / 1.1);
  assert_near (bouncing / near, 2.8 / 1.1);
}
END_TEST

START_TEST (confidence_sharpens_prediction)
{
  assert_near (mean_misjudgement (PONG_TRAIT_CONFIDENCE, 0.8, far_shot),
      1.4 * mean_misjudgement (PONG_TRAIT_CONFIDENCE, 1, far_shot));
}
END_TEST

static const double chances[] = { 0, 0.02, 0.1, 0.5, 1 };

static void
assert_share (int count, double chance)
{
  double deviation = sqrt (SHOTS * chance * (1 - chance));

  ck_assert_double_eq_tol (count, SHOTS * chance, 3 * deviation + EPSILON);
}

START_TEST (error_rate_is_the_chance_of_a_blunder_that_lasts_one_look)
{
  PongMatch match = rally_with (PONG_DEFAULT_COURT, far_shot);
  int blunders = 0;

  for (uint32_t seed = 0; seed < SHOTS; seed++) {
    PongBot bot = bot_but_for (PONG_TRAIT_ERROR_RATE, chances[_i], seed);

    pong_bot_step (&bot, &match);
    if (misjudgement (&bot) < 0.2)
      continue;
    blunders++;
    for (int i = 0; i < LOOK_STEPS; i++)
      pong_bot_step (&bot, &match);
    assert_quietly (misjudgement (&bot) < 0.01);
  }
  assert_share (blunders, chances[_i]);
}
END_TEST

START_TEST (hesitation_is_the_chance_of_starting_a_tenth_of_a_second_late)
{
  PongMatch match = rally_with (PONG_DEFAULT_COURT, (PongBall){ 0.1, 0.8, 1, 0 });
  int late_starts = 0;

  for (uint32_t seed = 0; seed < SHOTS; seed++) {
    PongBot bot = bot_but_for (PONG_TRAIT_HESITATION, chances[_i], seed);
    int waited = 0;

    while (pong_bot_step (&bot, &match).speed == 0)
      assert_quietly (++waited <= PONG_STEPS_PER_SECOND / 10);
    assert_quietly (waited == 0 || waited == PONG_STEPS_PER_SECOND / 10);
    late_starts += waited > 0;
  }
  assert_share (late_starts, chances[_i]);
}
END_TEST

static const struct {
  PongBall ball;
  double before, after;
} moods[] = {
  /* its own hit */
  { { 0.8, 0.5, 1, 0 }, 0.9, 0.905 },
  { { 0.8, 0.5, 1, 0 }, 1, 1 },
  /* its own miss */
  { { 0.99, 0.5, 1, 0 }, 0.9, 0.82 },
  { { 0.99, 0.5, 1, 0 }, 0.82, 0.8 },
  /* the other side's hit and miss */
  { { 0.2, 0.5, -1, 0 }, 0.9, 0.9 },
  { { 0.01, 0.5, -1, 0 }, 0.9, 0.9 },
};

START_TEST (confidence_rises_with_a_hit_and_drops_with_a_lost_point)
{
  PongMatch match = rally_with (PONG_DEFAULT_COURT, moods[_i].ball);
  PongBot bot = bot_but_for (PONG_TRAIT_CONFIDENCE, moods[_i].before, 0);

  match.scores[PONG_LEFT] = match.rally_hits = 3; /* before it joined, so they do not count */
  for (int i = 0; i < PONG_STEPS_PER_SECOND / 2; i++)
    step_bot (&bot, &match);
  assert_near (bot.personality.traits[PONG_TRAIT_CONFIDENCE], moods[_i].after);
}
END_TEST

START_TEST (paddle_keeps_most_of_its_momentum_over_a_sixtieth_of_a_second)
{
  PongMatch match = started_match (PONG_DEFAULT_COURT, 0);
  PongBot bot = bot_but_for (PONG_TRAIT_AGGRESSION, 1, 0);

  /* The match stands still with the paddle at the centre, so nothing pulls. */
  bot.velocity = 1;
  for (int i = 0; i < PONG_STEPS_PER_SECOND / 60; i++)
    pong_bot_step (&bot, &match);
  assert_near (bot.velocity, 0.85);
}
END_TEST

START_TEST (paddle_overshoots_and_settles_on_the_centre_side_of_its_target)
{
  PongMatch match = rally_with (PONG_DEFAULT_COURT, (PongBall){ 0.1, 0.75, 0.001, 0 });
  PongBot bot = bot_but_for (PONG_TRAIT_AGGRESSION, 1, 0);
  const PongPaddle *paddle = &match.paddles[PONG_RIGHT];
  double furthest = 0;

  for (int i = 0; i < 3 * PONG_STEPS_PER_SECOND; i++) {
    step_bot (&bot, &match);
    furthest = fmax (furthest, paddle->y);
  }
  ck_assert_double_gt (furthest, bot.target_y + 0.02);
  ck_assert_double_eq_tol ((paddle->y - 0.5) / (bot.target_y - 0.5), 0.965, 0.005);

  match.ball.vx = -match.ball.vx;
  for (int i = 0; i < 2 * PONG_STEPS_PER_SECOND; i++)
    step_bot (&bot, &match);
  ck_assert_double_eq_tol (paddle->y, 0.5, 0.001);
}
END_TEST

static const struct {
  double low, high;
} seeded_ranges[PONG_N_TRAITS] = {
  { 0.7, 1 },
  { 0.5, 1 },
  { 0.01, 0.03 },
  { 0.05, 0.15 },
  { 0.8, 1 },
};

START_TEST (seeds_span_the_range_of_a_trait)
{
  double lowest = INFINITY, highest = 0;

  for (uint32_t seed = 0; seed < 5000; seed++) {
    lowest = fmin (lowest, pong_personality_from_seed (seed).traits[_i]);
    highest = fmax (highest, pong_personality_from_seed (seed).traits[_i]);
  }
  ck_assert_double_eq_tol (lowest, seeded_ranges[_i].low, 0.001);
  ck_assert_double_eq_tol (highest, seeded_ranges[_i].high, 0.001);
}
END_TEST

START_TEST (presets_have_short_names_and_traits_in_range)
{
  ck_assert_str_eq (pong_preset_at (0)->name, "ace");
  for (unsigned i = 0; pong_preset_at (i); i++) {
    const PongPreset *preset = pong_preset_at (i);

    ck_assert (g_regex_match_simple ("^[a-z]{1,10}$", preset->name, 0, 0));
    for (PongTrait trait = 0; trait < PONG_N_TRAITS; trait++) {
      ck_assert_double_ge (preset->personality.traits[trait], pong_trait_info (trait)->min);
      ck_assert_double_le (preset->personality.traits[trait], pong_trait_info (trait)->max);
    }
  }
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, aggression_sets_the_top_speed_within_its_range, speeds);
  ADD_TEST (suite, anticipation_sharpens_prediction);
  ADD_TEST (suite, prediction_worsens_with_distance_and_bounces_to_come);
  ADD_TEST (suite, confidence_sharpens_prediction);
  ADD_TABLE_TEST (suite, error_rate_is_the_chance_of_a_blunder_that_lasts_one_look, chances);
  ADD_TABLE_TEST (suite, hesitation_is_the_chance_of_starting_a_tenth_of_a_second_late, chances);
  ADD_TABLE_TEST (suite, confidence_rises_with_a_hit_and_drops_with_a_lost_point, moods);
  ADD_TEST (suite, paddle_keeps_most_of_its_momentum_over_a_sixtieth_of_a_second);
  ADD_TEST (suite, paddle_overshoots_and_settles_on_the_centre_side_of_its_target);
  ADD_TABLE_TEST (suite, seeds_span_the_range_of_a_trait, seeded_ranges);
  ADD_TEST (suite, presets_have_short_names_and_traits_in_range);
}
