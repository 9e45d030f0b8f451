/* The options that describe a match, which play and simulate share. */
#pragma once

#include "tools/pongctl/cli.h"
#include "tools/pongctl/game.h"

typedef struct {
  GameSetup game;
  const char *record; /* a path, or NULL */
  gboolean overwrite;
} Setup;

/* Parses these options and the command's own @entries. It says what is wrong, if anything. */
gboolean setup_parse (Setup *setup, Cli *cli, const GOptionEntry *entries);
