/* examples/embed.c and examples/controller.py. */
#include <signal.h>
#include <string.h>

#include "tests/examples/shell.h"
#include "tests/pongctl/stage.h"
#include "tests/support/support.h"
#include "tests/tools/screen.h"

#define EMBED "exec \"$PONG_BUILD_DIR/examples/embed\" "

static char *
await_line (GDataInputStream *stream, const char *start)
{
  for (;;) {
    g_autofree char *line = g_data_input_stream_read_line (stream, NULL, NULL, NULL);

    ck_assert_msg (line, "no line began with '%s'", start);
    if (g_str_has_prefix (line, start))
      return g_steal_pointer (&line);
  }
}

START_TEST (embed_gives_the_court_the_leaders_colour)
{
  GSubprocess *screen = screen_start ();
  g_autoptr (GSubprocess) embed = shell_start (EMBED "0");
  g_autoptr (GDataInputStream) out = g_data_input_stream_new (g_subprocess_get_stdout_pipe (embed));
  g_autofree char *url = await_line (out, "ws://");

  shell_use_build ();
  shell_run ("pongctl set --overlay %s score-left=3 score-right=1", url);
  g_free (await_line (out, "127.0.0.1:"));
  g_free (await_line (out, "score 3:1"));

  g_autofree char *color = shell_output ("pongctl get --overlay %s court-color", url);

  assert_contains (color, "102850");
  g_subprocess_send_signal (embed, SIGTERM);
  g_subprocess_wait (embed, NULL, NULL);
  screen_stop (screen);
}
END_TEST

START_TEST (embed_reports_a_port_in_use)
{
  g_autoptr (Stage) stage = stage_new ("");
  GSubprocess *screen = screen_start ();
  g_autofree char *line = g_strdup_printf (EMBED "%u", rig_get_port (stage->rig));
  g_auto (Outcome) outcome = finish_program (shell_start (line));

  assert_status (outcome, 1);
  assert_contains (outcome.err, "in use");
  screen_stop (screen);
}
END_TEST

static GSubprocess *
start_controller (const Stage *stage, const char *token)
{
  /* The first Python on PATH may be one that does not see the system's packages. */
  const char *python =
      shell_succeeds ("python3 -c 'import websocket'") ? "python3" : "/usr/bin/python3";
  g_autofree char *probe = g_strconcat (python, " -c 'import websocket'", NULL);
  g_autofree char *line =
      g_strdup_printf ("PONG_TOKEN=%s %s \"$PONG_SOURCE_DIR/examples/controller.py\" --laps 2 %s",
          token, python, stage->url);

  if (!shell_succeeds (probe))
    skip_test ("Python has no websocket module");
  return shell_start (line);
}

START_TEST (controller_flies_the_ball_and_leaves_auto_mode)
{
  g_autoptr (Stage) stage = stage_new ("token=secret");
  GSubprocess *controller = start_controller (stage, "secret");

  stage_await (stage, "mode", 1, 1);
  stage_await (stage, "manual-ball-x", 0.2, 0.45);
  stage_await (stage, "score-left", 1, 1);

  g_auto (Outcome) outcome = finish_program (controller);

  assert_status (outcome, 0);
  ck_assert_str_eq (outcome.err, "");
  ck_assert_double_eq (stage_get (stage, "mode"), 0);
}
END_TEST

START_TEST (controller_reports_a_wrong_token)
{
  g_autoptr (Stage) stage = stage_new ("token=secret");
  g_auto (Outcome) outcome = finish_program (start_controller (stage, "guess"));

  assert_status (outcome, 1);
  assert_contains (outcome.err, "401");
  ck_assert_ptr_null (strstr (outcome.err, "Traceback"));
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, embed_gives_the_court_the_leaders_colour);
  ADD_TEST (suite, embed_reports_a_port_in_use);
  ADD_TEST (suite, controller_flies_the_ball_and_leaves_auto_mode);
  ADD_TEST (suite, controller_reports_a_wrong_token);
}
