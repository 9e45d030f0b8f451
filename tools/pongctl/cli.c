#include "tools/pongctl/cli.h"

#include <glib-unix.h>
#include <signal.h>

#include "net/ws.h"

static GOptionContext *
new_option_context (const Command *command, const char *notes)
{
  g_autofree char *examples =
      g_strconcat (notes, *notes ? "\n" : "", "Examples:\n", command->examples, NULL);
  g_autofree char *name = g_strconcat ("pongctl ", command->name, NULL);
  GOptionContext *context = g_option_context_new (command->arguments);

  g_set_prgname (name);
  g_option_context_set_summary (context, command->summary);
  g_option_context_set_description (context, examples);
  return context;
}

gboolean
cli_parse (Cli *cli, const GOptionEntry *entries)
{
  return cli_parse_with_notes (cli, entries, "");
}

gboolean
cli_parse_with_notes (Cli *cli, const GOptionEntry *entries, const char *notes)
{
  GStrv operands = NULL;
  /* As file names, arguments reach us as typed in any locale. */
  const GOptionEntry shared_entries[] = {
    { "overlay", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &cli->overlays,
        "The overlay, as ws:// or wss://; may be repeated (default: " DEFAULT_OVERLAY ")", "URL" },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands },
    { NULL },
  };
  const Command *command = cli->command;
  g_autoptr (GOptionContext) context = new_option_context (command, notes);
  g_autoptr (GError) error = NULL;

  if (entries)
    g_option_context_add_main_entries (context, entries, NULL);
  g_option_context_add_main_entries (
      context, command->offline ? shared_entries + 1 : shared_entries, NULL);
  if (!g_option_context_parse_strv (context, &cli->arguments, &error)) {
    cli_warn ("%s; see 'pongctl %s --help'", error->message, command->name);
    return FALSE;
  }

  g_strfreev (cli->arguments);
  cli->arguments = operands ? operands : g_new0 (char *, 1);
  if (!cli->overlays)
    cli->overlays = g_strdupv ((char *[]){ (char *) DEFAULT_OVERLAY, NULL });
  if (cli->arguments[0] && !command->arguments) {
    cli_warn ("unexpected '%s'; see 'pongctl %s --help'", cli->arguments[0], command->name);
    return FALSE;
  }
  return TRUE;
}

gboolean
cli_read_integer (const char *option, const char *text, guint64 min, guint64 max, guint64 *value)
{
  if (!text || g_ascii_string_to_unsigned (text, 10, min, max, value, NULL))
    return TRUE;
  cli_warn ("--%s: '%s' is not a whole number from %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT,
      option, text, min, max);
  return FALSE;
}

static gboolean
on_stop_signal (gpointer data)
{
  const StopSignal *stop = data;

  cli_quit (stop->cli, STATUS_SIGNAL + stop->number);
  return G_SOURCE_CONTINUE;
}

void
cli_catch_signals (Cli *cli)
{
  static const int numbers[N_STOP_SIGNALS] = { SIGINT, SIGTERM, SIGHUP };

  for (guint i = 0; i < N_STOP_SIGNALS; i++) {
    struct sigaction action;

    cli->stops[i] = (StopSignal){ cli, numbers[i] };
    /* Under nohup a hang-up is to be ignored. */
    sigaction (numbers[i], NULL, &action);
    if (numbers[i] != SIGHUP || action.sa_handler != SIG_IGN)
      cli->stops[i].source = g_unix_signal_add (numbers[i], on_stop_signal, &cli->stops[i]);
  }
}

Status
cli_run (Cli *cli)
{
  g_autoptr (GMainLoop) loop = g_main_loop_new (NULL, FALSE);

  cli->loop = loop;
  g_main_loop_run (loop);
  cli->loop = NULL;
  for (guint i = 0; i < N_STOP_SIGNALS; i++)
    g_clear_handle_id (&cli->stops[i].source, g_source_remove);
  return cli->status;
}

void
cli_quit (Cli *cli, Status status)
{
  if (cli->status == STATUS_OK)
    cli->status = status;
  g_main_loop_quit (cli->loop);
}

Status
cli_status_of (const GError *error)
{
  if (error->domain != PONG_WS_ERROR)
    return STATUS_FAILED;
  switch (error->code) {
    case PONG_WS_ERROR_ADDRESS:
      return STATUS_USAGE;
    case PONG_WS_ERROR_REFUSED:
    case PONG_WS_ERROR_TLS:
      return STATUS_REFUSED;
    default:
      return STATUS_UNREACHABLE;
  }
}
