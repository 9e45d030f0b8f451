#include <math.h>

#include "tests/sim/play.h"

static PongRut
rut_of (int length, double aim)
{
  PongRut rut = { 0 };

  for (int i = 0; i < length; i++)
    pong_rut_note (&rut, aim);
  return rut;
}

static const struct {
  int length;
  double aim, strongest;
} kicks[] = {
  { 3, 0, 0 },
  { 4, 0, 0.3 },
  { 5, 0.2, 0.6 },
  { 6, 1, 0.9 },
  { 1000, -0.7, 1 },
};

START_TEST (kick_grows_with_the_run_and_stays_within_the_steepest_angle)
{
  PongRut rut = rut_of (kicks[_i].length, kicks[_i].aim);
  PongRandom random = { 1 };
  double weakest = INFINITY, strongest = 0;

  for (int i = 0; i < 1000; i++) {
    double aim = pong_rut_kick (&rut, kicks[_i].aim, &random);

    assert_quietly (fabs (aim) <= 1);
    weakest = fmin (weakest, fabs (aim - kicks[_i].aim));
    strongest = fmax (strongest, fabs (aim - kicks[_i].aim));
  }
  ck_assert_double_eq_tol (weakest, kicks[_i].strongest / 2, 0.01);
  ck_assert_double_eq_tol (strongest, kicks[_i].strongest, 0.01);
}
END_TEST

START_TEST (run_goes_on_through_a_zigzag_and_ends_at_a_new_slope)
{
  PongRut rut = rut_of (2, 0.5);

  pong_rut_note (&rut, -0.55);
  ck_assert_int_eq (rut.length, 3);
  pong_rut_note (&rut, 0.3);
  ck_assert_int_eq (rut.length, 1);
}
END_TEST

/* The number of the first return that leaves a level line between still paddles, or 0 for none. */
static int
first_kicked_return (bool left_breaks_ruts, bool right_breaks_ruts)
{
  const PongIntent intents[] = { { .breaks_ruts = left_breaks_ruts },
    { .breaks_ruts = right_breaks_ruts } };
  PongMatch match = rally_with (PONG_DEFAULT_COURT, (PongBall){ 0.5, 0.5, -1, 0 });

  match.rules.endless = true;
  while (match.ball.vy == 0 && match.rally_hits < 100)
    pong_match_step (&match, intents);
  return match.ball.vy == 0 ? 0 : match.rally_hits;
}

START_TEST (only_a_player_who_asks_for_it_gets_the_kick)
{
  ck_assert_int_eq (first_kicked_return (false, true), 4);
  ck_assert_int_eq (first_kicked_return (true, false), 5);
  ck_assert_int_eq (first_kicked_return (false, false), 0);
}
END_TEST

START_TEST (only_bots_ask_for_the_kick)
{
  Duel duel;

  duel_start (&duel, computer_named ("ace", 0), computer_named ("hard", 0), PONG_DEFAULT_COURT, 0);
  while (!(duel_step (&duel) & PONG_EVENT_HIT))
    continue;
  ck_assert (pong_computer_step (&duel.players[PONG_LEFT], &duel.match).breaks_ruts);
  ck_assert (!pong_computer_step (&duel.players[PONG_RIGHT], &duel.match).breaks_ruts);
  ck_assert (!pong_intent_target (0.5).breaks_ruts && !pong_intent_direction (1).breaks_ruts);
}
END_TEST

START_TEST (serve_forgets_the_run)
{
  PongMatch match = started_match (PONG_DEFAULT_COURT, 0);

  match.rut = rut_of (9, 0.5);
  step_until (&match, PONG_EVENT_PHASE);
  ck_assert_int_eq (match.rut.length, 0);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, kick_grows_with_the_run_and_stays_within_the_steepest_angle, kicks);
  ADD_TEST (suite, run_goes_on_through_a_zigzag_and_ends_at_a_new_slope);
  ADD_TEST (suite, only_a_player_who_asks_for_it_gets_the_kick);
  ADD_TEST (suite, only_bots_ask_for_the_kick);
  ADD_TEST (suite, serve_forgets_the_run);
}
