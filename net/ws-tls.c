#include "net/ws-tls.h"

#include <openssl/x509v3.h>

#include "net/ws.h"

gboolean
pong_ws_tls_init (PongWsTls *tls, GError **error)
{
  *tls = (PongWsTls){ .context = SSL_CTX_new (TLS_client_method ()), .store_loaded = G_ONCE_INIT };
  if (!tls->context) {
    g_set_error_literal (error, PONG_WS_ERROR, PONG_WS_ERROR_TLS, "cannot start OpenSSL");
    return FALSE;
  }
  SSL_CTX_set_verify (tls->context, SSL_VERIFY_PEER, NULL);
  SSL_CTX_set_min_proto_version (tls->context, TLS1_2_VERSION);
  return TRUE;
}

void
pong_ws_tls_clear (PongWsTls *tls)
{
  g_clear_pointer (&tls->context, SSL_CTX_free);
}

static gpointer
load_system_store (gpointer context)
{
  SSL_CTX_set_default_verify_paths (context);
  return NULL;
}

void
pong_ws_tls_load_system_store (PongWsTls *tls)
{
  g_once (&tls->store_loaded, load_system_store, tls->context);
}

const char *
pong_ws_tls_get_certificate_fault (const SSL *session)
{
  long result = SSL_get_verify_result (session);

  return result == X509_V_OK ? NULL : X509_verify_cert_error_string (result);
}

gboolean
pong_ws_tls_certificate_names (const SSL *session, const char *host)
{
  X509 *certificate = SSL_get_peer_certificate (session);
  int match;

  if (!certificate)
    return FALSE;
  match = g_hostname_is_ip_address (host)
      ? X509_check_ip_asc (certificate, host, 0)
      : X509_check_host (certificate, host, 0, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS, NULL);
  X509_free (certificate);
  return match == 1;
}
