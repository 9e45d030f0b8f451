/* The limit on messages a second. */
#include "tests/net/echo.h"

#define RATE 5
#define BURST (2 * RATE)

START_TEST (a_burst_is_allowed_and_then_the_rate)
{
  g_autoptr (Echo) echo = echo_try_new_site (NULL, NULL, RATE, NULL);
  g_autoptr (TestRaw) raw = test_raw_open (echo->port);

  for (int i = 0; i < BURST; i++)
    assert_raw_echoes (raw);
  for (int i = 0; i < RATE; i++) {
    g_usleep (G_TIME_SPAN_SECOND / RATE);
    assert_raw_echoes (raw);
  }
}
END_TEST

START_TEST (a_message_that_takes_many_reads_counts_once)
{
  g_autoptr (Echo) echo = echo_try_new_site (NULL, NULL, RATE, NULL);
  g_autoptr (TestClient) client = test_client_connect (echo->port);

  for (int i = 1; i < BURST; i++)
    test_client_send (client, "mute%*s", ECHO_MAX_MESSAGE - 4, "");
  /* Long enough for the bytes to be counted too. */
  g_usleep (G_TIME_SPAN_SECOND);
  assert_echoes (client);
}
END_TEST

static const struct {
  guint8 first_frame, other_frames;
  const char *payload;
} floods[] = {
  { TEST_FINAL | TEST_TEXT, TEST_FINAL | TEST_TEXT, "mute" },
  { TEST_TEXT, TEST_CONTINUATION, "" },
  { TEST_FINAL | TEST_PONG, TEST_FINAL | TEST_PONG, "x" },
  { TEST_FINAL | TEST_PONG, TEST_FINAL | TEST_PONG, "" },
  { TEST_FINAL | TEST_PING, TEST_FINAL | TEST_PING, "x" },
};

START_TEST (a_flood_of_any_frame_is_cut_and_others_carry_on)
{
  g_autoptr (Echo) echo = echo_try_new_site (NULL, NULL, RATE, NULL);
  g_autoptr (TestRaw) other = test_raw_open (echo->port);
  g_autoptr (TestRaw) flooder = test_raw_open (echo->port);
  g_autoptr (GString) frames = g_string_new (NULL);
  gint64 deadline = test_deadline ();

  for (int i = 0; i < 1000; i++)
    test_raw_append_frame (frames, floods[_i].other_frames, floods[_i].payload, -1);
  test_raw_send_frame (flooder, floods[_i].first_frame, floods[_i].payload, -1);
  while (test_raw_write (flooder, frames->str, frames->len))
    ck_assert_int_lt (g_get_monotonic_time (), deadline);
  await_count (&echo->n_closed, 1);
  assert_error (echo->error, PONG_WS_ERROR_CLOSED, "4004: too many messages");
  ck_assert_int_lt (echo->n_messages, 100);
  assert_raw_echoes (other);
}
END_TEST

START_TEST (a_client_that_is_too_fast_is_told_so)
{
  g_autoptr (Echo) echo = echo_try_new_site (NULL, NULL, RATE, NULL);
  g_autoptr (TestClient) client = test_client_connect (echo->port);
  g_autoptr (GError) error = NULL;

  for (int i = 0; i < 1000; i++)
    test_client_send (client, "mute");
  error = test_client_await_close (client);
  assert_error (error, PONG_WS_ERROR_CLOSED, "4004: too many messages");
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, a_burst_is_allowed_and_then_the_rate);
  ADD_TEST (suite, a_message_that_takes_many_reads_counts_once);
  ADD_TABLE_TEST (suite, a_flood_of_any_frame_is_cut_and_others_carry_on, floods);
  ADD_TEST (suite, a_client_that_is_too_fast_is_told_so);
}
