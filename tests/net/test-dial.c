/* The client: URLs, what it sends, and how a dial fails. */
#include <poll.h>

#include "net/ws-url.h"
#include "tests/net/echo.h"

static const struct {
  const char *text, *host;
  guint port;
  const char *authority, *target, *name;
} urls[] = {
  { "ws://host", "host", 80, "host", "/", "ws://host" },
  { "WSS://host/", "host", 443, "host", "/", "wss://host/" },
  { "ws://[::1]:81/a", "::1", 81, "[::1]:81", "/a", "ws://[::1]:81/a" },
  { "ws://host?token=s%26t", "host", 80, "host", "/?token=s%26t", "ws://host" },
  { "wss://me:s3cret@host:8/a%20b?c=d#e", "host", 8, "host:8", "/a%20b?c=d", "wss://host:8/a%20b" },
};

START_TEST (a_url_is_taken_apart)
{
  g_autoptr (PongWsUrl) url = pong_ws_url_parse (urls[_i].text, NULL);

  ck_assert_ptr_nonnull (url);
  ck_assert_int_eq (url->secure, g_str_has_prefix (urls[_i].name, "wss"));
  ck_assert_str_eq (url->host, urls[_i].host);
  ck_assert_uint_eq (url->port, urls[_i].port);
  ck_assert_str_eq (url->authority, urls[_i].authority);
  ck_assert_str_eq (url->target, urls[_i].target);
  ck_assert_str_eq (url->name, urls[_i].name);
}
END_TEST

static const char *const bad_urls[] = {
  "",
  "host:9000",
  "http://host/?token=s3cret",
  "ws://",
  "ws:path",
  "ws://host:0",
  "ws://host:65536",
  "ws://me:s3cret/",
  "ws://[::1",
  "ws://host/%zz?token=s3cret",
  "ws://host/a b",
  "ws://host/\r\nOrigin:x",
  "ws://host%0D%0AOrigin/",
};

START_TEST (a_bad_url_is_refused_without_being_quoted)
{
  g_autoptr (GError) error = NULL;

  ck_assert_ptr_null (pong_ws_url_parse (bad_urls[_i], &error));
  assert_error (error, PONG_WS_ERROR_ADDRESS, "URL");
  ck_assert_ptr_null (strstr (error->message, "s3cret"));
}
END_TEST

static const struct {
  const char *part;
  int repeats;
  gboolean works;
} tokens[] = {
  { "s3cret", 1, TRUE },
  { " é \"%41&+=,;: ", 1, TRUE },
  { "x", 4096, TRUE },
  { "x", 4097, FALSE },
  { "s3cret\r\nOrigin: x", 1, FALSE },
  { "s3cret\n", 1, FALSE },
  { "s3cret\x7f", 1, FALSE },
};

START_TEST (a_token_arrives_unchanged_or_is_not_sent)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (GString) token = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (TestClient) client = NULL;

  for (int i = 0; i < tokens[_i].repeats; i++)
    g_string_append (token, tokens[_i].part);
  client = dial ("ws://127.0.0.1:PORT", echo->port, token->str, &error);
  if (tokens[_i].works) {
    assert_echoes (client);
    ck_assert (g_str_equal (echo->token, token->str));
  } else {
    assert_error (error, PONG_WS_ERROR_REFUSED, "a token cannot have");
    ck_assert_ptr_null (strstr (error->message, "s3cret"));
  }
}
END_TEST

/* A client whose dials the test does not wait for. */
typedef struct {
  PongWs *ws;
  gint n_closed;
  GError *error;
  const char *redial_url;
} Dialler;

static void
on_closed (PongWsPeer *peer, const GError *error, gpointer data)
{
  Dialler *dialler = data;
  G_GNUC_UNUSED g_autoptr (PongWsPeer) again = dialler->redial_url
      ? pong_ws_dial (dialler->ws, dialler->redial_url, NULL, NULL, NULL)
      : NULL;

  g_clear_error (&dialler->error);
  dialler->error = error ? g_error_copy (error) : NULL;
  g_atomic_int_inc (&dialler->n_closed);
}

static Dialler *
dialler_new (void)
{
  static const PongWsLimits limits = { 2, 100, 100 };
  static const PongWsHandlers handlers = { .closed = on_closed };
  Dialler *dialler = g_new0 (Dialler, 1);

  dialler->ws = pong_ws_new_client (&limits, &handlers, dialler, NULL);
  return dialler;
}

static void
dialler_stop (Dialler *dialler)
{
  if (dialler->ws)
    pong_ws_free (dialler->ws);
  dialler->ws = NULL;
}

static void
dialler_free (Dialler *dialler)
{
  dialler_stop (dialler);
  g_clear_error (&dialler->error);
  g_free (dialler);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Dialler, dialler_free)

static PongWsPeer *
dialler_dial (Dialler *dialler, guint port)
{
  g_autofree char *url = g_strdup_printf ("ws://127.0.0.1:%u/a%%20b?c=%%26", port);

  return pong_ws_dial (dialler->ws, url, "s3cret", dialler, NULL);
}

START_TEST (the_request_has_the_path_and_token_but_no_origin)
{
  guint port;
  g_autoptr (TestRaw) listener = test_raw_listen (&port);
  g_autoptr (Dialler) dialler = dialler_new ();
  g_autoptr (PongWsPeer) peer = dialler_dial (dialler, port);
  g_autoptr (TestRaw) server = test_raw_accept (listener);
  g_autofree char *host = g_strdup_printf ("Host: 127.0.0.1:%u\r\n", port);

  test_raw_read_head (server);
  assert_contains (server->head, "GET /a%20b?c=%26 HTTP/1.1\r\n");
  assert_contains (server->head, host);
  assert_contains (server->head, "Authorization: Bearer s3cret\r\n");
  ck_assert_ptr_null (strcasestr (server->head, "origin"));
  ck_assert (g_str_has_suffix (pong_ws_peer_get_name (peer), "/a%20b"));
  ck_assert_ptr_eq (pong_ws_peer_get_data (peer), dialler);
}
END_TEST

static const struct {
  const char *response;
  PongWsError code;
  const char *cause;
} answers[] = {
  { "HTTP/1.1 401 Unauthorized\r\n\r\n", PONG_WS_ERROR_REFUSED, "401" },
  { "HTTP/1.0 403 Forbidden\r\n\r\n", PONG_WS_ERROR_REFUSED, "403" },
  { "HTTP/1.1 502 Bad Gateway\r\nContent-Length: 2\r\n\r\nno", PONG_WS_ERROR_UNREACHABLE, "502" },
  { "HTTP/1.1 200 OK\r\n\r\n", PONG_WS_ERROR_UNREACHABLE, "200" },
  { "HTTP/1.1 302 Found\r\nLocation: /other\r\n\r\n", PONG_WS_ERROR_UNREACHABLE, "302" },
  { "HTTP/1.1 101 Switching Protocols\r\n\r\n", PONG_WS_ERROR_UNREACHABLE, "handshake failed" },
  { "SSH-2.0\r\n", PONG_WS_ERROR_UNREACHABLE, "handshake failed" },
  { "", PONG_WS_ERROR_UNREACHABLE, "handshake failed" },
};

START_TEST (an_answer_other_than_an_upgrade_is_named)
{
  guint port;
  g_autoptr (TestRaw) listener = test_raw_listen (&port);
  g_autoptr (Dialler) dialler = dialler_new ();
  G_GNUC_UNUSED g_autoptr (PongWsPeer) peer = dialler_dial (dialler, port);
  TestRaw *server = test_raw_accept (listener);

  test_raw_read_head (server);
  test_raw_write (server, answers[_i].response, -1);
  test_raw_free (server);
  await_count (&dialler->n_closed, 1);
  assert_error (dialler->error, answers[_i].code, answers[_i].cause);
}
END_TEST

START_TEST (a_port_where_nothing_listens_is_unreachable)
{
  guint port;
  TestRaw *listener = test_raw_listen (&port);
  /* A connection keeps the port from being given to anyone else. */
  G_GNUC_UNUSED g_autoptr (TestRaw) near_end = test_raw_connect (port);
  G_GNUC_UNUSED g_autoptr (TestRaw) far_end = test_raw_accept (listener);
  g_autoptr (GError) error = NULL;

  test_raw_free (listener);
  ck_assert_ptr_null (dial ("ws://127.0.0.1:PORT", port, NULL, &error));
  assert_error (error, PONG_WS_ERROR_UNREACHABLE, "cannot connect");
}
END_TEST

START_TEST (an_unknown_name_is_unreachable)
{
  g_autoptr (GError) error = NULL;

  use_fake_resolver ();
  ck_assert_ptr_null (test_client_dial ("ws://nowhere.test", NULL, &error));
  assert_error (error, PONG_WS_ERROR_UNREACHABLE, "\"nowhere.test\" could not be resolved");
}
END_TEST

START_TEST (a_slow_lookup_holds_up_neither_other_peers_nor_a_stop)
{
  const gint *n_lookups = use_fake_resolver ();
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (Dialler) dialler = dialler_new ();
  G_GNUC_UNUSED g_autoptr (PongWsPeer) slow =
      pong_ws_dial (dialler->ws, "ws://slow.test", NULL, NULL, NULL);
  g_autoptr (PongWsPeer) peer = NULL;

  await_count (n_lookups, 1);
  peer = dialler_dial (dialler, echo->port);
  pong_ws_peer_send (peer, "sent before it opened");
  await_count (&echo->n_messages, 1);
  dialler_stop (dialler);
  ck_assert_int_eq (dialler->n_closed, 2);
}
END_TEST

START_TEST (dialling_again_from_closed_does_not_hold_up_a_stop)
{
  g_autoptr (Dialler) dialler = dialler_new ();

  use_fake_resolver ();
  dialler->redial_url = "ws://nowhere.test";
  pong_ws_peer_unref (pong_ws_dial (dialler->ws, dialler->redial_url, NULL, NULL, NULL));
  for (gint64 deadline = test_deadline (); g_atomic_int_get (&dialler->n_closed) < 20;) {
    ck_assert_int_lt (g_get_monotonic_time (), deadline);
    g_usleep (G_TIME_SPAN_MILLISECOND);
  }
  dialler_stop (dialler);
  ck_assert_int_ge (dialler->n_closed, 20);
}
END_TEST

START_TEST (one_dial_too_many_is_closed)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (Dialler) dialler = dialler_new ();

  for (int i = 0; i < 3; i++)
    pong_ws_peer_unref (dialler_dial (dialler, echo->port));
  await_count (&echo->n_opened, 2);
  await_count (&dialler->n_closed, 1);
  assert_error (dialler->error, PONG_WS_ERROR_CLOSED, "1013");
}
END_TEST

START_TEST (the_client_keeps_to_its_own_message_limit)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (Dialler) dialler = dialler_new ();
  g_autoptr (PongWsPeer) peer = dialler_dial (dialler, echo->port);

  pong_ws_peer_send (peer, "repeat 101");
  await_count (&dialler->n_closed, 1);
  assert_error (dialler->error, PONG_WS_ERROR_CLOSED, "1009");
  await_count (&echo->n_closed, 1);
  assert_error (echo->error, PONG_WS_ERROR_CLOSED, "1009");
}
END_TEST

START_TEST (http_proxy_is_not_used)
{
  guint port;
  g_autoptr (TestRaw) proxy = test_raw_listen (&port);
  g_autofree char *address = g_strdup_printf ("127.0.0.1:%u", port);
  struct pollfd knock = { .fd = proxy->fd, .events = POLLIN };
  g_autoptr (Echo) echo = NULL;
  g_autoptr (TestClient) client = NULL;

  g_setenv ("http_proxy", address, TRUE);
  echo = echo_new ();
  client = test_client_connect (echo->port);
  assert_echoes (client);
  ck_assert_int_eq (poll (&knock, 1, 0), 0);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, a_url_is_taken_apart, urls);
  ADD_TABLE_TEST (suite, a_bad_url_is_refused_without_being_quoted, bad_urls);
  ADD_TABLE_TEST (suite, a_token_arrives_unchanged_or_is_not_sent, tokens);
  ADD_TEST (suite, the_request_has_the_path_and_token_but_no_origin);
  ADD_TABLE_TEST (suite, an_answer_other_than_an_upgrade_is_named, answers);
  ADD_TEST (suite, a_port_where_nothing_listens_is_unreachable);
  ADD_TEST (suite, an_unknown_name_is_unreachable);
  ADD_TEST (suite, a_slow_lookup_holds_up_neither_other_peers_nor_a_stop);
  ADD_TEST (suite, dialling_again_from_closed_does_not_hold_up_a_stop);
  ADD_TEST (suite, one_dial_too_many_is_closed);
  ADD_TEST (suite, the_client_keeps_to_its_own_message_limit);
  ADD_TEST (suite, http_proxy_is_not_used);
}
