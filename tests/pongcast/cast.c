#include "tests/pongcast/cast.h"

#include <signal.h>
#include <unistd.h>

char *
shell (const char *format, ...)
{
  g_autofree char *err = NULL;
  char *out = NULL;
  va_list arguments;
  int status;

  va_start (arguments, format);
  g_autofree char *command = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  const char *argv[] = { "sh", "-c", command, NULL };

  ck_assert (g_spawn_sync (
      NULL, (char **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, &err, &status, NULL));
  ck_assert_msg (status == 0, "'%s' failed: %.1000s", command, err);
  return g_strchomp (out);
}

void
enter_scratch_folder (void)
{
  g_autofree char *file = scratch_file ("any", NULL);
  g_autofree char *folder = g_path_get_dirname (file);

  ck_assert_int_eq (chdir (folder), 0);
  g_free (shell ("rm -f ./*"));
}

GSubprocess *
cast_start (const char *arguments)
{
  g_autofree char *line = g_strdup_printf (
      "--size %dx%d --fps %d --port -1 %s", CAST_WIDTH, CAST_HEIGHT, CAST_FPS, arguments);
  g_auto (GStrv) words = NULL;

  ck_assert (g_shell_parse_argv (line, NULL, &words, NULL));
  return start_program ("PONG_BUILD_DIR", "tools/pongcast/pongcast", (const char *const *) words);
}

Outcome
cast_run (const char *arguments)
{
  return finish_program (cast_start (arguments));
}

/* A byte at a time, so that what follows the line stays in the pipe. */
char *
cast_await_line (GSubprocess *cast, const char *part)
{
  g_autoptr (GString) line = g_string_new (NULL);
  char byte;

  while (g_input_stream_read (g_subprocess_get_stdout_pipe (cast), &byte, 1, NULL, NULL) == 1) {
    if (byte != '\n')
      g_string_append_c (line, byte);
    else if (strstr (line->str, part))
      return g_strdup (strstr (line->str, part) + strlen (part));
    else
      g_string_truncate (line, 0);
  }

  g_auto (Outcome) outcome = finish_program (cast);

  ck_abort_msg ("it ended before '%s': %.2000s", part, outcome.err);
  return NULL;
}

Outcome
cast_interrupt (GSubprocess *cast)
{
  g_subprocess_send_signal (cast, SIGINT);
  return finish_program (cast);
}

double
seconds_in (const char *file)
{
  g_autofree char *span =
      shell ("ffprobe -v quiet -select_streams v -show_entries frame=pts_time -of csv=p=0 %s | "
             "awk -F, '$1 != \"\" { if (!n++) first = $1; last = $1 } END { print last - first }'",
          file);

  return g_ascii_strtod (span, NULL);
}

void
assert_plays (const char *file)
{
  g_autofree char *streams = shell (
      "ffprobe -v error -show_entries stream=codec_name,pix_fmt -of csv=p=0 %s | sort -u | xargs",
      file);
  g_autofree char *complaints = shell ("ffmpeg -v error -i %s -f null - 2>&1", file);

  ck_assert_str_eq (streams, "aac h264,yuv420p");
  ck_assert_str_eq (complaints, "");
}
