/* A site's plain HTTP. */
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "tests/net/echo.h"

/* More than the sockets at both ends hold. */
#define HUGE_SIZE 20000000
#define HUGE_PATH "/" G_STRINGIFY (HUGE_SIZE)
#define FEW_DESCRIPTORS 256

static guint
ask (TestRaw *raw, const char *method, const char *target, const char *headers)
{
  test_raw_request (raw, method, target, headers);
  return test_raw_read_head (raw);
}

static void
assert_file_comes (TestRaw *raw, gsize size)
{
  g_autofree char *body = NULL;
  gsize intact = 0;

  ck_assert_uint_eq (test_raw_read_head (raw), 200);
  body = test_raw_read_body (raw);
  while (body[intact] == (char) ('a' + intact % 26))
    intact++;
  ck_assert_uint_eq (intact, size);
  ck_assert_uint_eq (strlen (body), size);
}

static void
assert_serves (TestRaw *raw, gsize size)
{
  g_autofree char *path = g_strdup_printf ("/%zu", size);

  test_raw_request (raw, "GET", path, "");
  assert_file_comes (raw, size);
}

static const gsize sizes[] = { 0, 1, 16384, 16385, 700000 };

START_TEST (files_arrive_whole_and_the_connection_stays_usable)
{
  g_autoptr (Echo) echo = echo_new_site ();
  g_autoptr (TestRaw) raw = test_raw_connect (echo->port);

  assert_serves (raw, sizes[_i]);
  assert_serves (raw, sizes[_i]);
  ck_assert_uint_eq (test_raw_handshake (raw, "/", ""), 101);
  assert_raw_echoes (raw);
}
END_TEST

START_TEST (head_gives_the_headers_and_no_body)
{
  g_autoptr (Echo) echo = echo_new_site ();
  g_autoptr (TestRaw) raw = test_raw_connect (echo->port);

  ck_assert_uint_eq (ask (raw, "HEAD", "/missing", ""), 404);
  ck_assert_uint_eq (ask (raw, "HEAD", "/30", ""), 200);
  assert_contains (raw->head, "\r\nContent-Length: 30\r\n");
  assert_contains (raw->head, "\r\nContent-Type: text/x-test\r\n");
  assert_contains (raw->head, "\r\nX-Content-Type-Options: nosniff\r\n");
  assert_contains (raw->head, "\r\nCache-Control: no-cache\r\n");
  assert_contains (raw->head, "\r\nX-Site: echo\r\n");
  assert_serves (raw, 5);
}
END_TEST

static const struct {
  const char *target, *path;
} targets[] = {
  { "/", "/" },
  { "/a%20b.js?token=1", "/a b.js" },
  { "/a/../../%2e%2e/b", "/b" },
};

START_TEST (the_site_is_asked_for_a_plain_path_and_may_have_none)
{
  g_autoptr (Echo) echo = echo_new_site ();
  g_autoptr (TestRaw) raw = test_raw_connect (echo->port);

  ck_assert_uint_eq (ask (raw, "GET", targets[_i].target, ""), 404);
  await_count (&echo->n_requests, 1);
  ck_assert_str_eq (echo->path, targets[_i].path);
  g_free (test_raw_read_body (raw));
  assert_serves (raw, 5);
}
END_TEST

static const struct {
  const char *path;
  guint status;
} revisits[] = { { "/30", 304 }, { "/count", 200 } };

START_TEST (only_an_unchanged_file_is_not_sent_again)
{
  g_autoptr (Echo) echo = echo_new_site ();
  g_autoptr (TestRaw) raw = test_raw_connect (echo->port);
  g_autofree char *etag = NULL;
  g_autofree char *condition = NULL;

  ask (raw, "HEAD", revisits[_i].path, "");
  etag = test_raw_get_header (raw, "ETag");
  condition = g_strdup_printf ("If-None-Match: \"other\", W/%s\r\n", etag);
  ck_assert_uint_eq (ask (raw, "GET", revisits[_i].path, condition), revisits[_i].status);
  if (revisits[_i].status == 200)
    g_free (test_raw_read_body (raw));
  assert_serves (raw, 5);
}
END_TEST

static const struct {
  const char *method, *headers;
  guint status;
} refusals[] = {
  { "POST", "Content-Length: 5\r\n", 405 },
  { "PUT", "", 405 },
  { "DELETE", "", 405 },
  { "OPTIONS", "", 405 },
  { "GET", "Content-Length: 5\r\n", 400 },
  { "GET", "Content-Length: 0\r\nContent-Length: 5\r\n", 400 },
  { "GET", "Transfer-Encoding: chunked\r\n", 400 },
};

START_TEST (other_methods_and_bodies_are_refused)
{
  g_autoptr (Echo) echo = echo_new_site ();
  g_autoptr (TestRaw) raw = test_raw_connect (echo->port);

  ck_assert_uint_eq (
      ask (raw, refusals[_i].method, "/5", refusals[_i].headers), refusals[_i].status);
  g_free (test_raw_read_to_end (raw));
  ck_assert_int_eq (g_atomic_int_get (&echo->n_requests), 0);
}
END_TEST

START_TEST (requests_sent_together_are_answered_in_order)
{
  g_autoptr (Echo) echo = echo_new_site ();
  g_autoptr (TestRaw) raw = test_raw_connect (echo->port);

  test_raw_write (raw,
      "GET /1 HTTP/1.1\r\n\r\nGET /900000 HTTP/1.1\r\n\r\nGET /2 HTTP/1.1\r\n\r\n"
      "GET /900001 HTTP/1.1\r\nConnection: close\r\n\r\n",
      -1);
  assert_file_comes (raw, 1);
  assert_file_comes (raw, 900000);
  assert_file_comes (raw, 2);
  assert_file_comes (raw, 900001);
  ck_assert_uint_eq (test_raw_read_head (raw), 0);
}
END_TEST

START_TEST (a_client_that_never_reads_holds_up_nobody_and_is_timed_out)
{
  g_autoptr (Echo) echo = echo_new_site ();
  g_autoptr (TestRaw) idle = test_raw_connect (echo->port);
  g_autoptr (TestRaw) stuck = test_raw_connect (echo->port);
  struct pollfd hangup = { stuck->fd, POLLRDHUP };

  test_raw_request (stuck, "GET", HUGE_PATH, "");
  await_count (&echo->n_requests, 1);
  /* Left unread, this turns the close into a reset, which overtakes the file. */
  test_raw_request (stuck, "GET", "/1", "");
  assert_serves (idle, 5);
  ck_assert_int_eq (poll (&hangup, 1, TEST_WAIT_SECONDS * 1000), 1);
  ck_assert_uint_eq (test_raw_read_head (idle), 0);
  ck_assert_int_eq (g_atomic_int_get (&echo->n_requests), 2);
}
END_TEST

START_TEST (a_site_can_stop_in_the_middle_of_a_file)
{
  g_autoptr (Echo) echo = echo_new_site ();
  g_autoptr (TestRaw) raw = test_raw_connect (echo->port);
  g_autofree char *part = NULL;

  ck_assert_uint_eq (ask (raw, "GET", HUGE_PATH, ""), 200);
  g_clear_pointer (&echo->ws, pong_ws_free);
  part = test_raw_read_to_end (raw);
  ck_assert_uint_lt (strlen (part), HUGE_SIZE);
}
END_TEST

START_TEST (a_thousand_browsers_push_out_neither_each_other_nor_a_player)
{
  const int connections = 6000;
  g_autoptr (Echo) echo = NULL;
  g_autoptr (TestClient) player = NULL;
  g_autoptr (GPtrArray) crowd = NULL;

  limit_descriptors (2 * connections + 200);
  echo = echo_new_site ();
  player = test_client_connect (echo->port);
  crowd = connect_many (test_raw_connect, echo->port, connections);
  for (int round = 0; round < 3; round++) {
    for (int i = 0; i < connections; i++)
      test_raw_request (crowd->pdata[i], "GET", "/100", "");
    for (int i = 0; i < connections; i++)
      assert_file_comes (crowd->pdata[i], 100);
  }
  assert_echoes (player);
}
END_TEST

/* Leaves the descriptors below FEW_DESCRIPTORS to the site. */
static TestRaw *
connect_from_above (guint port)
{
  TestRaw *raw = test_raw_connect (port);
  int low = raw->fd;

  raw->fd = fcntl (low, F_DUPFD_CLOEXEC, FEW_DESCRIPTORS);
  close (low);
  return raw;
}

START_TEST (short_of_descriptors_the_stillest_connection_makes_way)
{
  g_autoptr (Echo) echo = NULL;
  g_autoptr (TestRaw) busy = NULL;
  g_autoptr (GPtrArray) crowd = g_ptr_array_new_with_free_func ((GDestroyNotify) test_raw_free);

  limit_descriptors (FEW_DESCRIPTORS);
  echo = echo_new_site ();
  limit_descriptors (3 * FEW_DESCRIPTORS);
  busy = test_raw_connect (echo->port);
  for (int i = 0; i < FEW_DESCRIPTORS; i++) {
    g_ptr_array_add (crowd, connect_from_above (echo->port));
    assert_serves (crowd->pdata[i], 1);
    assert_serves (busy, 1);
  }
  ck_assert_uint_eq (ask (crowd->pdata[0], "GET", "/1", ""), 0);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, files_arrive_whole_and_the_connection_stays_usable, sizes);
  ADD_TEST (suite, head_gives_the_headers_and_no_body);
  ADD_TABLE_TEST (suite, the_site_is_asked_for_a_plain_path_and_may_have_none, targets);
  ADD_TABLE_TEST (suite, only_an_unchanged_file_is_not_sent_again, revisits);
  ADD_TABLE_TEST (suite, other_methods_and_bodies_are_refused, refusals);
  ADD_TEST (suite, requests_sent_together_are_answered_in_order);
  ADD_TEST (suite, a_client_that_never_reads_holds_up_nobody_and_is_timed_out);
  ADD_TEST (suite, a_site_can_stop_in_the_middle_of_a_file);
  ADD_TEST (suite, a_thousand_browsers_push_out_neither_each_other_nor_a_player);
  ADD_TEST (suite, short_of_descriptors_the_stillest_connection_makes_way);
}
