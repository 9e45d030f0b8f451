/* The command line of pongctl host. A text is NULL unless it was given. */
#pragma once

#include "tools/pongctl/cli.h"
#include "tools/pongctl/game.h"
#include "tools/pongctl/paper/calibration.h"

#define DEFAULT_PORT 8080

typedef struct {
  char *game, *port, *listen, *public_url, *watch_url, *tls_cert, *tls_key, *max_clients, *first_to;
  gboolean lan, typed_names;
  struct {
    char *computer, *players[PONG_N_SIDES];
    Calibration calibration;
    gboolean crowd;
  } pong;
  struct {
    char *mode, *seconds, *magazine, *reload, *stream_delay, *max_rewind;
    gboolean cameras;
  } ducks;
} Options;

/* Says what is wrong, if anything. On success, game is "pong" or "ducks". */
gboolean options_parse (Options *options, Cli *cli);
void options_clear (Options *options);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)
