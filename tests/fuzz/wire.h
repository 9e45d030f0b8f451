/* Stands in for net/ws.h at link time, with no socket and no thread. A target plays the other end
 * of each connection. There is one server at a time, and one dialled peer. */
#pragma once

#include "net/message.h"

/* Each target that links this defines it. It gets what is sent to an open peer, which has been
 * checked to be a JSON object with a type. */
void wire_on_sent (PongWsPeer *peer, json_t *message);

/* Connects to the server, and returns a reference. @token may be NULL. */
PongWsPeer *wire_connect (const char *token);

/* The peer that was dialled last. */
PongWsPeer *wire_get_dialled (void);

/* @peer may be NULL. */
gboolean wire_is_open (const PongWsPeer *peer);

/* Delivers @text as net/ws.h promises to: if it is too long or no UTF-8, the connection ends. */
void wire_say (PongWsPeer *peer, const char *text);

/* Does nothing if @peer is NULL, or has ended. */
void wire_hang_up (PongWsPeer *peer);
