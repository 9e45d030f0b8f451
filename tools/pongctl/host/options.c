#include "tools/pongctl/host/options.h"

#include "tools/pongctl/host/door.h"

void
options_clear (Options *options)
{
  char *texts[] = { options->game, options->port, options->listen, options->public_url,
    options->watch_url, options->tls_cert, options->tls_key, options->max_clients,
    options->first_to, options->pong.computer, options->pong.players[PONG_LEFT],
    options->pong.players[PONG_RIGHT], options->ducks.mode, options->ducks.seconds,
    options->ducks.magazine, options->ducks.reload, options->ducks.stream_delay,
    options->ducks.max_rewind };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    g_free (texts[i]);
}

static gboolean
is_given (const GOptionEntry *entry)
{
  return entry->arg == G_OPTION_ARG_NONE ? *(gboolean *) entry->arg_data
                                         : *(char **) entry->arg_data != NULL;
}

/* Refuses those of @entries that fill the @size bytes at @part, unless @game is being hosted. */
static gboolean
check_part (const Options *options, const GOptionEntry *entries, const char *game,
    gconstpointer part, gsize size)
{
  for (; entries->long_name && !g_str_equal (options->game, game); entries++) {
    const char *field = entries->arg_data, *first = part;

    if (field >= first && field < first + size && is_given (entries)) {
      cli_warn ("--%s is for --game %s, not %s", entries->long_name, game, options->game);
      return FALSE;
    }
  }
  return TRUE;
}

#define TEXT_OPTION(name, field, what, blurb)                                                      \
  {                                                                                                \
    name, 0, 0, G_OPTION_ARG_FILENAME, &options->field, blurb, what                                \
  }
#define SWITCH_OPTION(name, field, blurb)                                                          \
  {                                                                                                \
    name, 0, 0, G_OPTION_ARG_NONE, &options->field, blurb                                          \
  }

gboolean
options_parse (Options *options, Cli *cli)
{
  const GOptionEntry entries[] = {
    TEXT_OPTION ("game", game, "pong|ducks", "The game (default: pong)"),
    TEXT_OPTION ("port", port, "N",
        "The port for pages and players; 0 for any (default: " G_STRINGIFY (DEFAULT_PORT) ")"),
    SWITCH_OPTION ("lan", lan, "Let in other machines, on every IPv4 address"),
    TEXT_OPTION ("listen", listen, "ADDRESS", "Listen on this address (default: 127.0.0.1)"),
    TEXT_OPTION (
        "public-url", public_url, "URL", "The address of a proxy or tunnel that leads here"),
    TEXT_OPTION ("tls-cert", tls_cert, "FILE", "Serve HTTPS with this certificate chain"),
    TEXT_OPTION ("tls-key", tls_key, "FILE", "Its private key"),
    TEXT_OPTION ("watch-url", watch_url, "URL", "Show players the stream from this WHEP endpoint"),
    TEXT_OPTION ("max-clients", max_clients, "N",
        "Players and watchers at once (default: " G_STRINGIFY (DEFAULT_MAX_CLIENTS) ")"),
    SWITCH_OPTION ("typed-names", typed_names, "Let players choose the names that go on air"),
    TEXT_OPTION ("first-to", first_to, "N", "Points that win (default: 7; with ducks, 10)"),
    SWITCH_OPTION ("crowd", pong.crowd, "Pong: put everyone in one of two teams"),
    TEXT_OPTION ("computer", pong.computer, "PLAYER",
        "Pong: who plays where no person does (default: medium)"),
    TEXT_OPTION ("left", pong.players[PONG_LEFT], "PLAYER",
        "Pong: keep the left side for this player, such as paper"),
    TEXT_OPTION ("right", pong.players[PONG_RIGHT], "PLAYER", "Pong: likewise the right"),
    CALIBRATION_OPTIONS (&options->pong.calibration),
    TEXT_OPTION ("mode", ducks.mode, "free|timed|first",
        "Ducks: how a round ends (default: timed; first with --first-to)"),
    TEXT_OPTION ("seconds", ducks.seconds, "N", "Ducks: the length of a timed round (default: 60)"),
    TEXT_OPTION ("magazine", ducks.magazine, "N", "Ducks: rounds in a full gun (default: 6)"),
    TEXT_OPTION ("reload", ducks.reload, "SECONDS",
        "Ducks: how long a round takes to come back (default: 3)"),
    TEXT_OPTION ("stream-delay", ducks.stream_delay, "SECONDS",
        "Ducks: how late players see the stream (default: 0.15)"),
    TEXT_OPTION ("max-rewind", ducks.max_rewind, "SECONDS",
        "Ducks: how far back a shot may be tested (default: 1)"),
    SWITCH_OPTION ("cameras", ducks.cameras, "Ducks: let players put their faces on air"),
    { NULL },
  };
  g_autofree char *players = player_describe_all (FALSE, TRUE);

  if (!cli_parse_with_notes (cli, entries, players))
    return FALSE;
  if (!options->game)
    options->game = g_strdup ("pong");
  if (!g_strv_contains ((const char *[]){ "pong", "ducks", NULL }, options->game)) {
    cli_warn ("--game: '%s' is not pong or ducks", options->game);
    return FALSE;
  }
  return check_part (options, entries, "pong", &options->pong, sizeof options->pong) &&
      check_part (options, entries, "ducks", &options->ducks, sizeof options->ducks);
}
