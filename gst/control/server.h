/* An overlay's WebSocket server: who gets in, and what each message does. */
#pragma once

#include "gst/control/control.h"

G_BEGIN_DECLS

typedef struct _PongServer PongServer;

/* Called on the server's thread when a client comes or goes. @clients is how many there now are. */
typedef void (*PongClientFunc) (
    const char *address, gboolean connected, guint clients, gpointer user_data);

/* With no @token (NULL or empty), only loopback will do for @host. */
PongServer *pong_server_new (PongControl *control, const char *host, guint16 port,
    const char *token, PongClientFunc on_client, gpointer user_data, GError **error);
void pong_server_free (PongServer *server);

guint16 pong_server_get_port (PongServer *server);

/* Tells subscribers. From any thread; it never waits for them. */
void pong_server_publish_news (PongServer *server, const PongNews *news);

/* Likewise. @input holds every field of the message but its type. */
void pong_server_publish_input (PongServer *server, json_t *input);

/* Likewise, with what a detector has found. */
void pong_server_publish_regions (PongServer *server, json_t *regions);

G_END_DECLS
