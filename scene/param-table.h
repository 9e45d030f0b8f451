/* Shorthand for the rows of a game's table of parameters. */
#pragma once

#include "scene/param.h"

#define GAME PONG_GROUP_GAME
#define STYLE PONG_GROUP_STYLE
#define AUTO PONG_GROUP_AUTO
#define NUMBER(initial, min, max) PONG_TYPE_NUMBER, initial, min, max
#define INTEGER(initial, min, max) PONG_TYPE_INTEGER, initial, min, max
#define BOOLEAN(initial) PONG_TYPE_BOOLEAN, initial, FALSE, TRUE
#define ENUM(initial, last) PONG_TYPE_ENUM, initial, 0, last
#define TEXT(letters) PONG_TYPE_TEXT, 0, 0, letters
#define QR_CODE TEXT (0)
#define COLOR(initial) PONG_TYPE_COLOR, initial, 0, G_MAXUINT32
#define LIST(rows) PONG_TYPE_LIST, 0, 0, rows
