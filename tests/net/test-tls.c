/* wss://, through stunnel in front of a plain server. */
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <netinet/in.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/net/echo.h"

/* Where a program that is started with a socket finds it. */
#define ACTIVATION_FD 3

typedef struct {
  char *folder;
  Echo *echo;
  GSubprocess *stunnel;
  guint port;
} Proxy;

static int
listen_on (const char *host, guint *port)
{
  g_autoptr (GSocketAddress) address = g_inet_socket_address_new_from_string (host, 0);
  struct sockaddr_in6 native = { 0 };
  socklen_t size = g_socket_address_get_native_size (address);
  int fd = socket (g_socket_address_get_family (address), SOCK_STREAM | SOCK_CLOEXEC, 0);

  g_socket_address_to_native (address, &native, sizeof native, NULL);
  ck_assert (bind (fd, (struct sockaddr *) &native, size) == 0 && listen (fd, 1) == 0 &&
      getsockname (fd, (struct sockaddr *) &native, &size) == 0);
  /* Both families keep the port in the same place. */
  *port = ntohs (native.sin6_port);
  return fd;
}

/* stunnel is handed a socket that already listens, so there is no port to guess or wait for. */
static void
start_stunnel (Proxy *proxy, const char *host)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_autofree char *settings = NULL;

  g_subprocess_launcher_take_fd (launcher, listen_on (host, &proxy->port), ACTIVATION_FD);
  settings = g_strdup_printf ("foreground=yes\nsyslog=no\n[wss]\ncert=cert.pem\nkey=key\n"
                              "accept=%s:%u\nconnect=127.0.0.1:%u\n",
      host, proxy->port, proxy->echo->port);
  ck_assert (g_file_set_contents ("stunnel.conf", settings, -1, NULL));
  proxy->stunnel = g_subprocess_launcher_spawn (
      launcher, NULL, "sh", "-c", "LISTEN_FDS=1 LISTEN_PID=$$ exec stunnel stunnel.conf", NULL);
  ck_assert_ptr_nonnull (proxy->stunnel);
}

/* Changes to a new folder named "share", which holds the certificate as cert.pem. */
static Proxy
start_proxy (const char *host, const char *names, gboolean trusted)
{
  Proxy proxy = { 0 };

  need_program ("openssl");
  need_program ("stunnel");
  if (strchr (host, ':'))
    need_ipv6 ();
  if (trusted)
    g_setenv ("SSL_CERT_FILE", "cert.pem", TRUE);

  proxy.folder = g_dir_make_tmp ("pong-tls-XXXXXX", NULL);
  ck_assert (g_chdir (proxy.folder) == 0 && g_mkdir ("share", 0700) == 0 && g_chdir ("share") == 0);
  make_certificate ("cert.pem", "key", names);
  proxy.echo = echo_new ();
  start_stunnel (&proxy, host);
  return proxy;
}

static void
stop_proxy (Proxy *proxy)
{
  g_autoptr (GDir) files = g_dir_open (".", 0, NULL);

  g_subprocess_force_exit (proxy->stunnel);
  g_subprocess_wait (proxy->stunnel, NULL, NULL);
  g_object_unref (proxy->stunnel);
  echo_free (proxy->echo);
  for (const char *name; (name = g_dir_read_name (files));)
    g_remove (name);
  g_rmdir ("../share");
  g_rmdir (proxy->folder);
  g_free (proxy->folder);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Proxy, stop_proxy)

static const struct {
  const char *host, *names, *url;
  gboolean matches;
} certificates[] = {
  { "127.0.0.1", "DNS:localhost", "wss://localhost:PORT", TRUE },
  { "127.0.0.1", "IP:127.0.0.1", "wss://127.0.0.1:PORT", TRUE },
  { "::1", "IP:::1", "wss://[::1]:PORT", TRUE },
  { "127.0.0.1", "DNS:other.test,IP:127.0.0.1", "wss://localhost:PORT", FALSE },
  { "127.0.0.1", "DNS:localhost,IP:127.0.0.2", "wss://127.0.0.1:PORT", FALSE },
  { "::1", "IP:::2", "wss://[::1]:PORT", FALSE },
};

START_TEST (only_the_server_named_in_the_url_gets_the_token)
{
  g_auto (Proxy) proxy = start_proxy (certificates[_i].host, certificates[_i].names, TRUE);
  g_autoptr (TestClient) client = NULL;
  g_autoptr (GError) error = NULL;

  client = dial (certificates[_i].url, proxy.port, "s3cret", &error);
  if (certificates[_i].matches)
    assert_echoes (client);
  else
    assert_error (error, PONG_WS_ERROR_TLS, "certificate is not for");
  ck_assert_pstr_eq (proxy.echo->token, certificates[_i].matches ? "s3cret" : NULL);
}
END_TEST

START_TEST (an_untrusted_certificate_is_refused_even_from_a_folder_named_share)
{
  g_auto (Proxy) proxy = start_proxy ("127.0.0.1", "IP:127.0.0.1", FALSE);
  g_autoptr (GError) error = NULL;

  g_free (run ("openssl rehash ."));
  ck_assert_ptr_null (dial ("wss://127.0.0.1:PORT", proxy.port, "s3cret", &error));
  assert_error (error, PONG_WS_ERROR_TLS, "not trusted");
  ck_assert_ptr_null (proxy.echo->token);
}
END_TEST

START_TEST (long_messages_pass_through_tls)
{
  g_auto (Proxy) proxy = start_proxy ("127.0.0.1", "IP:127.0.0.1", TRUE);
  g_autoptr (TestClient) client = NULL;

  client = dial ("wss://127.0.0.1:PORT", proxy.port, NULL, NULL);
  assert_echoes (client);
  for (int i = 0; i < 200; i++)
    test_client_send (client, "%*d", ECHO_MAX_MESSAGE, i);
  for (int i = 0; i < 200; i++) {
    g_autofree char *reply = test_client_receive_text (client);

    ck_assert_int_eq (strlen (reply), ECHO_MAX_MESSAGE);
    ck_assert_int_eq (g_ascii_strtoll (reply, NULL, 10), i);
  }
}
END_TEST

START_TEST (a_broken_pipe_does_not_kill_the_process)
{
  g_auto (Proxy) proxy = start_proxy ("127.0.0.1", "IP:127.0.0.1", TRUE);
  g_autoptr (TestClient) client = NULL;
  g_autoptr (GError) error = NULL;

  ck_assert (signal (SIGPIPE, SIG_DFL) != SIG_ERR);
  client = dial ("wss://127.0.0.1:PORT", proxy.port, NULL, NULL);
  assert_echoes (client);
  g_subprocess_send_signal (proxy.stunnel, SIGSTOP);
  for (int i = 0; i < 500; i++)
    test_client_send (client, "mute%60000s", "");
  g_subprocess_force_exit (proxy.stunnel);
  error = test_client_await_close (client);
  assert_error (error, PONG_WS_ERROR_UNREACHABLE, "broke");
}
END_TEST

START_TEST (wss_to_a_plain_server_names_the_mistake)
{
  g_autoptr (Echo) echo = echo_new ();
  g_autoptr (GError) error = NULL;

  ck_assert_ptr_null (dial ("wss://127.0.0.1:PORT", echo->port, NULL, &error));
  assert_error (error, PONG_WS_ERROR_UNREACHABLE, "TLS handshake failed");
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, only_the_server_named_in_the_url_gets_the_token, certificates);
  ADD_TEST (suite, an_untrusted_certificate_is_refused_even_from_a_folder_named_share);
  ADD_TEST (suite, long_messages_pass_through_tls);
  ADD_TEST (suite, a_broken_pipe_does_not_kill_the_process);
  ADD_TEST (suite, wss_to_a_plain_server_names_the_mistake);
}
