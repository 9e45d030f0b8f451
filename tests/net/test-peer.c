/* What a server can do with a peer: read its token, close it, and send to many. */
#include "tests/net/echo.h"

static const struct {
  const char *url, *bearer, *token;
} tokens[] = {
  { "ws://127.0.0.1:PORT/socket", NULL, NULL },
  { "ws://127.0.0.1:PORT/socket?token=a%20b", NULL, "a b" },
  { "ws://127.0.0.1:PORT/socket", "s3cret", "s3cret" },
};

START_TEST (a_peer_keeps_its_token_even_after_it_has_closed)
{
  g_autoptr (Echo) echo = echo_new_site ();

  test_client_free (dial (tokens[_i].url, echo->port, tokens[_i].bearer, NULL));
  await_count (&echo->n_closed, 1);
  ck_assert_pstr_eq (pong_ws_peer_get_token (echo->peer), tokens[_i].token);
}
END_TEST

START_TEST (a_close_follows_what_was_queued_and_both_ends_learn_why)
{
  const int count = 200;
  g_autoptr (Echo) echo = echo_new_site ();
  g_autoptr (TestClient) client = test_client_connect (echo->port);
  g_autoptr (GError) error = NULL;

  await_count (&echo->n_opened, 1);
  for (int i = 0; i < count; i++)
    pong_ws_peer_send (echo->peer, "before");
  pong_ws_peer_close (echo->peer, 4999, "first");
  pong_ws_peer_close (echo->peer, 4000, "second");
  for (int i = 0; i < count; i++)
    g_free (test_client_receive_text (client));
  error = test_client_await_close (client);
  assert_error (error, PONG_WS_ERROR_CLOSED, "closed with code 4999: first");
  await_count (&echo->n_closed, 1);
  assert_error (echo->error, PONG_WS_ERROR_CLOSED, "closed with code 4999: first");
}
END_TEST

START_TEST (nothing_is_delivered_after_a_close_even_from_the_same_packet)
{
  g_autoptr (Echo) echo = echo_new_site ();
  g_autoptr (TestRaw) raw = test_raw_open (echo->port);
  g_autoptr (GString) packet = g_string_new (NULL);

  test_raw_append_frame (packet, TEST_FINAL | TEST_TEXT, "leave now", -1);
  test_raw_append_frame (packet, TEST_FINAL | TEST_TEXT, "hello", -1);
  test_raw_write (raw, packet->str, packet->len);
  ck_assert_uint_eq (test_raw_await_close (raw), 4002);
  await_count (&echo->n_closed, 1);
  ck_assert_int_eq (echo->n_messages, 1);
}
END_TEST

START_TEST (a_long_reason_is_cut_between_characters)
{
  g_autoptr (Echo) echo = echo_new_site ();
  g_autoptr (TestRaw) raw = test_raw_open (echo->port);
  g_autofree char *request = g_strdup_printf ("leave %122sé and more", "");
  g_autoptr (GString) payload = NULL;
  guint8 opcode = 0;

  test_raw_send_text (raw, request);
  payload = test_raw_receive_frame (raw, &opcode);
  ck_assert_uint_eq (opcode, TEST_CLOSE);
  ck_assert_uint_eq (payload->len, 2 + 122);
}
END_TEST

static void
assert_receives (TestClient *client, const char *expected)
{
  g_autofree char *text = test_client_receive_text (client);

  ck_assert_str_eq (text, expected);
}

START_TEST (one_text_reaches_peers_of_any_kind_and_skips_closed_ones)
{
  g_autoptr (Echo) site = echo_new_site ();
  g_autoptr (Echo) server = echo_new ();
  g_autoptr (PongWsPeer) gone = NULL;
  g_autoptr (TestClient) first = NULL;
  g_autoptr (TestClient) second = test_client_connect (server->port);

  test_client_free (test_client_connect (site->port));
  await_count (&site->n_closed, 1);
  gone = pong_ws_peer_ref (site->peer);
  first = test_client_connect (site->port);
  await_count (&site->n_opened, 2);
  await_count (&server->n_opened, 1);

  /* A dialled peer masks what it sends, which must not spoil the text for the others. */
  pong_ws_send_to_all (
      (PongWsPeer *[]){ test_client_get_peer (first), gone, site->peer, server->peer }, 4, "news");
  assert_receives (first, "news");
  assert_receives (first, "news");
  assert_receives (second, "news");
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, a_peer_keeps_its_token_even_after_it_has_closed, tokens);
  ADD_TEST (suite, a_close_follows_what_was_queued_and_both_ends_learn_why);
  ADD_TEST (suite, nothing_is_delivered_after_a_close_even_from_the_same_packet);
  ADD_TEST (suite, a_long_reason_is_cut_between_characters);
  ADD_TEST (suite, one_text_reaches_peers_of_any_kind_and_skips_closed_ones);
}
