/* pongctl's command line, and set, get and watch. */

#include <signal.h>

#include "tests/pongctl/stage.h"
#include "tests/support/support.h"

static const char *const helps[] = { "--help", "play --help", "simulate --help", "replay --help",
  "set --help", "get -h", "watch --help" };

START_TEST (help_has_examples)
{
  g_auto (Outcome) outcome = run_pongctl (NULL, helps[_i]);

  assert_status (outcome, 0);
  assert_contains (outcome.out, "Examples:\n  ");
}
END_TEST

static const struct {
  const char *arguments, *complaint;
} mistakes[] = {
  { "plya", "'plya' is not a command" },
  { "play --left expert", "--left: 'expert' is not" },
  { "play --right bot:nobody", "try ace, " },
  { "play --left-aggression 0.9", "only a bot has traits" },
  { "play --left bot --left-aggression 2", "from 0.7 to 1" },
  { "replay", "name one recording" },
  { "play --first-to 100", "from 1 to 99" },
  { "play --seed -1", "--seed: '-1'" },
  { "play --fast", "--fast" },
  { "play hard", "unexpected 'hard'" },
  { "get --overlay http://127.0.0.1", "ws://" },
  { "set", "nothing to set" },
  { "set ball-radius 0.1", "'ball-radius' is not NAME=VALUE" },
  { "set score-left=1 ball-radious=0.1", "ball-radious: no such parameter" },
  { "set score-left=1 ball-radius=5", "from 0.005 to 0.2" },
  { "set ball-radius=0,1", "decimal point" },
  { "set ball-radius=nan", "'nan' is not a number" },
  { "set ball-radius=", "'' is not a number" },
  { "set trail-length=2.5", "whole number" },
  { "set court-color=red", "#rrggbb" },
  { "set mode=2", "auto or manual" },
  { "set particles=maybe", "true or false" },
  { "set '\033[2J=1'", "\\u001b[2J: no such parameter" },
  { "get port", "port: no such parameter" },
  { "watch nothing", "nothing: no such parameter" },
};

START_TEST (mistake_is_named_and_changes_nothing)
{
  g_autoptr (Stage) stage = stage_new ("");
  g_auto (Outcome) outcome = run_pongctl (stage, mistakes[_i].arguments);

  assert_status (outcome, 2);
  assert_contains (outcome.err, mistakes[_i].complaint);
  ck_assert_double_eq (stage_get (stage, "score-left"), 0);
}
END_TEST

START_TEST (set_changes_what_get_prints)
{
  g_autoptr (Stage) stage = stage_new ("");
  g_auto (Outcome) set = run_pongctl (stage,
      "set ball-radius=0.1 'court-color=#102850' particles=Off banner='Zoë = 1'  mode=manual "
      "score_left=4");
  g_auto (Outcome) one = run_pongctl (stage, "get ball_radius");
  g_auto (Outcome) some = run_pongctl (stage, "get court-color particles mode banner");
  g_auto (Outcome) json = run_pongctl (stage, "get --json score-left particles");

  assert_status (set, 0);
  ck_assert_double_eq (stage_get (stage, "court-color"), 0xff102850);
  ck_assert_str_eq (one.out, "0.1\n");
  ck_assert_str_eq (
      some.out, "court-color=#102850\nparticles=false\nmode=manual\nbanner=Zoë = 1\n");
  ck_assert_str_eq (json.out, "{\"score_left\":4,\"particles\":false}\n");
}
END_TEST

START_TEST (all_that_get_prints_can_be_set_again)
{
  g_autoptr (Stage) from = stage_new ("paddle-color=0xffc020 vel-x=-1.25 show-score=false");
  g_autoptr (Stage) to = stage_new ("");
  g_auto (Outcome) saved = run_pongctl (from, "get");
  g_auto (GStrv) lines = g_strsplit (g_strchomp (saved.out), "\n", -1);
  g_autofree char *quoted = g_strjoinv ("' '", lines);
  g_autofree char *arguments = g_strdup_printf ("set '%s'", quoted);
  g_auto (Outcome) set = run_pongctl (to, arguments);
  g_auto (Outcome) restored = run_pongctl (to, "get");

  assert_status (set, 0);
  ck_assert_str_eq (g_strchomp (restored.out), saved.out);
  ck_assert_double_eq (stage_get (to, "vel-x"), -1.25);
}
END_TEST

START_TEST (overlay_that_is_down_fails_at_once_and_the_others_are_set)
{
  g_autoptr (Stage) up = stage_new ("");
  Stage *down = stage_new ("");
  g_autofree char *arguments = g_strdup_printf ("set score-left=3 --overlay %s", down->url);

  stage_free (down);

  g_auto (Outcome) outcome = run_pongctl (up, arguments);

  assert_status (outcome, 3);
  assert_contains (outcome.err, "Is a pipeline running");
  ck_assert_double_eq (stage_get (up, "score-left"), 3);
}
END_TEST

static const char *const guarded[] = { "get mode", "play", "watch" };

START_TEST (missing_token_is_refused)
{
  g_autoptr (Stage) stage = stage_new ("token=sesame");
  g_auto (Outcome) outcome = run_pongctl (stage, guarded[_i]);

  assert_status (outcome, 4);
  assert_contains (outcome.err, "PONG_TOKEN");
}
END_TEST

START_TEST (watch_prints_the_value_and_then_each_change)
{
  g_autoptr (Stage) stage = stage_new ("score-left=1");
  GSubprocess *watch = start_pongctl (stage, "watch score-left");
  g_autoptr (GDataInputStream) lines =
      g_data_input_stream_new (g_subprocess_get_stdout_pipe (watch));
  g_autofree char *first = g_data_input_stream_read_line (lines, NULL, NULL, NULL);

  rig_set (stage->rig, "score-right=5 score-left=2");

  g_autofree char *second = g_data_input_stream_read_line (lines, NULL, NULL, NULL);

  g_subprocess_send_signal (watch, SIGINT);

  g_auto (Outcome) outcome = finish_program (watch);

  ck_assert_str_eq (first, "score-left=1");
  ck_assert_str_eq (second, "score-left=2");
  assert_status (outcome, 128 + SIGINT);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, help_has_examples, helps);
  ADD_TABLE_TEST (suite, mistake_is_named_and_changes_nothing, mistakes);
  ADD_TEST (suite, set_changes_what_get_prints);
  ADD_TEST (suite, all_that_get_prints_can_be_set_again);
  ADD_TEST (suite, overlay_that_is_down_fails_at_once_and_the_others_are_set);
  ADD_TABLE_TEST (suite, missing_token_is_refused, guarded);
  ADD_TEST (suite, watch_prints_the_value_and_then_each_change);
}
