/* pongcast: broadcasts video with a game of Pong in it, and stays on the air. */

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "tools/common/output.h"
#include "tools/common/plugin.h"
#include "tools/pongcast/broadcast.h"

#define EXIT_USAGE 2
#define TICKS_A_SECOND 4
#define SECONDS_A_LOG_LINE 10
/* Files are finished long before this. Only a library stuck on a dead server would take longer. */
#define SECONDS_TO_STOP 15

static volatile sig_atomic_t stop_asked;

static void
ask_to_stop (int number)
{
  stop_asked = TRUE;
}

static void
catch_signals (void)
{
  struct sigaction stop = { .sa_handler = ask_to_stop, .sa_flags = SA_RESTART };

  sigaction (SIGINT, &stop, NULL);
  sigaction (SIGTERM, &stop, NULL);
  /* Under nohup a hang-up is to be ignored. */
  if (signal (SIGHUP, SIG_IGN) != SIG_IGN)
    sigaction (SIGHUP, &stop, NULL);
  /* Neither a log's reader nor a full disk may end the broadcast. */
  signal (SIGPIPE, SIG_IGN);
  signal (SIGXFSZ, SIG_IGN);
}

static void
stay_on_air (Broadcast *broadcast)
{
  for (guint tick = 1; !stop_asked && broadcast_can_go_on (broadcast); tick++) {
    g_usleep (G_USEC_PER_SEC / TICKS_A_SECOND);
    if (tick % (TICKS_A_SECOND * (cli_owns_terminal () ? 1 : SECONDS_A_LOG_LINE)) != 0)
      continue;

    g_autofree char *status = broadcast_take_status (broadcast);

    if (!cli_show_status ("%s", status))
      cli_print ("%s", status);
  }
  cli_show_status ("%s", "");
}

static int
fail (const GError *error)
{
  gboolean usage = error->domain == G_OPTION_ERROR;

  cli_warn ("%s%s", error->message, usage ? "; see 'pongcast --help'" : "");
  return usage ? EXIT_USAGE : EXIT_FAILURE;
}

int
main (int argc, char **argv)
{
  g_auto (Options) options = { 0 };
  g_autoptr (GError) error = NULL;

  cli_init ("pongcast");
  if (!options_parse (&options, argv, &error))
    return fail (error);
  catch_signals ();
  /* On a server, libwayland would print an error when GStreamer looks for a display. */
  g_setenv ("XDG_RUNTIME_DIR", g_get_user_runtime_dir (), FALSE);
  gst_init (NULL, NULL);

  Broadcast *broadcast = load_own_plugin (&error) ? broadcast_start (&options, &error) : NULL;

  if (!broadcast)
    return fail (error);
  stay_on_air (broadcast);
  alarm (SECONDS_TO_STOP);
  return broadcast_stop (broadcast) ? EXIT_SUCCESS : EXIT_FAILURE;
}
