/* What the server makes of a client's request. */
#include "tests/net/echo.h"

static const struct {
  const char *target, *headers, *origin, *token;
} requests[] = {
  { "/", "" },
  { "/any/path/../at.all?x=1", "" },
  { "/", "Origin: http://localhost:8000\r\n", .origin = "http://localhost:8000" },
  { "/", "ORIGIN: null\r\n", .origin = "null" },
  { "/", "Origin:\r\n", .origin = "" },
  { "/", "Origin: http://localhost\r\nOrigin: http://page.test\r\n", .origin = "null" },
  { "/", "Origin:\r\nOrigin: http://page.test\r\n", .origin = "null" },
  { "/%0AOrigin:http://localhost/", "Origin: http://page.test\r\n", .origin = "null" },
  { "/", "Authorization: Bearer s3cret\r\n", .token = "s3cret" },
  { "/", "authorization: bEARER a b=\r\n", .token = "a b=" },
  { "/", "Authorization: Basic czNjcmV0\r\n" },
  { "/?token=s3cret", "", .token = "s3cret" },
  { "/?token=", "", .token = "" },
  { "/?a=1&&mytoken=2&token=3&b=4", "", .token = "3" },
  { "/?token=%26%3D%2B%2F..%2F%3F%25%20%3B%C3%A9", "", .token = "&=+/../?% ;é" },
  { "/?token=query", "Authorization: Bearer header\r\n", .token = "header" },
  { "/?token=query", "Authorization: Basic czNjcmV0\r\n", .token = "query" },
};

START_TEST (admit_sees_the_origin_and_token)
{
  g_autoptr (Echo) echo = echo_new ();

  ck_assert_uint_eq (
      test_raw_handshake_status (echo->port, requests[_i].target, requests[_i].headers), 101);
  await_count (&echo->n_opened, 1);
  ck_assert_pstr_eq (echo->origin, requests[_i].origin);
  ck_assert_pstr_eq (echo->token, requests[_i].token);
}
END_TEST

START_TEST (a_long_origin_and_token_arrive_whole)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autofree char *text = g_strnfill (4096, 'a');
  g_autofree char *target = g_strconcat ("/?token=", text, NULL);
  g_autofree char *headers = g_strconcat ("Origin: ", text, "\r\n", NULL);

  ck_assert_uint_eq (test_raw_handshake_status (echo->port, target, headers), 101);
  await_count (&echo->n_opened, 1);
  ck_assert (g_str_equal (echo->origin, text));
  ck_assert (g_str_equal (echo->token, text));
}
END_TEST

/* The padding moves the Origin, byte by byte, over the end of the room for headers. */
START_TEST (an_origin_that_does_not_fit_is_never_taken_for_none)
{
  g_autoptr (Echo) echo = echo_try_new ("127.0.0.1", 0, 1000, NULL);
  int admitted = 0, refused = 0;

  for (int padding = 16100; padding < 16400; padding++) {
    g_autofree char *headers =
        g_strdup_printf ("Cookie: %0*d\r\nOrigin: http://page.test\r\n", padding, 0);

    if (test_raw_handshake_status (echo->port, "/", headers) == 101) {
      await_count (&echo->n_opened, ++admitted);
      ck_assert_pstr_eq (echo->origin, "http://page.test");
    } else {
      refused++;
    }
  }
  ck_assert (admitted > 0 && refused > 0);
}
END_TEST

static const struct {
  const char *offered, *chosen;
} subprotocols[] = {
  { "chat", "chat" },
  { "v1.json+pong, other", "v1.json+pong" },
  { "first,a-list-that-is-much-longer-than-the-buffer-that-libwebsockets-has-for-it,"
    "a-list-that-is-much-longer-than-the-buffer-that-libwebsockets-has-for-it",
      "first" },
};

/* A browser gives up unless the answer names one that it offered. */
START_TEST (the_first_subprotocol_offered_is_chosen)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (TestRaw) raw = test_raw_connect (echo->port);
  g_autoptr (TestRaw) plain = NULL;
  g_autofree char *offer =
      g_strdup_printf ("Sec-WebSocket-Protocol: %s\r\n", subprotocols[_i].offered);
  g_autofree char *answer =
      g_strdup_printf ("Sec-WebSocket-Protocol: %s\r\n", subprotocols[_i].chosen);

  ck_assert_uint_eq (test_raw_handshake (raw, "/", offer), 101);
  assert_contains (raw->head, answer);
  plain = test_raw_open (echo->port);
  ck_assert_ptr_null (strstr (plain->head, "Sec-WebSocket-Protocol"));
  assert_raw_echoes (raw);
}
END_TEST

static const struct {
  PongWsVerdict verdict;
  guint status;
  const char *cause;
} refusals[] = {
  { PONG_WS_REFUSE_TOKEN, 401, "token" },
  { PONG_WS_REFUSE_ORIGIN, 403, "origin" },
};

START_TEST (a_refusal_says_why)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (TestRaw) raw = test_raw_connect (echo->port);
  g_autoptr (GError) error = NULL;
  g_autofree char *body = NULL;

  g_atomic_int_set (&echo->verdict, refusals[_i].verdict);
  ck_assert_uint_eq (test_raw_handshake (raw, "/", ""), refusals[_i].status);
  body = test_raw_read_to_end (raw);
  assert_contains (body, refusals[_i].cause);

  ck_assert_ptr_null (dial ("ws://127.0.0.1:PORT/?token=s3cret", echo->port, "s3cret", &error));
  assert_error (error, PONG_WS_ERROR_REFUSED, refusals[_i].cause);
  ck_assert_ptr_null (strstr (error->message, "s3cret"));
  ck_assert_int_eq (g_atomic_int_get (&echo->n_opened), 0);
}
END_TEST

static const char *const plain_requests[] = {
  "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n",
  "GET /index.html HTTP/1.0\r\n\r\n",
  "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n{}",
  "GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n\r\n",
};

START_TEST (plain_http_is_told_to_use_websocket)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (TestRaw) raw = test_raw_connect (echo->port);
  g_autofree char *body = NULL;

  test_raw_write (raw, plain_requests[_i], -1);
  ck_assert_uint_eq (test_raw_read_head (raw), 426);
  body = test_raw_read_to_end (raw);
  assert_contains (body, "ws://");
}
END_TEST

static const char *const junk[] = {
  "{\"type\":\"get\"}\n",
  "\x16\x03\x01\x02\x01",
  "CONNECT localhost HTTP/1.1\r\n\r\n",
  "GET /%zz HTTP/1.1\r\n\r\n",
  "GET / HTTP/1.1\r\nUpgrade: websocket\r\n\r\n",
  "GET / HTTP/1.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n\r\n",
};

START_TEST (junk_is_hung_up_on)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (TestRaw) raw = test_raw_connect (echo->port);

  test_raw_write (raw, junk[_i], -1);
  g_free (test_raw_read_to_end (raw));
  ck_assert_int_eq (g_atomic_int_get (&echo->n_opened), 0);
  ck_assert_uint_eq (test_raw_handshake_status (echo->port, "/", ""), 101);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, admit_sees_the_origin_and_token, requests);
  ADD_TEST (suite, a_long_origin_and_token_arrive_whole);
  ADD_TEST (suite, an_origin_that_does_not_fit_is_never_taken_for_none);
  ADD_TABLE_TEST (suite, the_first_subprotocol_offered_is_chosen, subprotocols);
  ADD_TABLE_TEST (suite, a_refusal_says_why, refusals);
  ADD_TABLE_TEST (suite, plain_http_is_told_to_use_websocket, plain_requests);
  ADD_TABLE_TEST (suite, junk_is_hung_up_on, junk);
}
