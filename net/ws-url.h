/* A ws:// or wss:// URL, taken apart for a handshake. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct {
  gboolean secure;
  char *host; /* a name, or an address without brackets */
  guint16 port;
  char *authority; /* for the Host header */
  char *target;    /* path and query */
  char *name;      /* the URL without the parts that may hold a secret */
} PongWsUrl;

/* Errors do not quote @text, which may hold a token. */
PongWsUrl *pong_ws_url_parse (const char *text, GError **error);
void pong_ws_url_free (PongWsUrl *url);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PongWsUrl, pong_ws_url_free)

G_END_DECLS
