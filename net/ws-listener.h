/* A listening socket. It is ours because libwebsockets binds more than it is asked to and does not
 * say why it failed, and not a GSocket because that has the whole process ignore SIGPIPE. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct {
  int fd;
  int spare_fd; /* given up for a moment to turn a client away when no descriptor is left */
  guint16 port;
} PongWsListener;

/* Arguments and errors are those of pong_ws_new_server (). Clear @listener even after a failure. */
gboolean pong_ws_listener_open (PongWsListener *listener, const char *host, guint16 port,
    gboolean loopback_only, GError **error);

/* Returns a socket and sets @name to its "address:port", or returns -1 if nobody is waiting. */
int pong_ws_listener_accept (PongWsListener *listener, char **name);

void pong_ws_listener_clear (PongWsListener *listener);

G_END_DECLS
