#include "tools/pongctl/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <termios.h>
#include <unistd.h>

#define ESCAPE '\033'
#define FOREGROUND_CHECK_MS 200

/* The main loop has SIGINT, SIGTERM and SIGHUP. */
static const int abrupt_signals[] = { SIGQUIT, SIGTSTP, SIGPIPE, SIGABRT, SIGSEGV, SIGBUS, SIGFPE,
  SIGILL, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ };

static struct {
  KeyFunc on_key;
  gpointer user_data;
  int keyboard; /* a descriptor */
  guint reader, checker;
  enum { PLAIN, AFTER_ESCAPE, IN_SEQUENCE } parser;
  struct termios saved;
  volatile sig_atomic_t taken;
} terminal;

static gboolean
is_in_foreground (void)
{
  return tcgetpgrp (STDIN_FILENO) == getpgrp ();
}

/* Safe in a signal handler. */
static void
give_back (void)
{
  if (terminal.taken && is_in_foreground ())
    tcsetattr (STDIN_FILENO, TCSAFLUSH, &terminal.saved);
  terminal.taken = FALSE;
}

static void
on_abrupt_signal (int number)
{
  int saved_errno = errno;

  give_back ();
  raise (number);
  errno = saved_errno;
}

/* The handler runs once, and then the signal does what it would have done. */
static void
catch_abrupt_signals (void)
{
  struct sigaction catcher = { .sa_handler = on_abrupt_signal,
    .sa_flags = SA_RESETHAND | SA_RESTART };

  for (guint i = 0; i < G_N_ELEMENTS (abrupt_signals); i++) {
    struct sigaction current;

    if (sigaction (abrupt_signals[i], NULL, &current) == 0 && current.sa_handler == SIG_DFL)
      sigaction (abrupt_signals[i], &catcher, NULL);
  }
}

static void
parse (char byte)
{
  if (byte == ESCAPE) {
    terminal.parser = AFTER_ESCAPE;
  } else if (terminal.parser == AFTER_ESCAPE && (byte == '[' || byte == 'O')) {
    terminal.parser = IN_SEQUENCE;
  } else if (terminal.parser != IN_SEQUENCE) {
    terminal.parser = PLAIN;
    terminal.on_key (byte == ' ' ? "space" : (char[]){ byte, '\0' }, terminal.user_data);
  } else if (byte >= '@') {
    terminal.parser = PLAIN;
    if (byte == 'A' || byte == 'B')
      terminal.on_key (byte == 'A' ? "Up" : "Down", terminal.user_data);
  }
}

static gboolean
on_readable (int fd, GIOCondition condition, gpointer user_data)
{
  char bytes[64];
  /* In the background this fails, and the keys stay for their owner. */
  ssize_t count = terminal.taken ? read (fd, bytes, sizeof bytes) : 0;

  for (ssize_t i = 0; i < count; i++)
    parse (bytes[i]);
  if (count <= 0)
    terminal.reader = 0;
  return count > 0;
}

static void
take (struct termios settings)
{
  terminal.saved = settings;
  settings.c_lflag &= ~(tcflag_t) (ICANON | ECHO);
  /* Ctrl-S is one slip away from S, and would hold up the match along with its output. */
  settings.c_iflag &= ~(tcflag_t) IXON;
  settings.c_cc[VMIN] = 1;
  settings.c_cc[VTIME] = 0;
  catch_abrupt_signals ();
  terminal.taken = TRUE;
  tcsetattr (STDIN_FILENO, TCSANOW, &settings);
}

/* No signal tells a running program that the shell has brought it to the foreground. */
static gboolean
take_if_in_foreground (gpointer user_data)
{
  struct termios settings;

  if (!is_in_foreground () || tcgetattr (STDIN_FILENO, &settings) != 0)
    return G_SOURCE_CONTINUE;
  /* After a SIGSTOP, the shell has put its own settings back unseen. */
  if (!terminal.taken || (settings.c_lflag & ICANON))
    take (settings);
  if (!terminal.reader)
    terminal.reader = g_unix_fd_add (terminal.keyboard, G_IO_IN, on_readable, NULL);
  return G_SOURCE_CONTINUE;
}

void
terminal_open (KeyFunc on_key, gpointer user_data)
{
  /* This stops a background job that reads the terminal, and would stop the match with it. */
  signal (SIGTTIN, SIG_IGN);
  /* A pager may take a key first, so reads must not block; but the shell shares stdin's flags. */
  terminal.keyboard =
      isatty (STDIN_FILENO) ? open ("/dev/tty", O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
  if (terminal.keyboard < 0)
    return;
  terminal.on_key = on_key;
  terminal.user_data = user_data;
  terminal.checker = g_timeout_add (FOREGROUND_CHECK_MS, take_if_in_foreground, NULL);
  take_if_in_foreground (NULL);
}

void
terminal_close (void)
{
  if (terminal.keyboard < 0)
    return;
  g_clear_handle_id (&terminal.reader, g_source_remove);
  g_clear_handle_id (&terminal.checker, g_source_remove);
  give_back ();
  close (terminal.keyboard);
}
