/* The certificate and key that a site shows. We load them because libwebsockets does not say what
 * is wrong with them, and would ask for a passphrase on the terminal. */
#pragma once

#include <glib.h>
#include <openssl/ssl.h>

G_BEGIN_DECLS

/* Also restricts @context to TLS 1.2 and later. Errors are PONG_WS_ERROR_TLS. */
gboolean pong_ws_identity_load (
    SSL_CTX *context, const char *cert_path, const char *key_path, GError **error);

G_END_DECLS
