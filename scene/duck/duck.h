/* Duck Hunt, as a game for the overlay. */
#pragma once

#include "scene/game.h"

G_BEGIN_DECLS

extern const PongGame duck_game;

G_END_DECLS
