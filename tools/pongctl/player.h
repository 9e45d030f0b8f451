/* Who plays a side, as the command line says it. */
#pragma once

#include <glib.h>

#include "sim/computer.h"

typedef struct {
  gboolean human;
  gboolean paper; /* a sheet plays when there is one, and else the computer */
  PongComputerKind computer;
  gboolean seeded;               /* a bot whose personality comes from each match's seed */
  gboolean given[PONG_N_TRAITS]; /* traits that stay as they are in computer, even so */
  const char *name;              /* lives as long as the program */
  const char *spec;              /* what player_parse () made it from; likewise */
} Player;

Player player_at_level (PongAiLevel level);

/* "human", "paper", a level, "bot", "bot:PRESET" or "bot:SEED". */
gboolean player_parse (Player *player, const char *text, GError **error);
gboolean player_parse_trait (Player *player, PongTrait trait, const char *text, GError **error);

PongComputerKind player_get_computer (const Player *player, PongSide side, guint32 match_seed);

/* The specs of the levels, the named bots and paper. */
GStrv player_list_computers (void);

/* A paragraph for --help. */
char *player_describe_all (gboolean with_human, gboolean with_paper);
