/* Peers that go quiet. These tests mostly sleep. */
#include "tests/net/echo.h"

START_TEST (an_unfinished_handshake_times_out)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (TestRaw) silent = test_raw_connect (echo->port);
  g_autoptr (TestRaw) dribbling = test_raw_connect (echo->port);
  gint64 deadline = test_deadline ();

  test_raw_write (dribbling, "GET /", -1);
  while (test_raw_write (dribbling, "a", -1)) {
    ck_assert_int_lt (g_get_monotonic_time (), deadline);
    g_usleep (100 * G_TIME_SPAN_MILLISECOND);
  }
  ck_assert_uint_eq (test_raw_read_head (silent), 0);
}
END_TEST

START_TEST (only_a_client_that_neither_sends_nor_answers_pings_is_dropped)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (TestClient) only_answers = test_client_connect (echo->port);
  g_autoptr (TestRaw) only_sends = test_raw_open (echo->port);
  g_autoptr (TestRaw) asleep = NULL;
  gint64 deadline;

  /* A head start, so that the others would be dropped first. */
  g_usleep (G_TIME_SPAN_SECOND);
  asleep = test_raw_open (echo->port);
  deadline = test_deadline ();
  while (!g_atomic_int_get (&echo->n_closed) && g_get_monotonic_time () < deadline) {
    test_raw_send_text (only_sends, "mute");
    g_usleep (500 * G_TIME_SPAN_MILLISECOND);
  }
  await_count (&echo->n_closed, 1);
  assert_error (echo->error, PONG_WS_ERROR_UNREACHABLE, "no sign of life");
  ck_assert_uint_eq (test_raw_await_close (asleep), 0);
  assert_echoes (only_answers);
  assert_raw_echoes (only_sends);
}
END_TEST

START_TEST (a_client_that_asks_but_never_reads_is_dropped)
{
  const int count = 1000;
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (TestRaw) raw = test_raw_open (echo->port);

  for (int i = 0; i < count; i++)
    test_raw_send_text (raw, "repeat 50000");
  await_count (&echo->n_closed, 1);
  assert_error (echo->error, PONG_WS_ERROR_CLOSED, "1008");
  ck_assert_int_lt (echo->n_messages, count / 4);
}
END_TEST

START_TEST (a_dial_to_a_frozen_server_times_out)
{
  guint port;
  G_GNUC_UNUSED g_autoptr (TestRaw) listener = test_raw_listen (&port);
  g_autoptr (GError) error = NULL;

  ck_assert_ptr_null (dial ("ws://127.0.0.1:PORT", port, NULL, &error));
  assert_error (error, PONG_WS_ERROR_UNREACHABLE, "no answer within 5 s");
}
END_TEST

static void
freeze (PongWsPeer *peer, gpointer thaw)
{
  g_async_queue_pop (thaw);
}

START_TEST (a_client_notices_that_its_server_froze)
{
  static const PongWsLimits limits = { 1, 100, 100 };
  static const PongWsHandlers handlers = { .opened = freeze };
  g_autoptr (GAsyncQueue) thaw = g_async_queue_new ();
  g_autoptr (PongWs) server =
      pong_ws_new_server ("127.0.0.1", 0, TRUE, &limits, &handlers, thaw, NULL);
  g_autoptr (TestClient) client = test_client_connect (pong_ws_get_port (server));
  g_autoptr (GError) error = test_client_await_close (client);

  assert_error (error, PONG_WS_ERROR_UNREACHABLE, "no sign of life");
  g_async_queue_push (thaw, thaw);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, an_unfinished_handshake_times_out);
  ADD_TEST (suite, only_a_client_that_neither_sends_nor_answers_pings_is_dropped);
  ADD_TEST (suite, a_client_that_asks_but_never_reads_is_dropped);
  ADD_TEST (suite, a_dial_to_a_frozen_server_times_out);
  ADD_TEST (suite, a_client_notices_that_its_server_froze);
}
