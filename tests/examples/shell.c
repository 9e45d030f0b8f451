#include "tests/examples/shell.h"

#include <unistd.h>

#include "tests/support/support.h"

void
shell_enter_scratch (void)
{
  g_autofree char *folder = scratch_file ("home", NULL);

  g_setenv ("HOME", folder, TRUE);
  g_unsetenv ("XDG_DATA_HOME");
  shell_run ("rm -rf \"$HOME\" && mkdir \"$HOME\"");
  ck_assert_int_eq (chdir (folder), 0);
}

void
shell_use_build (void)
{
  g_autofree char *path =
      g_strdup_printf ("%s/tools/pongctl:%s", g_getenv ("PONG_BUILD_DIR"), g_getenv ("PATH"));

  g_setenv ("PATH", path, TRUE);
}

GSubprocess *
shell_start (const char *line)
{
  GSubprocess *process =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, NULL,
          "bash", "-c", line, NULL);

  ck_assert_msg (process, "could not run bash");
  return process;
}

char *
shell_output (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *line = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_auto (Outcome) outcome = finish_program (shell_start (line));

  ck_assert_msg (outcome.status == 0, "status %d from %.800s\n%.1400s\n%.1400s", outcome.status,
      line, outcome.err, outcome.out);
  return g_steal_pointer (&outcome.out);
}

gboolean
shell_succeeds (const char *line)
{
  g_auto (Outcome) outcome = finish_program (shell_start (line));

  return outcome.status == 0;
}
