/* The host's server. It parses on its own thread, and hands over when asked, so that no number of
 * clients wakes the main loop. */
#pragma once

#include "net/message.h"
#include "tools/pongctl/host/door.h"
#include "tools/pongctl/host/hosted.h"

/* Operators get in even when the room is full. */
#define GATE_SPARE_PEERS 64

typedef struct _Gate Gate;

typedef struct {
  void (*opened) (PongWsPeer *peer, gpointer user_data);
  void (*message) (PongWsPeer *peer, json_t *message, gpointer user_data);
  void (*closed) (PongWsPeer *peer, gpointer user_data);
} GateHandlers;

/* Listens as @door says, and puts the port there. */
Gate *gate_new (Door *door, const HostedGame *game, GError **error);
void gate_free (Gate *gate);

/* Calls @handlers for all that has happened since the last time. */
void gate_hand_over (Gate *gate, const GateHandlers *handlers, gpointer user_data);

void gate_send_error (PongWsPeer *peer, const char *reason);
