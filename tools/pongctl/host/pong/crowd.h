/* A room's teams, in crowd mode. */
#pragma once

#include "tools/pongctl/host/pong/room.h"

/* Puts @member in the smaller team. With both sides fixed, they stay queued. */
void crowd_add (Room *room, Member *member);

/* Moves the fewest and newest members that it takes to make the teams even. */
void crowd_even_out (Room *room);

/* The median target of those who have steered since @since. FALSE if nobody has. */
gboolean crowd_get_median (const Room *room, PongSide side, gint64 since, double *y);
