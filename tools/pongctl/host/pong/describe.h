/* Pong's part of what pages are told, as HostedGame wants it. The state is a Room. */
#pragma once

#include "tools/pongctl/host/pong/room.h"

void room_describe_welcome (gpointer state, gboolean is_operator, json_t *welcome);
void room_describe_frame (gpointer state, unsigned events, json_t *frame);
void room_describe (gpointer state, json_t *message);
void room_describe_you (gpointer state, const Member *member, json_t *you);
void room_describe_panel (gpointer state, json_t *panel);
