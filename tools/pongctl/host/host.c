/* pongctl host */

#include "tools/pongctl/host/host.h"

#include <signal.h>

#include "tools/pongctl/metronome.h"

#define MOST_CLIENTS 100000

static gboolean
step (gpointer user_data)
{
  Host *host = user_data;

  host_hear_clients (host);

  unsigned events = host->hosted.game->step (host->hosted.state);

  /* The stream comes before the pages. */
  studio_step (host->studio);
  host_broadcast (host, events);
  return TRUE;
}

static gboolean
read_door (Door *door, const Options *options)
{
  guint64 port = DEFAULT_PORT, max_clients = DEFAULT_MAX_CLIENTS;

  if (options->lan && options->listen) {
    cli_warn ("give --lan or --listen, not both");
    return FALSE;
  }
  if (!cli_read_integer ("port", options->port, 0, G_MAXUINT16, &port) ||
      !cli_read_integer ("max-clients", options->max_clients, 1, MOST_CLIENTS, &max_clients))
    return FALSE;
  *door = (Door){
    .address = options->listen ? options->listen
        : options->lan         ? "0.0.0.0"
                               : "127.0.0.1",
    .port = port,
    .public_url = options->public_url,
    .watch_url = options->watch_url,
    .tls_cert = options->tls_cert,
    .tls_key = options->tls_key,
    .max_clients = max_clients,
  };
  secret_make (door->operator_secret, SECRET_LETTERS);
  return door_check (door);
}

static gboolean
open_game (Host *host, const Options *options)
{
  const HostedGame *game =
      g_str_equal (options->game, hosted_ducks.scene->name) ? &hosted_ducks : &hosted_pong;
  gpointer state = game->open (options, host_on_dismiss, host);

  if (!state)
    return FALSE;
  host->hosted = (Hosted){ game, state, game->get_roster (state) };
  game->allow_typed_names (state, options->typed_names);
  return TRUE;
}

static Status
serve (Host *host, Cli *cli)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (Studio) studio = host->studio = studio_new (cli, &host->hosted);
  g_autoptr (Metronome) metronome = metronome_new (step, host);

  if (!studio)
    return cli->status;
  host->gate = gate_new (&host->door, host->hosted.game, &error);
  if (!host->gate) {
    cli_warn ("%s", error->message);
    return STATUS_FAILED;
  }
  /* A script may read the URLs and leave; a new code is printed all the same. */
  signal (SIGPIPE, SIG_IGN);
  host_change_code (host);
  metronome_start (metronome);

  Status status = cli_run (cli);

  /* The stream first: it must not show a code that leads nowhere. */
  g_clear_pointer (&studio, studio_free);
  host_forget_clients (host);
  gate_free (host->gate);
  return status;
}

static Status
run (Cli *cli)
{
  g_auto (Options) options = { 0 };
  Host host = { 0 };

  if (!options_parse (&options, cli) || !read_door (&host.door, &options) ||
      !open_game (&host, &options))
    return STATUS_USAGE;

  Status status = serve (&host, cli);

  host_clear_bulletins (&host);
  host.hosted.game->close (host.hosted.state);
  g_free (host.join_url);
  return status;
}

const Command host_command = {
  .name = "host",
  .summary = "Let an audience scan a code and play from their phones",
  .examples = "  pongctl host --lan\n"
              "  pongctl host --lan --game ducks --first-to 10\n"
              "  pongctl host --crowd --public-url https://pong.example.org\n"
              "  pongctl host --lan --tls-cert cert.pem --tls-key key.pem\n",
  .run = run,
};
