#include "net/ws-url.h"

#include <string.h>

#include "net/ws.h"

/* libwebsockets would cut anything longer short. */
#define MAX_HOST 110
#define MAX_URL 2000

static gboolean
fits_in_header (const char *text)
{
  for (const char *c = text; *c; c++) {
    if (*c == ' ' || g_ascii_iscntrl (*c))
      return FALSE;
  }
  return TRUE;
}

static const char *
find_fault (const char *text, GUri *uri)
{
  const char *scheme = uri ? g_uri_get_scheme (uri) : "";
  const char *host = uri ? g_uri_get_host (uri) : NULL;

  if (!host || !*host || (!g_str_equal (scheme, "ws") && !g_str_equal (scheme, "wss")))
    return "the URL is not of the form ws://host:port/path or wss://host:port/path";
  if (g_uri_get_port (uri) == 0)
    return "the URL has port 0";
  if (!fits_in_header (text) || !fits_in_header (host))
    return "the URL has a space or a control character";
  if (strlen (text) > MAX_URL || strlen (host) > MAX_HOST)
    return "the URL or its host name is too long";
  return NULL;
}

static PongWsUrl *
take_apart (GUri *uri)
{
  PongWsUrl *url = g_new0 (PongWsUrl, 1);
  const char *path = g_uri_get_path (uri);
  const char *query = g_uri_get_query (uri);
  int port = g_uri_get_port (uri);
  GString *authority = g_string_new (NULL);

  url->secure = g_str_equal (g_uri_get_scheme (uri), "wss");
  url->host = g_strdup (g_uri_get_host (uri));
  url->port = url->secure ? 443 : 80;
  g_string_printf (authority, strchr (url->host, ':') ? "[%s]" : "%s", url->host);
  if (port > 0) {
    url->port = port;
    g_string_append_printf (authority, ":%d", port);
  }
  url->authority = g_string_free (authority, FALSE);
  url->target = g_strconcat (*path ? path : "/", query ? "?" : NULL, query, NULL);
  url->name = g_strconcat (g_uri_get_scheme (uri), "://", url->authority, path, NULL);
  return url;
}

PongWsUrl *
pong_ws_url_parse (const char *text, GError **error)
{
  g_autoptr (GUri) uri = g_uri_parse (text, G_URI_FLAGS_ENCODED, NULL);
  const char *fault = find_fault (text, uri);

  if (fault) {
    g_set_error_literal (error, PONG_WS_ERROR, PONG_WS_ERROR_ADDRESS, fault);
    return NULL;
  }
  return take_apart (uri);
}

void
pong_ws_url_free (PongWsUrl *url)
{
  g_free (url->host);
  g_free (url->authority);
  g_free (url->target);
  g_free (url->name);
  g_free (url);
}
