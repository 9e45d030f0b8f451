#include "tests/tools/screen.h"

#include <signal.h>

#include "tests/support/support.h"

#define GEOMETRY G_STRINGIFY (SCREEN_WIDTH) "x" G_STRINGIFY (SCREEN_HEIGHT) "x24"
#define WINDOW "search --sync --onlyvisible --name OpenGL"

GSubprocess *
screen_start (void)
{
  g_autoptr (GError) error = NULL;
  /* It picks a free display, and prints the number when it is ready. */
  GSubprocess *server = g_subprocess_new (
      G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, &error, "Xvfb",
      "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", GEOMETRY, NULL);

  ck_assert_msg (server, "%s", error->message);

  g_autoptr (GDataInputStream) out =
      g_data_input_stream_new (g_subprocess_get_stdout_pipe (server));
  g_autofree char *number = g_data_input_stream_read_line (out, NULL, NULL, NULL);

  ck_assert_msg (number, "Xvfb did not start");

  g_autofree char *display = g_strconcat (":", number, NULL);

  g_setenv ("DISPLAY", display, TRUE);
  return server;
}

void
screen_stop (GSubprocess *server)
{
  g_subprocess_send_signal (server, SIGTERM);
  g_subprocess_wait (server, NULL, NULL);
  g_object_unref (server);
}

void
screen_place_window (int width, int height)
{
  /* With no window manager, keys go to the window under the pointer. */
  xdotool (WINDOW " windowmove 0 0 windowsize %d %d mousemove %d %d", width, height, width / 2,
      height / 2);
}

void
xdotool (const char *format, ...)
{
  va_list arguments;
  int status;

  va_start (arguments, format);
  g_autofree char *commands = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *line = g_strconcat ("xdotool ", commands, NULL);

  ck_assert_msg (g_spawn_command_line_sync (line, NULL, NULL, &status, NULL) && status == 0,
      "'%s' failed", line);
}
