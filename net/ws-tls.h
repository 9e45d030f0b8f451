/* Whom a client trusts. Left to itself, libwebsockets would also trust the certificates in
 * "../share", and could not check a server that is dialled by its IPv6 address. */
#pragma once

#include <glib.h>
#include <openssl/ssl.h>

G_BEGIN_DECLS

typedef struct {
  SSL_CTX *context;
  GOnce store_loaded;
} PongWsTls;

gboolean pong_ws_tls_init (PongWsTls *tls, GError **error);
void pong_ws_tls_clear (PongWsTls *tls);

/* From any thread. The first call is slow, so it is left until a wss:// URL is dialled. */
void pong_ws_tls_load_system_store (PongWsTls *tls);

/* Why the server's certificate was turned down, or NULL if it was not. */
const char *pong_ws_tls_get_certificate_fault (const SSL *session);

gboolean pong_ws_tls_certificate_names (const SSL *session, const char *host);

G_END_DECLS
