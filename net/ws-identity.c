#include "net/ws-identity.h"

#include <errno.h>
#include <openssl/err.h>
#include <unistd.h>

#include "net/ws.h"

static int
decline_passphrase (char *buffer, int size, int writing, void *asked)
{
  if (asked)
    *(gboolean *) asked = TRUE;
  return -1;
}

/* Each of the functions that load returns what is wrong with the file, or NULL. */

static const char *
load_chain (SSL_CTX *context, const char *path)
{
  if (access (path, R_OK) < 0)
    return g_strerror (errno);
  if (SSL_CTX_use_certificate_chain_file (context, path) == 1)
    return NULL;
  return ERR_GET_LIB (ERR_peek_error ()) == ERR_LIB_SSL
      ? ERR_reason_error_string (ERR_peek_error ())
      : "it is not a certificate in PEM format";
}

static const char *
load_key (SSL_CTX *context, const char *path)
{
  FILE *file = fopen (path, "re");
  gboolean locked = FALSE;
  gboolean matches;
  EVP_PKEY *key;

  if (!file)
    return g_strerror (errno);
  key = PEM_read_PrivateKey (file, NULL, decline_passphrase, &locked);
  (void) fclose (file);
  if (!key)
    return locked ? "it has a passphrase; \"openssl pkey\" makes a copy without one"
                  : "it is not a private key in PEM format";

  matches = SSL_CTX_use_PrivateKey (context, key) == 1 && SSL_CTX_check_private_key (context) == 1;
  EVP_PKEY_free (key);
  return matches ? NULL : "it does not match the certificate";
}

static gboolean
check_file (const char *kind, const char *path, const char *fault, GError **error)
{
  if (fault)
    g_set_error (
        error, PONG_WS_ERROR, PONG_WS_ERROR_TLS, "cannot use the %s %s: %s", kind, path, fault);
  ERR_clear_error ();
  return !fault;
}

gboolean
pong_ws_identity_load (
    SSL_CTX *context, const char *cert_path, const char *key_path, GError **error)
{
  if (!cert_path || !key_path) {
    g_set_error_literal (
        error, PONG_WS_ERROR, PONG_WS_ERROR_TLS, "TLS needs both a certificate and a key");
    return FALSE;
  }
  SSL_CTX_set_min_proto_version (context, TLS1_2_VERSION);
  SSL_CTX_set_options (context, SSL_OP_NO_RENEGOTIATION);
  SSL_CTX_set_default_passwd_cb (context, decline_passphrase);
  ERR_clear_error ();
  return check_file ("certificate", cert_path, load_chain (context, cert_path), error) &&
      check_file ("key", key_path, load_key (context, key_path), error);
}
