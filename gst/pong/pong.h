/* Pong, as a game for the overlay. */
#pragma once

#include "gst/game.h"

G_BEGIN_DECLS

extern const PongGame pong_game;

G_END_DECLS
