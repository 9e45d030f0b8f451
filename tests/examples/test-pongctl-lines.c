/* Runs every pongctl line in the docs against a pipeline. */
#include <signal.h>
#include <string.h>

#include "tests/examples/doc-lines.h"
#include "tests/examples/shell.h"
#include "tests/pongctl/stage.h"
#include "tests/support/support.h"

#define STATUS_INTERRUPTED (128 + SIGINT)

static GStrv lines;

static const struct {
  const char *pattern, *replacement;
} stand_ins[] = {
  { " --(overlay|port) \\S+", "" },
  { "--lan", "--listen 127.0.0.1" },
  { "pongctl host", "\\0 --port 0" },
  { "--matches \\d+", "--matches 2" },
  { "--tls-cert \\S+", "--tls-cert cert.pem" },
  { "--tls-key \\S+", "--tls-key key.pem" },
};

static void
make_inputs (const char *line)
{
  if (strstr (line, "cert.pem"))
    shell_run ("openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=pong -keyout key.pem "
               "-out cert.pem");
  if (strstr (line, "replay match.jsonl"))
    shell_run ("pongctl simulate --seed 1 --record match.jsonl");
}

static void
await_qr_code (const Stage *stage)
{
  for (;; g_usleep (10 * G_TIME_SPAN_MILLISECOND)) {
    g_autofree char *url = NULL;

    g_object_get (stage->rig->overlay, "qr", &url, NULL);
    if (url && *url)
      return;
  }
}

static void
await_output (GSubprocess *process)
{
  char first;

  ck_assert_int_eq (
      g_input_stream_read (g_subprocess_get_stdout_pipe (process), &first, 1, NULL, NULL), 1);
}

/* For the commands that go on for minutes, or for ever. */
static void
interrupt_once_at_work (GSubprocess *process, Stage *stage, const char *line)
{
  if (line_matches (line, "pongctl (play|replay)"))
    stage_await (stage, "mode", 1, 1);
  else if (strstr (line, "pongctl host"))
    await_qr_code (stage);
  else
    await_output (process);
  g_subprocess_send_signal (process, SIGINT);
}

static void
run_on_stage (const char *line)
{
  g_autoptr (Stage) stage =
      stage_new_with (line_matches (line, "--game ducks") ? "duckoverlay" : "pongoverlay", "");
  g_autofree char *command = g_strdup_printf ("exec env %s --overlay %s", line, stage->url);
  gboolean goes_on = line_matches (line, "pongctl (play|replay|host|watch)");
  GSubprocess *process = shell_start (command);

  if (goes_on)
    interrupt_once_at_work (process, stage, line);

  g_auto (Outcome) outcome = finish_program (process);

  ck_assert_msg (outcome.status == (goes_on ? STATUS_INTERRUPTED : 0), "status %d from %s: %.2000s",
      outcome.status, line, outcome.err);
}

static gboolean
needs_overlay (const char *line)
{
  g_autofree char *help = shell_output ("%s --help", line);

  return line_matches (help, "\n +--overlay");
}

START_TEST (line_runs)
{
  g_autofree char *line = g_strdup (lines[_i]);

  shell_enter_scratch ();
  shell_use_build ();
  for (gsize i = 0; i < G_N_ELEMENTS (stand_ins); i++)
    line_replace (&line, stand_ins[i].pattern, stand_ins[i].replacement);
  line_need_no_network (line);
  make_inputs (line);
  if (needs_overlay (line))
    run_on_stage (line);
  else
    shell_run ("%s", line);
}
END_TEST

void
add_tests (Suite *suite)
{
  lines = doc_lines_find ("pongctl");
  add_test_case (suite, line_runs, 0, g_strv_length (lines));
}
