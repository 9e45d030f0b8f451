#include "tests/tools/pty.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "tests/support/support.h"

#define PATIENCE_US (60 * G_TIME_SPAN_SECOND)
#define POLL_MS 100

/* What a login does. */
static void
take_terminal (gpointer unused)
{
  setsid ();
  ioctl (STDIN_FILENO, TIOCSCTTY, 0);
  ioctl (STDIN_FILENO, TIOCSWINSZ, &(struct winsize){ .ws_row = 24, .ws_col = 500 });
  dup2 (STDIN_FILENO, STDOUT_FILENO);
  dup2 (STDIN_FILENO, STDERR_FILENO);
  setrlimit (RLIMIT_CORE, &(struct rlimit){ 0 });
  for (int number = 1; number < NSIG; number++)
    signal (number, SIG_DFL);
}

static GSubprocess *
start_shell (const char *shell, int terminal)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_NONE);
  g_autofree char *path =
      g_strdup_printf ("PATH=%s/tools/pongctl:%s", g_getenv ("PONG_BUILD_DIR"), g_getenv ("PATH"));
  const char *environment[] = { path, "PS1=[$?]> ", "TERM=xterm", "INPUTRC=/dev/null",
    "HISTFILE=", NULL };
  g_auto (GStrv) argv = g_strsplit (shell, " ", -1);

  g_subprocess_launcher_set_environ (launcher, (GStrv) environment);
  g_subprocess_launcher_take_stdin_fd (launcher, terminal);
  g_subprocess_launcher_set_child_setup (launcher, take_terminal, NULL, NULL);
  return g_subprocess_launcher_spawnv (launcher, (const char *const *) argv, NULL);
}

Pty *
pty_new (const char *shell)
{
  Pty *pty = g_new0 (Pty, 1);

  pty->master = posix_openpt (O_RDWR | O_NOCTTY | O_CLOEXEC);
  ck_assert (pty->master >= 0 && grantpt (pty->master) == 0 && unlockpt (pty->master) == 0);
  pty->shell = start_shell (shell, ioctl (pty->master, TIOCGPTPEER, O_RDWR | O_NOCTTY));
  ck_assert_msg (pty->shell, "could not run %s", shell);
  pty->unread = g_string_new (NULL);
  pty_await (pty, PROMPT (0));
  return pty;
}

void
pty_free (Pty *pty)
{
  close (pty->master);
  g_subprocess_wait (pty->shell, NULL, NULL);
  g_object_unref (pty->shell);
  g_string_free (pty->unread, TRUE);
  g_free (pty);
}

void
pty_type (Pty *pty, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *keys = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  ck_assert_int_eq (write (pty->master, keys, strlen (keys)), strlen (keys));
}

static void
read_some (Pty *pty)
{
  char bytes[4096];

  if (g_poll (&(GPollFD){ pty->master, G_IO_IN }, 1, POLL_MS) <= 0)
    return;

  ssize_t count = read (pty->master, bytes, sizeof bytes);

  ck_assert_msg (count > 0, "the shell has gone: %.2000s", pty->unread->str);
  g_string_append_len (pty->unread, bytes, count);
}

char *
pty_read_until (Pty *pty, const char *text)
{
  gint64 deadline = g_get_monotonic_time () + PATIENCE_US;
  const char *found;

  while (!(found = strstr (pty->unread->str, text))) {
    ck_assert_msg (
        g_get_monotonic_time () < deadline, "no '%s' in: %.2000s", text, pty->unread->str);
    read_some (pty);
  }

  gsize length = found - pty->unread->str;
  char *before = g_strndup (pty->unread->str, length);

  g_string_erase (pty->unread, 0, length + strlen (text));
  return before;
}

void
pty_await (Pty *pty, const char *text)
{
  g_free (pty_read_until (pty, text));
}

void
pty_signal (Pty *pty, int number)
{
  pid_t job = tcgetpgrp (pty->master);

  ck_assert_int_gt (job, 1);
  ck_assert_int_eq (killpg (job, number), 0);
}
