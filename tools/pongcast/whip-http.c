#include "tools/pongcast/whip-http.h"

#include <libsoup/soup.h>
#include <string.h>

#define POST_SECONDS 5
#define DELETE_SECONDS 1
#define MAX_REDIRECTS 4
#define MAX_ANSWER_BYTES 65536

static gboolean
is_same_server (GUri *a, GUri *b)
{
  return g_str_equal (g_uri_get_scheme (a), g_uri_get_scheme (b)) &&
      g_ascii_strcasecmp (g_uri_get_host (a), g_uri_get_host (b)) == 0 &&
      g_uri_get_port (a) == g_uri_get_port (b);
}

static SoupMessage *
new_request (const char *method, GUri *url, GUri *endpoint, const char *token)
{
  SoupMessage *request = soup_message_new_from_uri (method, url);

  soup_message_add_flags (request, SOUP_MESSAGE_NO_REDIRECT);
  if (token && is_same_server (url, endpoint)) {
    g_autofree char *bearer = g_strconcat ("Bearer ", token, NULL);

    soup_message_headers_append (
        soup_message_get_request_headers (request), "Authorization", bearer);
  }
  return request;
}

/* NULL if there is none, or if it would leave HTTPS. */
static GUri *
get_location (SoupMessage *request)
{
  const char *location =
      soup_message_headers_get_one (soup_message_get_response_headers (request), "Location");
  GUri *base = soup_message_get_uri (request);
  g_autoptr (GUri) url =
      location ? g_uri_parse_relative (base, location, SOUP_HTTP_URI_FLAGS, NULL) : NULL;

  if (!url || !g_uri_get_host (url) || !*g_uri_get_host (url))
    return NULL;
  if (!g_str_equal (g_uri_get_scheme (url), "https") &&
      !g_str_equal (g_uri_get_scheme (url), g_uri_get_scheme (base)))
    return NULL;
  return g_steal_pointer (&url);
}

static char *
read_answer (SoupMessage *request, GInputStream *body, GCancellable *cancellable, GError **error)
{
  guint status = soup_message_get_status (request);
  char answer[MAX_ANSWER_BYTES];
  gsize length;

  if (!SOUP_STATUS_IS_SUCCESSFUL (status)) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, "the server answered %u %s%s", status,
        soup_status_get_phrase (status),
        status == SOUP_STATUS_UNAUTHORIZED || status == SOUP_STATUS_FORBIDDEN ? "; check the token"
                                                                              : "");
    return NULL;
  }
  return g_input_stream_read_all (body, answer, sizeof answer, &length, cancellable, error)
      ? g_strndup (answer, length)
      : NULL;
}

char *
whip_post_offer (GUri *endpoint, const char *token, const char *offer, GUri **session,
    GCancellable *cancellable, GError **error)
{
  g_autoptr (SoupSession) http = soup_session_new_with_options (
      "timeout", POST_SECONDS, "user-agent", "pongcast/" PONG_VERSION, NULL);
  g_autoptr (GBytes) sdp = g_bytes_new (offer, strlen (offer));
  g_autoptr (GUri) url = g_uri_ref (endpoint);

  for (int redirects = 0;; redirects++) {
    g_autoptr (SoupMessage) request = new_request (SOUP_METHOD_POST, url, endpoint, token);

    soup_message_set_request_body_from_bytes (request, "application/sdp", sdp);

    g_autoptr (GInputStream) body = soup_session_send (http, request, cancellable, error);

    if (!body)
      return NULL;
    g_uri_unref (url);
    url = get_location (request);
    if (!url || !SOUP_STATUS_IS_REDIRECTION (soup_message_get_status (request)) ||
        redirects == MAX_REDIRECTS) {
      char *answer = read_answer (request, body, cancellable, error);

      *session = answer ? g_steal_pointer (&url) : NULL;
      return answer;
    }
  }
}

void
whip_delete_session (GUri *endpoint, const char *token, GUri *session)
{
  g_autoptr (SoupSession) http = soup_session_new_with_options ("timeout", DELETE_SECONDS, NULL);
  g_autoptr (SoupMessage) request = new_request (SOUP_METHOD_DELETE, session, endpoint, token);
  GInputStream *body = soup_session_send (http, request, NULL, NULL);

  g_clear_object (&body);
}
