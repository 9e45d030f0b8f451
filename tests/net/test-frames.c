/* Messages on an open connection, and how it closes. */
#include <sys/socket.h>

#include "tests/net/echo.h"

static const gsize lengths[] = { 0, 1, 125, 126, 4096, 4097, 65535, 65536, ECHO_MAX_MESSAGE };

START_TEST (a_message_arrives_whole_in_both_directions)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (TestClient) client = test_client_connect (echo->port);
  g_autofree char *text = g_strnfill (lengths[_i], 'a');
  g_autofree char *reply = NULL;

  test_client_send (client, "%s", text);
  reply = test_client_receive_text (client);
  ck_assert (g_str_equal (reply, text));
  assert_echoes (client);
}
END_TEST

START_TEST (fragments_and_pieces_are_put_together)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (TestRaw) raw = test_raw_open (echo->port);
  g_autoptr (GString) bytes = g_string_new (NULL);
  g_autofree char *reply = NULL;

  test_raw_append_frame (bytes, TEST_TEXT, "caf\xc3", -1);
  test_raw_append_frame (bytes, TEST_FINAL | TEST_PING, "in between", -1);
  test_raw_append_frame (bytes, TEST_CONTINUATION, "\xa9 au lait", -1);
  test_raw_append_frame (bytes, TEST_FINAL | TEST_CONTINUATION, "", -1);
  for (gsize i = 0; i < bytes->len; i++) {
    test_raw_write (raw, bytes->str + i, 1);
    g_usleep (G_TIME_SPAN_MILLISECOND);
  }
  reply = test_raw_receive_text (raw);
  ck_assert_str_eq (reply, "café au lait");
  assert_raw_echoes (raw);
}
END_TEST

START_TEST (a_nul_is_text_like_any_other)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (TestRaw) raw = test_raw_open (echo->port);

  test_raw_send_frame (raw, TEST_FINAL | TEST_TEXT, "mute\0more", 9);
  assert_raw_echoes (raw);
  await_count (&echo->n_messages, 2);
}
END_TEST

static const char too_long[ECHO_MAX_MESSAGE + 1];

static const struct {
  guint8 opcode;
  const char *payload;
  gssize length;
  int fragments;
  guint code;
} bad_messages[] = {
  { TEST_BINARY, "{}", -1, 1, 1003 },
  { TEST_BINARY, "", -1, 1, 1003 },
  { TEST_TEXT, "\xff", -1, 1, 1007 },
  { TEST_TEXT, "cut short \xc3", -1, 1, 1007 },
  { TEST_TEXT, "surrogate \xed\xa0\x80", -1, 1, 1007 },
  { TEST_TEXT, "\0\xff", 2, 1, 1007 },
  { TEST_TEXT, too_long, sizeof too_long, 1, 1009 },
  { TEST_TEXT, too_long, 1000, ECHO_MAX_MESSAGE / 1000 + 1, 1009 },
};

START_TEST (a_bad_message_closes_with_its_code)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (TestRaw) raw = test_raw_open (echo->port);
  g_autofree char *code = g_strdup_printf ("%u", bad_messages[_i].code);

  for (int i = 1; i <= bad_messages[_i].fragments; i++) {
    guint8 opcode = i == 1 ? bad_messages[_i].opcode : TEST_CONTINUATION;

    test_raw_send_frame (raw, opcode | (i == bad_messages[_i].fragments ? TEST_FINAL : 0),
        bad_messages[_i].payload, bad_messages[_i].length);
  }
  test_raw_send_text (raw, "too late");
  ck_assert_uint_eq (test_raw_await_close (raw), bad_messages[_i].code);
  test_raw_send_frame (raw, TEST_FINAL | TEST_CLOSE, "", 0);
  await_count (&echo->n_closed, 1);
  assert_error (echo->error, PONG_WS_ERROR_CLOSED, code);
  ck_assert_int_eq (echo->n_messages, 0);
}
END_TEST

START_TEST (a_huge_frame_is_refused_from_its_header)
{
  static const char start[] = "\x81\xff\x7f\xff\xff\xff\xff\xff\xff\xffmaskx";
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (TestRaw) raw = test_raw_open (echo->port);

  test_raw_write (raw, start, -1);
  ck_assert_uint_eq (test_raw_await_close (raw), 1009);
}
END_TEST

START_TEST (the_client_learns_the_close_code)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (TestClient) client = test_client_connect (echo->port);
  g_autoptr (GError) error = NULL;

  test_client_send (client, "%*s", ECHO_MAX_MESSAGE + 1, "");
  error = test_client_await_close (client);
  assert_error (error, PONG_WS_ERROR_CLOSED, "1009: message is too long");
}
END_TEST

static const struct {
  const char *payload, *message;
} goodbyes[] = {
  { "" },
  { "\x03\xe8" },
  { "\x03\xe9page closed" },
  { "\x0f\xa1odd\x1b[0m\xff", "closed with code 4001: odd?[0m?" },
};

START_TEST (only_an_unusual_close_is_an_error)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (TestRaw) raw = test_raw_open (echo->port);

  test_raw_send_frame (raw, TEST_FINAL | TEST_CLOSE, goodbyes[_i].payload, -1);
  await_count (&echo->n_closed, 1);
  ck_assert_pstr_eq (echo->error ? echo->error->message : NULL, goodbyes[_i].message);
}
END_TEST

START_TEST (hanging_up_without_a_close_is_an_error)
{
  g_autoptr (Echo) echo = echo_new ();

  test_raw_free (test_raw_open (echo->port));
  await_count (&echo->n_closed, 1);
  assert_error (echo->error, PONG_WS_ERROR_UNREACHABLE, "broke");
}
END_TEST

/* The unread greeting turns its close into a reset. */
START_TEST (what_a_client_sent_before_hanging_up_still_arrives)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (GString) frames = g_string_new (NULL);
  TestRaw *raw = test_raw_open (echo->port);
  char first_byte;

  await_count (&echo->n_opened, 1);
  pong_ws_peer_send (echo->peer, "greeting");
  ck_assert_int_eq (recv (raw->fd, &first_byte, 1, 0), 1);
  for (int i = 0; i < 1000; i++)
    test_raw_append_frame (frames, TEST_FINAL | TEST_TEXT, "mute", -1);
  test_raw_write (raw, frames->str, frames->len);
  test_raw_free (raw);
  await_count (&echo->n_messages, 1000);
}
END_TEST

START_TEST (a_stopping_client_sends_what_is_queued)
{
  g_autoptr (Echo) echo = echo_new ();
  TestClient *client = test_client_connect (echo->port);

  for (int i = 0; i < 200; i++)
    test_client_send (client, "mute");
  test_client_free (client);
  await_count (&echo->n_closed, 1);
  ck_assert_int_eq (echo->n_messages, 200);
  ck_assert_ptr_null (echo->error);
}
END_TEST

START_TEST (a_stopping_server_sends_what_is_queued)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (TestClient) client = test_client_connect (echo->port);

  await_count (&echo->n_opened, 1);
  pong_ws_peer_send (echo->peer, "{\"type\":\"bye\"}");
  g_clear_pointer (&echo->ws, pong_ws_free);
  json_decref (test_client_await (client, "bye"));
  ck_assert_ptr_null (test_client_await_close (client));
}
END_TEST

START_TEST (a_peer_outlives_its_server)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (TestRaw) raw = test_raw_open (echo->port);

  await_count (&echo->n_opened, 1);
  pong_ws_peer_set_data (echo->peer, raw);
  g_clear_pointer (&echo->ws, pong_ws_free);
  pong_ws_peer_send (echo->peer, "to nobody");
  ck_assert_ptr_eq (pong_ws_peer_get_data (echo->peer), raw);
  ck_assert_uint_eq (test_raw_await_close (raw), 1001);
}
END_TEST

#define SENDERS 4
#define MESSAGES_EACH 2000

static gpointer
send_numbers (gpointer client)
{
  static gint senders;
  int sender = g_atomic_int_add (&senders, 1);

  for (int i = 0; i < MESSAGES_EACH; i++)
    test_client_send (client, "{'sender':%d,'number':%d}", sender, i);
  return NULL;
}

START_TEST (messages_from_many_threads_keep_their_order)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (TestClient) client = test_client_connect (echo->port);
  GThread *threads[SENDERS];
  int next[SENDERS] = { 0 };

  for (int i = 0; i < SENDERS; i++)
    threads[i] = g_thread_new ("sender", send_numbers, client);
  for (int i = 0; i < SENDERS * MESSAGES_EACH; i++) {
    g_autoptr (json_t) message = test_client_receive (client);
    int sender = json_number_value (json_object_get (message, "sender"));

    ck_assert_int_eq (json_number_value (json_object_get (message, "number")), next[sender]++);
  }
  for (int i = 0; i < SENDERS; i++)
    g_thread_join (threads[i]);
}
END_TEST

/* If a send had to wait for the loop's next timer, this would outlast the test's time limit. */
START_TEST (a_send_from_another_thread_wakes_the_loop)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (TestClient) client = test_client_connect (echo->port);

  for (int i = 0; i < 1000; i++)
    assert_echoes (client);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, a_message_arrives_whole_in_both_directions, lengths);
  ADD_TEST (suite, fragments_and_pieces_are_put_together);
  ADD_TEST (suite, a_nul_is_text_like_any_other);
  ADD_TABLE_TEST (suite, a_bad_message_closes_with_its_code, bad_messages);
  ADD_TEST (suite, a_huge_frame_is_refused_from_its_header);
  ADD_TEST (suite, the_client_learns_the_close_code);
  ADD_TABLE_TEST (suite, only_an_unusual_close_is_an_error, goodbyes);
  ADD_TEST (suite, hanging_up_without_a_close_is_an_error);
  ADD_TEST (suite, what_a_client_sent_before_hanging_up_still_arrives);
  ADD_TEST (suite, a_stopping_client_sends_what_is_queued);
  ADD_TEST (suite, a_stopping_server_sends_what_is_queued);
  ADD_TEST (suite, a_peer_outlives_its_server);
  ADD_TEST (suite, messages_from_many_threads_keep_their_order);
  ADD_TEST (suite, a_send_from_another_thread_wakes_the_loop);
}
