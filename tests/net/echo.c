#include "tests/net/echo.h"

#include <fcntl.h>
#include <gio/gio.h>
#include <lws_config.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>

#define REPEAT "repeat "
#define LEAVE "leave "
/* Above any descriptor that a test opens. */
#define DESCRIPTOR_SEARCH_END 4096

static PongWsVerdict
on_admit (const PongWsRequest *request, gpointer data)
{
  Echo *echo = data;

  g_free (echo->origin);
  g_free (echo->token);
  echo->origin = g_strdup (request->origin);
  echo->token = g_strdup (request->token);
  return g_atomic_int_get (&echo->verdict);
}

static void
on_opened (PongWsPeer *peer, gpointer data)
{
  Echo *echo = data;

  g_clear_pointer (&echo->peer, pong_ws_peer_unref);
  echo->peer = pong_ws_peer_ref (peer);
  g_atomic_int_inc (&echo->n_opened);
}

static void
on_message (PongWsPeer *peer, const char *text, gsize length, gpointer data)
{
  Echo *echo = data;

  g_assert_true (text[length] == '\0');
  g_atomic_int_inc (&echo->n_messages);
  if (g_str_has_prefix (text, REPEAT)) {
    g_autofree char *reply = g_strnfill (g_ascii_strtoull (text + strlen (REPEAT), NULL, 10), 'x');

    pong_ws_peer_send (peer, reply);
  } else if (g_str_has_prefix (text, LEAVE)) {
    pong_ws_peer_close (peer, 4002, text + strlen (LEAVE));
  } else if (!g_str_has_prefix (text, "mute")) {
    pong_ws_peer_send (peer, text);
  }
}

static void
on_closed (PongWsPeer *peer, const GError *error, gpointer data)
{
  Echo *echo = data;

  g_clear_error (&echo->error);
  echo->error = error ? g_error_copy (error) : NULL;
  g_atomic_int_inc (&echo->n_closed);
}

static const PongWsHandlers handlers = { on_admit, on_opened, on_message, on_closed };

static GBytes *
get_file (const char *path, const char **content_type, gpointer data)
{
  Echo *echo = data;
  GString *text;
  guint64 size = 0;

  g_free (echo->path);
  echo->path = g_strdup (path);
  g_atomic_int_inc (&echo->n_requests);
  *content_type = "text/x-test";
  if (g_str_equal (path, "/count"))
    return g_bytes_new (&echo->n_requests, sizeof echo->n_requests);
  if (!g_ascii_string_to_unsigned (path + 1, 10, 0, G_MAXINT, &size, NULL))
    return NULL;
  text = g_string_sized_new (size);
  for (guint64 i = 0; i < size; i++)
    g_string_append_c (text, 'a' + i % 26);
  return g_string_free_to_bytes (text);
}

Echo *
echo_try_new_site (const char *cert, const char *key, guint max_rate, GError **error)
{
  g_autofree char *headers = g_strdup ("X-Site: echo\r\n");
  const PongWsSite site = { cert, key, headers, get_file };
  const PongWsLimits limits = { ECHO_MAX_PEERS, ECHO_MAX_MESSAGE, ECHO_MAX_BACKLOG,
    .max_rate = max_rate };
  g_autoptr (Echo) echo = g_new0 (Echo, 1);

  echo->ws = pong_ws_new_site ("127.0.0.1", 0, &site, &limits, &handlers, echo, error);
  if (!echo->ws)
    return NULL;
  echo->port = pong_ws_get_port (echo->ws);
  return g_steal_pointer (&echo);
}

Echo *
echo_new_site (void)
{
  Echo *echo = echo_try_new_site (NULL, NULL, 0, NULL);

  ck_assert_ptr_nonnull (echo);
  return echo;
}

Echo *
echo_try_new (const char *host, guint port, guint max_peers, GError **error)
{
  const PongWsLimits limits = { max_peers, ECHO_MAX_MESSAGE, ECHO_MAX_BACKLOG };
  g_autoptr (Echo) echo = g_new0 (Echo, 1);

  echo->ws = pong_ws_new_server (host, port, FALSE, &limits, &handlers, echo, error);
  if (!echo->ws)
    return NULL;
  echo->port = pong_ws_get_port (echo->ws);
  return g_steal_pointer (&echo);
}

Echo *
echo_new (void)
{
  Echo *echo = echo_try_new ("127.0.0.1", 0, ECHO_MAX_PEERS, NULL);

  ck_assert_ptr_nonnull (echo);
  return echo;
}

void
echo_free (Echo *echo)
{
  g_clear_pointer (&echo->ws, pong_ws_free);
  ck_assert_int_eq (echo->n_closed, echo->n_opened);
  g_clear_pointer (&echo->peer, pong_ws_peer_unref);
  g_clear_error (&echo->error);
  g_free (echo->origin);
  g_free (echo->token);
  g_free (echo->path);
  g_free (echo);
}

TestClient *
dial (const char *pattern, guint port, const char *token, GError **error)
{
  g_autoptr (GString) url = g_string_new (pattern);
  g_autofree char *number = g_strdup_printf ("%u", port);

  g_string_replace (url, "PORT", number, 1);
  return test_client_dial (url->str, token, error);
}

GPtrArray *
connect_many (TestRaw *(*connect) (guint port), guint port, int count)
{
  GPtrArray *sockets = g_ptr_array_new_with_free_func ((GDestroyNotify) test_raw_free);

  for (int i = 0; i < count; i++)
    g_ptr_array_add (sockets, connect (port));
  return sockets;
}

void
limit_descriptors (guint count)
{
  struct rlimit limit;

  getrlimit (RLIMIT_NOFILE, &limit);
  limit.rlim_cur = count;
  if (setrlimit (RLIMIT_NOFILE, &limit) < 0)
    skip_test ("too few file descriptors allowed");
}

void
need_program (const char *name)
{
  g_autofree char *path = g_find_program_in_path (name);
  g_autofree char *reason = g_strconcat ("needs ", name, NULL);

  if (!path)
    skip_test (reason);
}

char *
run (const char *format, ...)
{
  g_autofree char *command = NULL;
  g_autofree char *complaint = NULL;
  char *output = NULL;
  int status = -1;
  va_list arguments;

  va_start (arguments, format);
  command = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_spawn_command_line_sync (command, &output, &complaint, &status, NULL);
  ck_assert_msg (status == 0, "%s: %s", command, complaint);
  return output;
}

void
make_certificate (const char *cert, const char *key, const char *names)
{
  need_program ("openssl");
  g_free (run ("openssl req -x509 -nodes -days 1 -subj /CN=test"
               " -newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
               " -out '%s' -keyout '%s' -addext subjectAltName=%s",
      cert, key, names));
}

void
await_count (const gint *counter, gint count)
{
  gint64 deadline = test_deadline ();

  while (g_atomic_int_get (counter) < count && g_get_monotonic_time () < deadline)
    g_usleep (G_TIME_SPAN_MILLISECOND);
  ck_assert_int_eq (g_atomic_int_get (counter), count);
}

void
assert_echoes (TestClient *client)
{
  g_autofree char *reply = NULL;

  ck_assert_ptr_nonnull (client);
  test_client_send (client, "hello");
  reply = test_client_receive_text (client);
  ck_assert_str_eq (reply, "hello");
}

void
assert_raw_echoes (TestRaw *raw)
{
  g_autofree char *reply = NULL;

  test_raw_send_text (raw, "hello");
  reply = test_raw_receive_text (raw);
  ck_assert_str_eq (reply, "hello");
}

void
assert_contains (const char *text, const char *part)
{
  ck_assert_msg (strstr (text, part), "\"%s\" is not in \"%.500s\"", part, text);
}

void
assert_error (const GError *error, PongWsError code, const char *part_of_message)
{
  ck_assert_msg (error, "no error, where \"%s\" was due", part_of_message);
  assert_contains (error->message, part_of_message);
  ck_assert (g_error_matches (error, PONG_WS_ERROR, code));
}

GArray *
list_descriptors (void)
{
  GArray *descriptors = g_array_new (FALSE, FALSE, sizeof (int));

  for (int fd = 0; fd < DESCRIPTOR_SEARCH_END; fd++) {
    if (fcntl (fd, F_GETFD) >= 0)
      g_array_append_val (descriptors, fd);
  }
  return descriptors;
}

int
get_socket_option (int fd, int level, int option)
{
  int value = 0;
  socklen_t size = sizeof value;

  return getsockopt (fd, level, option, &value, &size) == 0 ? value : 0;
}

void
need_ipv6 (void)
{
  g_autofree char *interfaces = NULL;

#ifndef LWS_WITH_IPV6
  skip_test ("libwebsockets was built without IPv6");
#endif
  if (!g_file_get_contents ("/proc/net/if_inet6", &interfaces, NULL, NULL) ||
      !strstr (interfaces, " lo\n"))
    skip_test ("no IPv6 on the loopback interface");
}

static gint n_lookups;

static GList *
look_up_nothing (GResolver *resolver, const char *name, GCancellable *cancellable, GError **error)
{
  g_atomic_int_inc (&n_lookups);
  while (g_str_equal (name, "slow.test") && !g_cancellable_is_cancelled (cancellable))
    g_usleep (G_TIME_SPAN_MILLISECOND);
  g_set_error_literal (error, G_RESOLVER_ERROR, G_RESOLVER_ERROR_NOT_FOUND, "no such name");
  return NULL;
}

static void
fake_resolver_class_init (gpointer class, gpointer data)
{
  G_RESOLVER_CLASS (class)->lookup_by_name = look_up_nothing;
}

const gint *
use_fake_resolver (void)
{
  GType type = g_type_register_static_simple (G_TYPE_RESOLVER, "FakeResolver",
      sizeof (GResolverClass), fake_resolver_class_init, sizeof (GResolver), NULL, 0);
  g_autoptr (GResolver) resolver = g_object_new (type, NULL);

  g_resolver_set_default (resolver);
  return &n_lookups;
}
