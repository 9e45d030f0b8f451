#include "tools/common/output.h"

#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

/* Back to the margin and erase; with wrapping off, a long line cannot leave rows behind. */
#define STATUS_FORMAT "\r\033[K\033[?7l%s\033[?7h"

static const char *program;
static char *status_line;
static GMutex lock; /* guards the status line, and keeps lines whole */

void
cli_init (const char *program_name)
{
  program = program_name;
  g_set_prgname (program_name);
  /* Only the character set: numbers keep their decimal points. */
  setlocale (LC_CTYPE, "");
  /* Printing from the background must not stop a match or a broadcast. */
  signal (SIGTTOU, SIG_IGN);
}

/* Text from an overlay, a file or a player must not drive the terminal. */
static char *G_GNUC_PRINTF (1, 0) format_harmless (const char *format, va_list arguments)
{
  g_autofree char *bytes = g_strdup_vprintf (format, arguments);
  g_autofree char *text = g_utf8_make_valid (bytes, -1);
  GString *line = g_string_new (NULL);

  for (const char *next = text; *next; next = g_utf8_next_char (next)) {
    gunichar character = g_utf8_get_char (next);

    if (g_unichar_iscntrl (character))
      g_string_append_printf (line, "\\u%04x", character);
    else
      g_string_append_unichar (line, character);
  }
  return g_string_free (line, FALSE);
}

gboolean
cli_owns_terminal (void)
{
  return tcgetpgrp (STDOUT_FILENO) == getpgrp () && g_strcmp0 (g_getenv ("TERM"), "dumb") != 0;
}

static void
draw_status (const char *line)
{
  if (!status_line || !cli_owns_terminal ())
    return;
  printf (STATUS_FORMAT, line);
  fflush (stdout);
}

static void G_GNUC_PRINTF (2, 0) write_line (FILE *stream, const char *format, va_list arguments)
{
  g_autofree char *line = format_harmless (format, arguments);

  g_mutex_lock (&lock);
  draw_status ("");
  if (stream == stderr)
    fprintf (stream, "%s: ", program);
  fprintf (stream, "%s\n", line);
  fflush (stream);
  draw_status (status_line);
  g_mutex_unlock (&lock);
}

void
cli_print (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  write_line (stdout, format, arguments);
  va_end (arguments);
}

void
cli_warn (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  write_line (stderr, format, arguments);
  va_end (arguments);
}

void
cli_print_white_on_black (const char *blocks)
{
  printf (cli_owns_terminal () ? "\033[97;40m%s\033[0m\n" : "%s\n", blocks);
}

gboolean
cli_show_status (const char *format, ...)
{
  va_list arguments;

  g_mutex_lock (&lock);
  g_free (status_line);
  va_start (arguments, format);
  status_line = format_harmless (format, arguments);
  va_end (arguments);
  draw_status (status_line);
  g_mutex_unlock (&lock);
  return cli_owns_terminal ();
}
