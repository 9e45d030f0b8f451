/* A site with a certificate. */
#include <glib/gstdio.h>
#include <string.h>

#include "tests/net/echo.h"

#define CURL "curl -q --silent --show-error --noproxy * --cacert cert "

/* Changes to a folder of this test's own, with a trusted "cert" and its "key". */
static void
enter_folder (void)
{
  g_autofree char *folder = scratch_file ("tls", NULL);

  ck_assert (g_mkdir_with_parents (folder, 0700) == 0 && g_chdir (folder) == 0);
  make_certificate ("cert", "key", "DNS:localhost,IP:127.0.0.1");
  g_setenv ("SSL_CERT_FILE", "cert", TRUE);
}

static Echo *
start_site (void)
{
  Echo *echo;

  enter_folder ();
  echo = echo_try_new_site ("cert", "key", 0, NULL);
  ck_assert_ptr_nonnull (echo);
  return echo;
}

static const char *const versions[] = { "--tls-max 1.2", "--tlsv1.3" };

START_TEST (files_come_by_http_1_1_on_one_connection)
{
  g_autoptr (Echo) echo = start_site ();
  g_autofree char *report = NULL;

  need_program ("curl");
  report = run (CURL "%s -o file -w '%%{http_version} %%{size_download} %%{num_connects},'"
                     " https://localhost:%u/{700000,5}",
      versions[_i], echo->port);
  ck_assert_str_eq (report, "1.1 700000 1,1.1 5 0,");
}
END_TEST

START_TEST (older_tls_is_told_that_its_version_is_wrong)
{
  /* A ClientHello of TLS 1.1 with one cipher. */
  static const char hello[] = "\x16\3\1\0\x2d\1\0\0\x29\3\2"
                              "thirty-two bytes, hardly random."
                              "\0\0\2\xc0\x09\1\0";
  static const guint8 protocol_version_alert[] = { 2, 70 };
  g_autoptr (Echo) echo = start_site ();
  g_autoptr (TestRaw) raw = test_raw_connect (echo->port);
  g_autofree char *record = NULL;

  test_raw_write (raw, hello, sizeof hello - 1);
  record = test_raw_read_to_end (raw);
  ck_assert_int_eq (record[0], 0x15);
  ck_assert_mem_eq (record + 5, protocol_version_alert, 2);
}
END_TEST

START_TEST (wss_opens_while_another_handshake_stalls)
{
  g_autoptr (Echo) echo = start_site ();
  g_autoptr (TestRaw) stalled = test_raw_connect (echo->port);
  g_autoptr (TestClient) client = NULL;
  g_autoptr (GError) error = NULL;

  test_raw_write (stalled, "\x16\3\1", -1);
  client = dial ("wss://localhost:PORT", echo->port, NULL, NULL);
  assert_echoes (client);
  ck_assert_uint_eq (test_raw_read_head (stalled), 0);
  test_client_send (client, "leave now");
  error = test_client_await_close (client);
  assert_error (error, PONG_WS_ERROR_CLOSED, "4002: now");
}
END_TEST

START_TEST (plain_http_gets_nothing_from_a_secure_site)
{
  g_autoptr (Echo) echo = start_site ();
  g_autoptr (TestRaw) raw = test_raw_connect (echo->port);

  test_raw_request (raw, "GET", "/5", "");
  ck_assert_uint_eq (test_raw_read_head (raw), 0);
}
END_TEST

static const struct {
  const char *preparation, *cert, *key, *complaint;
} faults[] = {
  { NULL, "cert", NULL, "both a certificate and a key" },
  { NULL, NULL, "key", "both a certificate and a key" },
  { NULL, "missing", "key", "certificate missing: No such file" },
  { NULL, "cert", "missing", "key missing: No such file" },
  { NULL, "cert/x", "key", "certificate cert/x: Not a directory" },
  { NULL, "key", "key", "certificate key: it is not a certificate" },
  { NULL, "cert", "cert", "key cert: it is not a private key" },
  { "genpkey -algorithm ec -pkeyopt ec_paramgen_curve:prime256v1", "cert", "other", "not match" },
  { "genpkey -algorithm ed25519", "cert", "other", "not match" },
  { "pkey -in key -aes128 -passout pass:secret", "cert", "other", "it has a passphrase" },
};

START_TEST (a_bad_certificate_or_key_is_explained)
{
  g_autoptr (GError) error = NULL;

  enter_folder ();
  if (faults[_i].preparation)
    g_free (run ("openssl %s -out other", faults[_i].preparation));
  ck_assert_ptr_null (echo_try_new_site (faults[_i].cert, faults[_i].key, 0, &error));
  assert_error (error, PONG_WS_ERROR_TLS, faults[_i].complaint);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, files_come_by_http_1_1_on_one_connection, versions);
  ADD_TEST (suite, older_tls_is_told_that_its_version_is_wrong);
  ADD_TEST (suite, wss_opens_while_another_handshake_stalls);
  ADD_TEST (suite, plain_http_gets_nothing_from_a_secure_site);
  ADD_TABLE_TEST (suite, a_bad_certificate_or_key_is_explained, faults);
}
