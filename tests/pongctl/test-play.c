/* pongctl play against a live overlay, through every way in which either can end. */

#include <sched.h>
#include <signal.h>
#include <unistd.h>

#include "tests/pongctl/stage.h"
#include "tests/support/raw.h"
#include "tests/support/support.h"

#define AUTO 0
#define MANUAL 1
/* Hard scores first, a few seconds in. */
#define PLAY "play --left hard --right easy --seed 3 "

static Outcome
stop (GSubprocess *process, int signal)
{
  g_subprocess_send_signal (process, signal);
  return finish_program (process);
}

START_TEST (match_plays_to_its_end_on_two_overlays_and_leaves_auto_mode)
{
  g_autoptr (Stage) first = stage_new ("manual-timeout=0");
  g_autoptr (Stage) second = stage_new ("manual-timeout=0");
  g_autofree char *arguments = g_strconcat (PLAY "--first-to 1 --overlay ", second->url, NULL);
  GSubprocess *play = start_pongctl (first, arguments);

  stage_await (first, "manual-countdown-remaining", 0.1, 1.5);
  stage_await (first, "score-left", 1, 1);
  stage_await (second, "score-left", 1, 1);

  g_auto (Outcome) outcome = finish_program (play);

  assert_status (outcome, 0);
  assert_contains (outcome.out, "hard 1 - 0 easy: hard wins\n");
  stage_await (first, "mode", AUTO, AUTO);
  stage_await (second, "mode", AUTO, AUTO);
  ck_assert_double_eq (stage_get (first, "score-left"), 0);
}
END_TEST

static const int signals[] = { SIGINT, SIGTERM, SIGHUP };

START_TEST (signal_leaves_auto_mode)
{
  signal (SIGHUP, SIG_DFL);

  g_autoptr (Stage) stage = stage_new ("manual-timeout=0");
  GSubprocess *play = start_pongctl (stage, PLAY);

  stage_await (stage, "mode", MANUAL, MANUAL);

  g_auto (Outcome) outcome = stop (play, signals[_i]);

  assert_status (outcome, 128 + signals[_i]);
  stage_await (stage, "mode", AUTO, AUTO);
}
END_TEST

START_TEST (overlay_falls_back_when_pongctl_is_killed)
{
  g_autoptr (Stage) stage = stage_new ("");
  g_autoptr (GSubprocess) play = start_pongctl (stage, PLAY);

  stage_await (stage, "score-left", 1, 1);
  g_subprocess_force_exit (play);
  stage_await (stage, "mode", AUTO, AUTO);
  ck_assert_double_eq (stage_get (stage, "score-left"), 0);
}
END_TEST

static const struct {
  const char *element, *arguments;
} controllers[] = {
  { "pongoverlay", PLAY },
  { "duckoverlay", "host --game ducks --port 0" },
};

START_TEST (overlay_falls_back_when_pongctl_dies_at_its_first_push)
{
  g_autoptr (Stage) stage = stage_new_with (controllers[_i].element, "");
  g_autoptr (GSubprocess) pongctl = start_pongctl (stage, controllers[_i].arguments);
  gint64 deadline = test_deadline ();

  /* No sleep: the next push is a moment away. */
  while (stage_get (stage, "mode") != MANUAL)
    ck_assert_int_lt (g_get_monotonic_time (), deadline);
  g_subprocess_force_exit (pongctl);
  stage_await (stage, "mode", AUTO, AUTO);
}
END_TEST

START_TEST (match_waits_for_an_overlay_and_survives_its_restart)
{
  Stage *stage = stage_new ("");
  g_autofree char *same_port = g_strdup_printf ("port=%u", rig_get_port (stage->rig));
  g_autofree char *arguments = g_strconcat (PLAY "--overlay ", stage->url, NULL);

  stage_free (stage);

  GSubprocess *play = start_pongctl (NULL, arguments);

  g_usleep (G_USEC_PER_SEC);
  stage = stage_new (same_port);
  stage_await (stage, "score-left", 1, 1);
  stage_free (stage);
  g_usleep (G_USEC_PER_SEC);
  stage = stage_new (same_port);
  stage_await (stage, "mode", MANUAL, MANUAL);
  ck_assert_double_eq (stage_get (stage, "score-left"), 1);

  g_auto (Outcome) outcome = stop (play, SIGINT);

  assert_contains (outcome.err, "Waiting for a pipeline");
  stage_free (stage);
}
END_TEST

START_TEST (ball_turns_where_the_overlay_draws_the_paddle)
{
  g_autoptr (Stage) stage = stage_new ("paddle-margin=0.1 paddle-height=0.5");
  GSubprocess *play = start_pongctl (stage, PLAY);

  stage_await (stage, "mode", MANUAL, MANUAL);
  rig_set (stage->rig, "ball-radius=0.12");
  stage_await (stage, "manual-last-bounce-kind", 1, 1);
  ck_assert_double_eq_tol (
      stage_get (stage, "manual-last-bounce-x"), 0.1 + 0.02 + 0.12 * 3 / 4, 1e-9);
  ck_assert_double_eq (stage_get (stage, "ball-radius"), 0.12);

  g_auto (Outcome) outcome = stop (play, SIGINT);

  assert_status (outcome, 128 + SIGINT);
}
END_TEST

static int G_GNUC_PRINTF (1, 2) shell (const char *format, ...)
{
  va_list arguments;
  int status;

  va_start (arguments, format);
  g_autofree char *line = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  const char *command[] = { "sh", "-c", line, NULL };

  ck_assert (g_spawn_sync (NULL, (GStrv) command, NULL,
      G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
      NULL, NULL, &status, NULL));
  return WEXITSTATUS (status);
}

/* Moves the test into a network of its own, at 10.0.0.1, with a second host at 10.0.0.2. That host
 * lives as long as the returned process's standard input is open. */
static GSubprocess *
build_two_hosts (void)
{
  char ready;

  if (unshare (CLONE_NEWNET) != 0)
    skip_test ("only root may make network namespaces");

  GSubprocess *host =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL,
          "unshare", "--net", "sh", "-c", "echo; exec cat", NULL);
  const char *pid = g_subprocess_get_identifier (host);

  ck_assert_int_eq (
      g_input_stream_read (g_subprocess_get_stdout_pipe (host), &ready, 1, NULL, NULL), 1);
  ck_assert_int_eq (
      shell ("ip link add near type veth peer name far netns %s && "
             "ip address add 10.0.0.1/24 dev near && ip link set near up && "
             "nsenter -t %s -n sh -c 'ip address add 10.0.0.2/24 dev far && ip link set far up'",
          pid, pid),
      0);
  return host;
}

static int
play_from (GSubprocess *host, const Stage *stage, const char *token, const char *command)
{
  return shell ("PONG_TOKEN=%s nsenter -t %s -n \"$PONG_BUILD_DIR\"/" PONGCTL
                " %s --overlay ws://10.0.0.1:%u",
      token, g_subprocess_get_identifier (host), command, rig_get_port (stage->rig));
}

START_TEST (another_host_plays_with_the_token_and_not_without)
{
  g_autoptr (GSubprocess) host = build_two_hosts ();
  g_autoptr (Stage) open = stage_new ("host=0.0.0.0 token=sesame");
  int score;

  ck_assert_int_eq (play_from (host, open, "", PLAY), 4);
  ck_assert_int_eq (play_from (host, open, "sesam", PLAY), 4);
  ck_assert_double_eq (stage_get (open, "mode"), AUTO);
  ck_assert_int_eq (play_from (host, open, "sesame", PLAY "--first-to 1"), 0);

  g_autoptr (GstStructure) point = rig_await_message (open->rig, "pong-score");

  ck_assert (gst_structure_get_int (point, "score-left", &score));
  ck_assert_int_eq (score, 1);

  ck_assert_int_eq (shell ("ip link set lo up"), 0);

  g_autoptr (Stage) local = stage_new ("");

  ck_assert_int_eq (play_from (host, local, "", "get"), 3);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, match_plays_to_its_end_on_two_overlays_and_leaves_auto_mode);
  ADD_TABLE_TEST (suite, signal_leaves_auto_mode, signals);
  ADD_TEST (suite, overlay_falls_back_when_pongctl_is_killed);
  ADD_TABLE_TEST (suite, overlay_falls_back_when_pongctl_dies_at_its_first_push, controllers);
  ADD_TEST (suite, match_waits_for_an_overlay_and_survives_its_restart);
  ADD_TEST (suite, ball_turns_where_the_overlay_draws_the_paddle);
  ADD_TEST (suite, another_host_plays_with_the_token_and_not_without);
}
