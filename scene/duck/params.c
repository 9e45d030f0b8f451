#include "scene/duck/params.h"

#include "scene/param-table.h"
#include "sim/flock.h"

G_STATIC_ASSERT (PONG_MAX_DUCKS <= PONG_MAX_ROWS && HUNTER_N_FIELDS <= PONG_MAX_COLUMNS);
G_STATIC_ASSERT (DUCK_PARAM_QR - DUCK_PARAM_NAME_1 < PONG_MAX_TEXTS);

static const GEnumValue mode_values[] = {
  { DUCK_MODE_AUTO, "Birds release ducks", "auto" },
  { DUCK_MODE_MANUAL, "The ducks parameter is the flock", "manual" },
  { 0 },
};
static const PongParamEnum modes = { "GstDuckMode", mode_values };

#define NAME(number)                                                                               \
  [DUCK_PARAM_NAME_1 - 1 + (number)] = { "name_" #number, GAME, TEXT (NAME_LETTERS),               \
    "Name of whoever holds gun " #number ", counting from 1", .slot = 2 + (number) }

/* clang-format off */
static const PongParam duck_fields[DUCK_N_FIELDS] = {
  [DUCK_X] = { "x", GAME, NUMBER (0.5, 0, 1), "Where it was released, from the left" },
  [DUCK_Y] = { "y", GAME, NUMBER (0.5, 0, 1), "Likewise from the top" },
  [DUCK_SIDE] = { "side", GAME, NUMBER (0.1, 0.001, 10), "Its size, in frame heights" },
  [DUCK_AGE] = { "age", GAME, NUMBER (0, 0, 1000),
      "Seconds since then, less freezes; it stops at a hit" },
  [DUCK_HIT] = { "hit", GAME, NUMBER (PONG_DUCK_NOT_HIT, -1, 1000),
      "Seconds since it was hit (negative: it was not)" },
};

static const PongParam hunter_fields[HUNTER_N_FIELDS] = {
  [HUNTER_GUN] = { "gun", GAME, INTEGER (0, 0, DUCK_MAX_GUNS - 1),
      "Chooses the colour, the picture and the name: 0 has name_1" },
  [HUNTER_X] = { "x", GAME, NUMBER (0.5, 0, 1), "The crosshair, from the left" },
  [HUNTER_Y] = { "y", GAME, NUMBER (0.5, 0, 1), "Likewise from the top" },
  [HUNTER_AIM_X] = { "aim_x", GAME, NUMBER (-1, -1, 1),
      "Where the crosshair is heading (negative: nowhere)" },
  [HUNTER_AIM_Y] = { "aim_y", GAME, NUMBER (-1, -1, 1), "Likewise from the top" },
  [HUNTER_SCORE] = { "score", GAME, INTEGER (0, 0, 999), "Ducks hit" },
  [HUNTER_AMMO] = { "ammo", GAME, INTEGER (0, 0, DUCK_MAX_MAGAZINE), "Rounds left" },
  [HUNTER_FIRED] = { "fired", GAME, NUMBER (-1, -1, 1000),
      "Seconds since the gun flashed (negative: it has not)" },
  [HUNTER_FACE] = { "face", GAME, BOOLEAN (FALSE), "Show the gun's picture by the score, mirrored" },
  [HUNTER_AWAY] = { "away", GAME, BOOLEAN (FALSE), "Hide the crosshair and dim the row" },
};

static const PongParamTable duck_columns = { duck_fields, DUCK_N_FIELDS };
static const PongParamTable hunter_columns = { hunter_fields, HUNTER_N_FIELDS };

const PongParam duck_params[DUCK_N_PARAMS] = {
  [DUCK_PARAM_MODE] = { "mode", GAME, ENUM (DUCK_MODE_AUTO, DUCK_MODE_MANUAL),
      "Whether birds release ducks, or those in the ducks parameter show", &modes },
  [DUCK_PARAM_DUCKS] = { "ducks", GAME, LIST (PONG_MAX_DUCKS),
      "The flock in manual mode, as a JSON array", .slot = 0, .columns = &duck_columns },
  [DUCK_PARAM_FREEZE] = { "freeze", GAME, NUMBER (0, 0, 10),
      "Seconds for which pushed ducks stand before they fly on" },
  [DUCK_PARAM_HUNTERS] = { "hunters", GAME, LIST (DUCK_MAX_GUNS),
      "The players in the scoreboard's order, as a JSON array",
      .slot = 1, .columns = &hunter_columns },
  [DUCK_PARAM_PAUSED] = { "paused", GAME, BOOLEAN (FALSE),
      "Draw pushed ducks exactly as they were pushed" },
  [DUCK_PARAM_MAGAZINE] = { "magazine", GAME, INTEGER (6, 1, DUCK_MAX_MAGAZINE),
      "Rounds in a full gun" },
  [DUCK_PARAM_COUNTDOWN] = { "countdown", GAME, NUMBER (0, 0, 10),
      "Seconds until the round starts (0: no countdown)" },
  [DUCK_PARAM_TIME_LEFT] = { "time_left", GAME, NUMBER (-1, -1, 5999),
      "Seconds on the round's clock (negative: no clock)" },
  NAME (1), NAME (2), NAME (3), NAME (4), NAME (5), NAME (6), NAME (7), NAME (8),
  [DUCK_PARAM_BANNER] = { "banner", GAME, TEXT (BANNER_LETTERS),
      "A line across the picture", .slot = 0 },
  [DUCK_PARAM_CAPTION] = { "caption", GAME, TEXT (BANNER_LETTERS),
      "A small line at the bottom", .slot = 1 },
  [DUCK_PARAM_QR] = { "qr", GAME, QR_CODE,
      "A URL to show as a QR code at the bottom left: large until there are hunters", .slot = 2 },

  [DUCK_PARAM_CROSSHAIR_SIZE] = { "crosshair_size", STYLE, NUMBER (0.09, 0.03, 0.25),
      "Crosshairs' size, in shares of the frame's shorter side" },
  [DUCK_PARAM_SHOW_SCORE] = { "show_score", STYLE, BOOLEAN (TRUE),
      "Show the scoreboard" },
  [DUCK_PARAM_SCORE_SIZE] = { "score_size", STYLE, NUMBER (0.08, 0.04, 0.12),
      "Height of a row of the scoreboard, in shares of the frame's shorter side" },
};
/* clang-format on */
