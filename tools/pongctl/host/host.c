/* pongctl host */

#include "tools/pongctl/host/host.h"

#include <signal.h>

#include "tools/pongctl/metronome.h"

#define DEFAULT_PORT 8080
#define MOST_CLIENTS 100000

static gboolean
step (gpointer user_data)
{
  Host *host = user_data;

  host_hear_clients (host);

  unsigned events = room_step (&host->room);

  /* The stream comes before the pages. */
  studio_step (host->studio);
  host_broadcast (host, events);
  return TRUE;
}

typedef struct {
  char *port, *listen, *public_url, *watch_url, *tls_cert, *tls_key, *max_clients, *computer,
      *first_to;
  char *players[PONG_N_SIDES];
  Calibration calibration;
  gboolean lan, crowd, typed_names;
} Options;

static void
options_clear (Options *options)
{
  char *texts[] = { options->port, options->listen, options->public_url, options->watch_url,
    options->tls_cert, options->tls_key, options->max_clients, options->computer, options->first_to,
    options->players[PONG_LEFT], options->players[PONG_RIGHT] };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    g_free (texts[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

#define TEXT_OPTION(name, field, what, blurb)                                                      \
  {                                                                                                \
    name, 0, 0, G_OPTION_ARG_FILENAME, &options->field, blurb, what                                \
  }
#define SWITCH_OPTION(name, field, blurb)                                                          \
  {                                                                                                \
    name, 0, 0, G_OPTION_ARG_NONE, &options->field, blurb                                          \
  }

static gboolean
parse (Cli *cli, Options *options)
{
  const GOptionEntry entries[] = {
    TEXT_OPTION ("port", port, "N",
        "The port for pages and players; 0 for any (default: " G_STRINGIFY (DEFAULT_PORT) ")"),
    SWITCH_OPTION ("lan", lan, "Let in other machines, on every IPv4 address"),
    TEXT_OPTION ("listen", listen, "ADDRESS", "Listen on this address (default: 127.0.0.1)"),
    TEXT_OPTION (
        "public-url", public_url, "URL", "The address of a proxy or tunnel that leads here"),
    TEXT_OPTION ("tls-cert", tls_cert, "FILE", "Serve HTTPS with this certificate chain"),
    TEXT_OPTION ("tls-key", tls_key, "FILE", "Its private key"),
    TEXT_OPTION ("watch-url", watch_url, "URL", "Show players the stream from this WHEP endpoint"),
    SWITCH_OPTION ("crowd", crowd, "Put everyone in one of two teams"),
    SWITCH_OPTION ("typed-names", typed_names, "Let players choose the names that go on air"),
    TEXT_OPTION (
        "computer", computer, "PLAYER", "Who plays where no person does (default: medium)"),
    TEXT_OPTION (
        "left", players[PONG_LEFT], "PLAYER", "Keep the left side for this player, such as paper"),
    TEXT_OPTION ("right", players[PONG_RIGHT], "PLAYER", "Likewise the right"),
    CALIBRATION_OPTIONS (&options->calibration),
    TEXT_OPTION ("first-to", first_to, "N", "Points that win (default: 7)"),
    TEXT_OPTION ("max-clients", max_clients, "N",
        "Players and watchers at once (default: " G_STRINGIFY (DEFAULT_MAX_CLIENTS) ")"),
    { NULL },
  };
  g_autofree char *players = player_describe_all (FALSE, TRUE);

  return cli_parse_with_notes (cli, entries, players);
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
read_player (Player *player, PongSide side, const Options *options)
{
  const char *text = options->players[side] ? options->players[side] : options->computer;

  if (player_parse (player, text ? text : "medium", NULL) && !player->human)
    return TRUE;
  cli_warn ("--%s: '%s' is not a level, a bot or paper; see 'pongctl host --help'",
      options->players[side] ? game_side_name (side) : "computer", text);
  return FALSE;
}

static gboolean
open_room (Host *host, const Options *options)
{
  guint64 first_to = PONG_DEFAULT_FIRST_TO;
  Player players[PONG_N_SIDES];

  if (!cli_read_integer ("first-to", options->first_to, 1, PONG_MAX_FIRST_TO, &first_to) ||
      !read_player (&players[PONG_LEFT], PONG_LEFT, options) ||
      !read_player (&players[PONG_RIGHT], PONG_RIGHT, options))
    return FALSE;
  room_init (
      &host->room, &(PongRules){ .first_to = first_to }, options->crowd, host_on_dismiss, host);
  host->room.show.table.calibration = options->calibration;
  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++)
    room_set_computer (&host->room, side, &players[side], options->players[side] != NULL);
  room_allow_typed_names (&host->room, options->typed_names);
  return TRUE;
}

static Status
serve (Host *host, Cli *cli)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (Studio) studio = host->studio = studio_new (cli, &host->room.show);
  g_autoptr (Metronome) metronome = metronome_new (step, host);

  if (!studio)
    return cli->status;
  host->gate = gate_new (&host->door, &error);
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

  if (!parse (cli, &options) || !read_door (&host.door, &options) || !open_room (&host, &options))
    return STATUS_USAGE;

  Status status = serve (&host, cli);

  host_clear_bulletins (&host);
  room_clear (&host.room);
  g_free (host.join_url);
  return status;
}

const Command host_command = {
  .name = "host",
  .summary = "Let an audience scan a code and play from their phones",
  .examples = "  pongctl host --lan\n"
              "  pongctl host --crowd --public-url https://pong.example.org\n"
              "  pongctl host --lan --tls-cert cert.pem --tls-key key.pem\n",
  .run = run,
};
