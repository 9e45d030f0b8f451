/* Where the server listens, and what it says when it cannot. */
#include <gio/gio.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/net/echo.h"

#define NOBODY 65534

static void
assert_bound_to (int fd, const char *expected)
{
  struct sockaddr_storage native = { 0 };
  socklen_t size = sizeof native;
  g_autoptr (GSocketAddress) address = NULL;
  g_autofree char *host = NULL;

  ck_assert_int_eq (getsockname (fd, (struct sockaddr *) &native, &size), 0);
  address = g_socket_address_new_from_native (&native, size);
  host = g_inet_address_to_string (g_inet_socket_address_get_address ((gpointer) address));
  ck_assert_str_eq (host, expected);
  ck_assert (native.ss_family == AF_INET || get_socket_option (fd, IPPROTO_IPV6, IPV6_V6ONLY));
}

static const struct {
  const char *host, *bound, *url, *peer_name;
} addresses[] = {
  { "127.0.0.1", "127.0.0.1", "ws://127.0.0.1:PORT", "127.0.0.1:" },
  { "localhost", "127.0.0.1", "ws://localhost:PORT", "127.0.0.1:" },
  { "0.0.0.0", "0.0.0.0", "ws://127.0.0.1:PORT", "127.0.0.1:" },
  { "::1", "::1", "ws://[::1]:PORT", "[::1]:" },
  { "::1", "::1", "ws://localhost:PORT", "[::1]:" },
  { "::", "::", "ws://[::1]:PORT", "[::1]:" },
};

START_TEST (listens_on_the_address_asked_for_and_no_other)
{
  g_autoptr (Echo) echo = NULL;
  g_autoptr (TestClient) client = NULL;
  g_autoptr (GArray) descriptors = NULL;
  int listeners = 0;

  if (strchr (addresses[_i].host, ':'))
    need_ipv6 ();
  echo = echo_try_new (addresses[_i].host, 0, 1, NULL);
  ck_assert_ptr_nonnull (echo);

  descriptors = list_descriptors ();
  for (guint i = 0; i < descriptors->len; i++) {
    int fd = g_array_index (descriptors, int, i);

    if (get_socket_option (fd, SOL_SOCKET, SO_ACCEPTCONN)) {
      assert_bound_to (fd, addresses[_i].bound);
      listeners++;
    }
  }
  ck_assert_int_gt (listeners, 0);

  client = dial (addresses[_i].url, echo->port, NULL, NULL);
  assert_echoes (client);
  ck_assert (g_str_has_prefix (pong_ws_peer_get_name (echo->peer), addresses[_i].peer_name));
}
END_TEST

static const struct {
  const char *host;
  gboolean allowed;
} loopbacks[] = {
  { "127.0.0.1", TRUE },
  { "localhost", TRUE },
  { "0.0.0.0", FALSE },
  { "::", FALSE },
};

START_TEST (loopback_only_denies_other_addresses)
{
  static const PongWsLimits limits = { 1, 1, 1 };
  static const PongWsHandlers handlers = { NULL };
  g_autoptr (GError) error = NULL;
  g_autoptr (PongWs) ws =
      pong_ws_new_server (loopbacks[_i].host, 0, TRUE, &limits, &handlers, NULL, &error);

  ck_assert_int_eq (ws != NULL, loopbacks[_i].allowed);
  ck_assert (ws || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED));
}
END_TEST

static void
assert_cannot_listen (const char *host, guint port, const char *cause)
{
  g_autoptr (GError) error = NULL;

  ck_assert_ptr_null (echo_try_new (host, port, 1, &error));
  assert_error (error, PONG_WS_ERROR_ADDRESS, cause);
  assert_contains (error->message, host);
}

static const struct {
  const char *host, *cause;
} bad_hosts[] = {
  { "203.0.113.1", "not on this machine" },
  { "nowhere.test", "could not be resolved" },
  { "", "could not be resolved" },
};

START_TEST (a_bad_host_is_named)
{
  use_fake_resolver ();
  assert_cannot_listen (bad_hosts[_i].host, 0, bad_hosts[_i].cause);
}
END_TEST

START_TEST (a_port_in_use_is_named)
{
  g_autoptr (Echo) echo = echo_new ();

  assert_cannot_listen ("127.0.0.1", echo->port, "in use");
}
END_TEST

START_TEST (a_privileged_port_is_named)
{
  g_autofree char *first_free = NULL;
  uid_t user = geteuid ();

  if (!g_file_get_contents (
          "/proc/sys/net/ipv4/ip_unprivileged_port_start", &first_free, NULL, NULL) ||
      g_ascii_strtoull (first_free, NULL, 10) <= 1)
    skip_test ("anyone may bind any port");
  ck_assert_int_eq (seteuid (user == 0 ? NOBODY : user), 0);
  assert_cannot_listen ("127.0.0.1", 1, "permission denied");
  ck_assert_int_eq (seteuid (user), 0);
}
END_TEST

START_TEST (the_port_binds_again_right_after_a_stop)
{
  Echo *first = echo_new ();
  guint port = first->port;
  G_GNUC_UNUSED g_autoptr (TestRaw) lingering = test_raw_open (port);
  g_autoptr (Echo) second = NULL;

  echo_free (first);
  second = echo_try_new ("127.0.0.1", port, 1, NULL);
  ck_assert_ptr_nonnull (second);
  ck_assert_uint_eq (test_raw_handshake_status (port, "/", ""), 101);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, listens_on_the_address_asked_for_and_no_other, addresses);
  ADD_TABLE_TEST (suite, loopback_only_denies_other_addresses, loopbacks);
  ADD_TABLE_TEST (suite, a_bad_host_is_named, bad_hosts);
  ADD_TEST (suite, a_port_in_use_is_named);
  ADD_TEST (suite, a_privileged_port_is_named);
  ADD_TEST (suite, the_port_binds_again_right_after_a_stop);
}
