#include "gst/control/access.h"

/* Digests are compared, so that the time taken tells nothing of the token. */
static gboolean
is_same_secret (const char *a, const char *b)
{
  g_autofree char *digest_a = g_compute_checksum_for_string (G_CHECKSUM_SHA256, a, -1);
  g_autofree char *digest_b = g_compute_checksum_for_string (G_CHECKSUM_SHA256, b, -1);

  return g_str_equal (digest_a, digest_b);
}

static gboolean
is_local_origin (const char *origin)
{
  static const char *const local_hosts[] = { "localhost", "127.0.0.1", "::1", NULL };
  g_autofree char *lower_case = g_ascii_strdown (origin, -1);
  g_autoptr (GUri) uri = g_uri_parse (lower_case, G_URI_FLAGS_NONE, NULL);

  return uri && g_uri_get_host (uri) && g_strv_contains (local_hosts, g_uri_get_host (uri));
}

PongWsVerdict
pong_access_check (const PongWsRequest *request, const char *token)
{
  if (token && !(request->token && is_same_secret (request->token, token)))
    return PONG_WS_REFUSE_TOKEN;
  if (!token && request->origin && !is_local_origin (request->origin))
    return PONG_WS_REFUSE_ORIGIN;
  return PONG_WS_ADMIT;
}
