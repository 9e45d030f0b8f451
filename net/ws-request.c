#include "net/ws-request.h"

#include <string.h>

#define BEARER "Bearer "
#define TOKEN_ARGUMENT "token="

/* One occurrence of a header, or one decoded argument of the query, however long. */
static char *
get_field (struct lws *wsi, enum lws_token_indexes field, int index)
{
  int length = lws_hdr_fragment_length (wsi, field, index);
  g_autofree char *value = g_strnfill (length, '\0');

  if (lws_hdr_copy_fragment (wsi, value, length + 1, field, index) < 0)
    return NULL;
  return g_steal_pointer (&value);
}

char *
pong_ws_request_get_origin (struct lws *wsi)
{
  g_autofree char *second = get_field (wsi, WSI_TOKEN_ORIGIN, 1);

  /* Neither can be believed: libwebsockets reads what follows %0A in a path as a header, so a web
   * page can put an Origin of its choice before its real one. */
  return second ? g_strdup ("null") : get_field (wsi, WSI_TOKEN_ORIGIN, 0);
}

char *
pong_ws_request_get_token (struct lws *wsi)
{
  g_autofree char *authorization = get_field (wsi, WSI_TOKEN_HTTP_AUTHORIZATION, 0);

  if (authorization && g_ascii_strncasecmp (authorization, BEARER, strlen (BEARER)) == 0)
    return g_strdup (authorization + strlen (BEARER));

  for (int i = 0;; i++) {
    g_autofree char *argument = get_field (wsi, WSI_TOKEN_HTTP_URI_ARGS, i);

    if (!argument)
      return NULL;
    if (g_str_has_prefix (argument, TOKEN_ARGUMENT))
      return g_strdup (argument + strlen (TOKEN_ARGUMENT));
  }
}

char *
pong_ws_request_get_subprotocol (struct lws *wsi)
{
  g_autofree char *list = get_field (wsi, WSI_TOKEN_PROTOCOL, 0);

  return list ? g_strndup (list, strcspn (list, ", \t")) : NULL;
}

gboolean
pong_ws_request_is_get (struct lws *wsi)
{
  return lws_hdr_total_length (wsi, WSI_TOKEN_GET_URI) > 0;
}

gboolean
pong_ws_request_is_head (struct lws *wsi)
{
  return lws_hdr_total_length (wsi, WSI_TOKEN_HEAD_URI) > 0;
}

gboolean
pong_ws_request_has_body (struct lws *wsi)
{
  g_autofree char *length = get_field (wsi, WSI_TOKEN_HTTP_CONTENT_LENGTH, 0);
  g_autofree char *second_length = get_field (wsi, WSI_TOKEN_HTTP_CONTENT_LENGTH, 1);

  return (length && !g_str_equal (length, "0")) || second_length ||
      lws_hdr_total_length (wsi, WSI_TOKEN_HTTP_TRANSFER_ENCODING) > 0;
}

gboolean
pong_ws_request_has_cached (struct lws *wsi, const char *etag)
{
  g_autofree char *list = get_field (wsi, WSI_TOKEN_HTTP_IF_NONE_MATCH, 0);

  return list && (strstr (list, etag) || g_str_equal (list, "*"));
}

void
pong_ws_request_refuse (
    struct lws *wsi, const char *status, const char *headers, const char *explanation)
{
  g_autofree char *padded = g_strdup_printf ("%*sHTTP/1.1 %s\r\n"
                                             "%s"
                                             "Connection: close\r\n"
                                             "Content-Type: text/plain\r\n"
                                             "Content-Length: %zu\r\n"
                                             "\r\n"
                                             "%s\n",
      (int) LWS_PRE, "", status, headers, strlen (explanation) + 1, explanation);
  char *response = padded + LWS_PRE;

  lws_write (wsi, (guint8 *) response, strlen (response), LWS_WRITE_HTTP_HEADERS);
}
