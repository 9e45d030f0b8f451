/* pongctl simulate. The players' strengths are pinned with the rules. */

#include "net/message.h"
#include "tests/pongctl/stage.h"
#include "tests/support/support.h"

static json_t *
simulate (const char *arguments)
{
  g_autofree char *line = g_strconcat ("simulate --json ", arguments, NULL);
  g_auto (Outcome) outcome = run_pongctl (NULL, line);

  assert_status (outcome, 0);
  return pong_message_parse (outcome.out, strlen (outcome.out), NULL);
}

static double
figure (const json_t *figures, const char *name)
{
  ck_assert_msg (json_is_number (json_object_get (figures, name)), "no %s", name);
  return json_number_value (json_object_get (figures, name));
}

START_TEST (run_adds_up_matches_with_successive_seeds)
{
  g_autoptr (json_t) both = simulate ("--left bot --right hard --matches 2 --seed 7");
  g_autoptr (json_t) first = simulate ("--left bot --right hard --matches 1 --seed 7");
  g_autoptr (json_t) second = simulate ("--left bot --right hard --matches 1 --seed 8");

  ck_assert_double_eq (figure (both, "left_wins") + figure (both, "right_wins"), 2);
  ck_assert_double_ne (figure (first, "mean_seconds"), figure (second, "mean_seconds"));
  ck_assert_double_eq_tol (2 * figure (both, "mean_seconds"),
      figure (first, "mean_seconds") + figure (second, "mean_seconds"), 1e-9);
  ck_assert_double_eq (figure (both, "longest_seconds"),
      MAX (figure (first, "mean_seconds"), figure (second, "mean_seconds")));
  ck_assert_double_eq (figure (both, "longest_rally"),
      MAX (figure (first, "longest_rally"), figure (second, "longest_rally")));
}
END_TEST

START_TEST (max_seconds_bounds_an_endless_rally)
{
  g_autoptr (json_t) figures =
      simulate ("--left bot:ace --right bot:ace --endless --matches 1 --seed 1 --max-seconds 3600");

  ck_assert_double_eq (figure (figures, "unfinished"), 1);
  ck_assert_double_eq (figure (figures, "longest_seconds"), 3600);
  ck_assert_double_gt (figure (figures, "longest_rally"), 5000);
}
END_TEST

START_TEST (trait_flag_changes_its_side_only)
{
  g_autoptr (json_t) figures = simulate ("--left bot --right bot --right-anticipation 0.5 "
                                         "--right-error-rate 0.5 --matches 40 --seed 1");

  ck_assert_double_gt (figure (figures, "left_wins"), 32);
}
END_TEST

START_TEST (person_cannot_be_simulated)
{
  g_auto (Outcome) outcome = run_pongctl (NULL, "simulate --left human");

  assert_status (outcome, 2);
  assert_contains (outcome.err, "pongctl play");
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, run_adds_up_matches_with_successive_seeds);
  ADD_TEST (suite, max_seconds_bounds_an_endless_rally);
  ADD_TEST (suite, trait_flag_changes_its_side_only);
  ADD_TEST (suite, person_cannot_be_simulated);
}
