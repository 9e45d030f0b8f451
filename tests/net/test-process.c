/* The wrapper as a guest in someone else's process. */
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/net/echo.h"

#define CONTEXTS_A_LIFE 3

static void
live_one_life (void)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (TestClient) client = test_client_connect (echo->port);
  G_GNUC_UNUSED g_autoptr (TestRaw) stranger = test_raw_connect (echo->port);

  assert_echoes (client);
  g_atomic_int_set (&echo->verdict, PONG_WS_REFUSE_TOKEN);
  ck_assert_ptr_null (dial ("ws://localhost:PORT", echo->port, NULL, NULL));
  ck_assert_ptr_null (echo_try_new ("127.0.0.1", echo->port, 1, NULL));
  g_clear_pointer (&echo->ws, pong_ws_free);
}

static void
on_signal (int number)
{
}

START_TEST (signal_handlers_stay_as_they_were)
{
  struct sigaction before[NSIG] = { 0 };

  ck_assert (signal (SIGPIPE, on_signal) != SIG_ERR);
  for (int number = 1; number < NSIG; number++)
    sigaction (number, NULL, &before[number]);
  live_one_life ();
  for (int number = 1; number < NSIG; number++) {
    struct sigaction after = { 0 };

    sigaction (number, NULL, &after);
    ck_assert_msg (after.sa_handler == before[number].sa_handler, "signal %d changed", number);
  }
}
END_TEST

START_TEST (nothing_is_printed)
{
  int output = memfd_create ("output", 0);

  ck_assert (dup2 (output, STDOUT_FILENO) >= 0 && dup2 (output, STDERR_FILENO) >= 0);
  live_one_life ();
  ck_assert_int_eq (fflush (NULL), 0);
  ck_assert_int_eq (lseek (output, 0, SEEK_END), 0);
}
END_TEST

static int
count_inheritable_descriptors (void)
{
  g_autoptr (GArray) descriptors = list_descriptors ();
  int count = 0;

  for (guint i = 0; i < descriptors->len; i++) {
    int fd = g_array_index (descriptors, int, i);

    /* libwebsockets 4.3 watches the routing table through a socket that is out of our reach. */
    if (get_socket_option (fd, SOL_SOCKET, SO_DOMAIN) != AF_NETLINK)
      count += !(fcntl (fd, F_GETFD) & FD_CLOEXEC);
  }
  return count;
}

START_TEST (descriptors_close_on_exec)
{
  int before = count_inheritable_descriptors ();
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (TestClient) client = test_client_connect (echo->port);

  assert_echoes (client);
  ck_assert_int_eq (count_inheritable_descriptors (), before);
}
END_TEST

/* On loopback no machine can vanish, so this reads what the kernel has been told. */
START_TEST (a_client_whose_machine_is_gone_has_forty_seconds)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (TestRaw) raw = test_raw_open (echo->port);
  g_autoptr (GArray) descriptors = list_descriptors ();
  int seconds = 0;

  assert_raw_echoes (raw);
  for (guint i = 0; i < descriptors->len; i++) {
    int fd = g_array_index (descriptors, int, i);

    if (get_socket_option (fd, SOL_SOCKET, SO_KEEPALIVE))
      seconds += get_socket_option (fd, IPPROTO_TCP, TCP_KEEPIDLE) +
          get_socket_option (fd, IPPROTO_TCP, TCP_KEEPCNT) *
              get_socket_option (fd, IPPROTO_TCP, TCP_KEEPINTVL);
  }
  ck_assert_int_eq (seconds, 40);
}
END_TEST

START_TEST (both_ends_send_without_delay)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (TestClient) client = test_client_connect (echo->port);
  g_autoptr (GArray) descriptors = list_descriptors ();
  int count = 0;

  assert_echoes (client);
  for (guint i = 0; i < descriptors->len; i++)
    count += get_socket_option (g_array_index (descriptors, int, i), IPPROTO_TCP, TCP_NODELAY);
  ck_assert_int_eq (count, 2);
}
END_TEST

static int
count_entries (const char *folder)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  int count = 0;

  while (g_dir_read_name (entries))
    count++;
  return count;
}

/* A build with -Db_sanitize=address checks the memory too. */
START_TEST (two_hundred_lives_leak_no_descriptor_or_thread)
{
  int descriptors, threads;
  gint64 deadline;

  live_one_life ();
  descriptors = count_entries ("/proc/self/fd");
  threads = count_entries ("/proc/self/task");
  for (int i = 0; i < 200; i++)
    live_one_life ();
  ck_assert_int_eq (count_entries ("/proc/self/fd"),
      descriptors + 200 * CONTEXTS_A_LIFE * LWS_DESCRIPTORS_LEAKED);

  /* A thread is still listed for a moment after it was joined. */
  for (deadline = test_deadline (); count_entries ("/proc/self/task") > threads;) {
    ck_assert_int_lt (g_get_monotonic_time (), deadline);
    g_usleep (G_TIME_SPAN_MILLISECOND);
  }
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, signal_handlers_stay_as_they_were);
  ADD_TEST (suite, nothing_is_printed);
  ADD_TEST (suite, descriptors_close_on_exec);
  ADD_TEST (suite, a_client_whose_machine_is_gone_has_forty_seconds);
  ADD_TEST (suite, both_ends_send_without_delay);
  ADD_TEST (suite, two_hundred_lives_leak_no_descriptor_or_thread);
}
