/* Too many clients, too many messages, and clients that do not read. */
#include <unistd.h>

#include "tests/net/echo.h"

START_TEST (one_client_too_many_is_told_to_try_later)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (GPtrArray) admitted = connect_many (test_raw_open, echo->port, ECHO_MAX_PEERS);
  g_autoptr (GPtrArray) extras = connect_many (test_raw_open, echo->port, 200);
  g_autoptr (TestClient) extra = test_client_connect (echo->port);
  g_autoptr (GError) error = test_client_await_close (extra);
  g_autoptr (TestClient) successor = NULL;

  assert_error (error, PONG_WS_ERROR_CLOSED, "1013: too many");
  ck_assert_uint_eq (test_raw_await_close (extras->pdata[extras->len - 1]), 1013);
  ck_assert_int_eq (g_atomic_int_get (&echo->n_opened), ECHO_MAX_PEERS);
  assert_raw_echoes (admitted->pdata[0]);

  g_ptr_array_remove_index (admitted, 0);
  await_count (&echo->n_closed, 1);
  successor = test_client_connect (echo->port);
  assert_echoes (successor);
}
END_TEST

START_TEST (a_thousand_clients_are_served)
{
  g_autoptr (Echo) echo = NULL;
  g_autoptr (GPtrArray) clients = NULL;

  limit_descriptors (2100);
  echo = echo_try_new ("127.0.0.1", 0, 1000, NULL);
  clients = connect_many (test_raw_open, echo->port, 1000);
  for (guint i = 0; i < clients->len; i++)
    assert_raw_echoes (clients->pdata[i]);
}
END_TEST

START_TEST (idle_sockets_do_not_keep_a_client_out)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (TestRaw) before = test_raw_open (echo->port);
  g_autoptr (GPtrArray) idle = connect_many (test_raw_connect, echo->port, 400);
  g_autoptr (TestRaw) after = test_raw_open (echo->port);

  assert_raw_echoes (before);
  assert_raw_echoes (after);
  /* It got in before the newest of them timed out. */
  ck_assert_uint_eq (test_raw_handshake (idle->pdata[idle->len - 1], "/", ""), 101);
}
END_TEST

START_TEST (without_descriptors_a_client_is_turned_away_at_once)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (TestRaw) before = test_raw_open (echo->port);
  g_autoptr (TestRaw) extra = NULL;
  int last = -1;

  limit_descriptors (64);
  for (int fd = dup (STDERR_FILENO); fd >= 0; fd = dup (STDERR_FILENO))
    last = fd;
  close (last);
  extra = test_raw_connect (echo->port);
  ck_assert_uint_eq (test_raw_handshake (extra, "/", ""), 0);
  assert_raw_echoes (before);

  limit_descriptors (128);
  ck_assert_uint_eq (test_raw_handshake_status (echo->port, "/", ""), 101);
}
END_TEST

START_TEST (a_client_that_never_reads_is_dropped_though_its_socket_is_full)
{
  g_autoptr (Echo) echo = echo_new ();
  G_GNUC_UNUSED g_autoptr (TestRaw) raw = test_raw_open (echo->port);
  g_autofree char *text = g_strnfill (10000, 'x');
  gint64 deadline = test_deadline ();

  await_count (&echo->n_opened, 1);
  while (!g_atomic_int_get (&echo->n_closed) && g_get_monotonic_time () < deadline) {
    pong_ws_peer_send (echo->peer, text);
    g_usleep (G_TIME_SPAN_MILLISECOND);
  }
  await_count (&echo->n_closed, 1);
  assert_error (echo->error, PONG_WS_ERROR_CLOSED, "1008");
}
END_TEST

START_TEST (an_overflowing_backlog_closes_with_1008)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (TestRaw) raw = test_raw_open (echo->port);
  g_autofree char *request = g_strdup_printf ("repeat %zu", ECHO_MAX_BACKLOG + 1);

  test_raw_send_text (raw, request);
  ck_assert_uint_eq (test_raw_await_close (raw), 1008);
}
END_TEST

/* The replies to any one read are several times the backlog that is allowed. */
START_TEST (a_burst_of_requests_with_long_replies_is_answered_in_full)
{
  const int count = 3000, shortest = 4000;
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (TestRaw) raw = test_raw_open (echo->port);
  g_autoptr (GString) burst = g_string_new (NULL);

  for (int i = 0; i < count; i++) {
    g_autofree char *request = g_strdup_printf ("repeat %d", shortest + i);

    test_raw_append_frame (burst, TEST_FINAL | TEST_TEXT, request, -1);
  }
  test_raw_write (raw, burst->str, burst->len);
  g_usleep (200 * G_TIME_SPAN_MILLISECOND);
  for (int i = 0; i < count; i++) {
    g_autofree char *reply = test_raw_receive_text (raw);

    ck_assert_int_eq (strlen (reply), shortest + i);
  }
  assert_raw_echoes (raw);
}
END_TEST

static gpointer
flood (gpointer raw)
{
  g_autoptr (GString) frames = g_string_new (NULL);

  for (int i = 0; i < 10000; i++)
    test_raw_append_frame (frames, TEST_FINAL | TEST_TEXT, "mute", -1);
  while (test_raw_write (raw, frames->str, frames->len))
    ;
  return NULL;
}

START_TEST (a_flood_does_not_starve_other_clients_or_a_stop)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (TestRaw) flooder = test_raw_open (echo->port);
  GThread *thread = g_thread_new ("flood", flood, flooder);
  g_autoptr (TestRaw) other = test_raw_open (echo->port);

  for (int i = 0; i < 100 || g_atomic_int_get (&echo->n_messages) < 100000; i++)
    assert_raw_echoes (other);
  g_clear_pointer (&echo->ws, pong_ws_free);
  g_thread_join (thread);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, one_client_too_many_is_told_to_try_later);
  ADD_TEST (suite, a_thousand_clients_are_served);
  ADD_TEST (suite, idle_sockets_do_not_keep_a_client_out);
  ADD_TEST (suite, without_descriptors_a_client_is_turned_away_at_once);
  ADD_TEST (suite, a_client_that_never_reads_is_dropped_though_its_socket_is_full);
  ADD_TEST (suite, an_overflowing_backlog_closes_with_1008);
  ADD_TEST (suite, a_burst_of_requests_with_long_replies_is_answered_in_full);
  ADD_TEST (suite, a_flood_does_not_starve_other_clients_or_a_stop);
}
