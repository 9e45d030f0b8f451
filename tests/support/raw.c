#include "tests/support/raw.h"

#include <check.h>
#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define MASKED 0x80
#define LENGTH_16 126
#define LENGTH_64 127

gint64
test_deadline (void)
{
  return g_get_monotonic_time () + TEST_WAIT_SECONDS * G_TIME_SPAN_SECOND;
}

static TestRaw *
wrap (int fd)
{
  const struct timeval timeout = { .tv_sec = TEST_WAIT_SECONDS };
  const int on = 1;
  TestRaw *raw;

  ck_assert_msg (fd >= 0, "no socket: %s", g_strerror (errno));
  setsockopt (fd, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
  setsockopt (fd, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
  setsockopt (fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  raw = g_new0 (TestRaw, 1);
  raw->fd = fd;
  return raw;
}

static struct sockaddr_in
loopback (guint port)
{
  return (struct sockaddr_in){ AF_INET, htons (port), { htonl (INADDR_LOOPBACK) } };
}

TestRaw *
test_raw_connect (guint port)
{
  TestRaw *raw = wrap (socket (AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  struct sockaddr_in address = loopback (port);

  ck_assert_int_eq (connect (raw->fd, (struct sockaddr *) &address, sizeof address), 0);
  return raw;
}

TestRaw *
test_raw_listen (guint *port)
{
  TestRaw *raw = wrap (socket (AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  struct sockaddr_in address = loopback (0);
  socklen_t size = sizeof address;

  ck_assert_int_eq (bind (raw->fd, (struct sockaddr *) &address, size), 0);
  ck_assert_int_eq (listen (raw->fd, SOMAXCONN), 0);
  ck_assert_int_eq (getsockname (raw->fd, (struct sockaddr *) &address, &size), 0);
  *port = ntohs (address.sin_port);
  return raw;
}

TestRaw *
test_raw_accept (TestRaw *listener)
{
  return wrap (accept4 (listener->fd, NULL, NULL, SOCK_CLOEXEC));
}

void
test_raw_free (TestRaw *raw)
{
  close (raw->fd);
  g_free (raw->head);
  g_free (raw);
}

/* Whether a call to send () or recv () moved any bytes; a timeout fails the test. */
static gboolean
moved (gssize count)
{
  if (count < 0 && errno == EAGAIN)
    ck_abort_msg ("the other end did nothing for %d s", TEST_WAIT_SECONDS);
  return count > 0;
}

gboolean
test_raw_write (TestRaw *raw, const void *bytes, gssize length)
{
  const char *next = bytes;
  const char *end = next + (length < 0 ? (gssize) strlen (bytes) : length);

  for (gssize count; next < end; next += count) {
    count = send (raw->fd, next, end - next, MSG_NOSIGNAL);
    if (!moved (count))
      return FALSE;
  }
  return TRUE;
}

static gboolean
read_exactly (TestRaw *raw, void *bytes, gsize length)
{
  char *next = bytes;
  const char *end = next + length;

  for (gssize count; next < end; next += count) {
    count = recv (raw->fd, next, end - next, 0);
    if (!moved (count))
      return FALSE;
  }
  return TRUE;
}

static char *
read_until (TestRaw *raw, const char *ending)
{
  GString *text = g_string_new (NULL);
  char c;

  while (!(ending && g_str_has_suffix (text->str, ending)) && read_exactly (raw, &c, 1))
    g_string_append_c (text, c);
  return g_string_free (text, FALSE);
}

char *
test_raw_read_to_end (TestRaw *raw)
{
  return read_until (raw, NULL);
}

guint
test_raw_read_head (TestRaw *raw)
{
  g_free (raw->head);
  raw->head = read_until (raw, "\r\n\r\n");
  if (!g_str_has_prefix (raw->head, "HTTP/"))
    return 0;
  return g_ascii_strtoull (raw->head + strcspn (raw->head, " "), NULL, 10);
}

char *
test_raw_get_header (TestRaw *raw, const char *name)
{
  g_autofree char *start = g_strconcat ("\r\n", name, ": ", NULL);
  const char *value = strstr (raw->head, start);

  if (!value)
    return NULL;
  value += strlen (start);
  return g_strndup (value, strcspn (value, "\r"));
}

char *
test_raw_read_body (TestRaw *raw)
{
  g_autofree char *header = test_raw_get_header (raw, "Content-Length");
  gsize length;
  char *body;

  ck_assert_ptr_nonnull (header);
  length = g_ascii_strtoull (header, NULL, 10);
  body = g_malloc0 (length + 1);
  ck_assert_msg (read_exactly (raw, body, length), "the body was cut short");
  return body;
}

void
test_raw_request (TestRaw *raw, const char *method, const char *target, const char *headers)
{
  g_autofree char *request =
      g_strdup_printf ("%s %s HTTP/1.1\r\nHost: 127.0.0.1\r\n%s\r\n", method, target, headers);

  test_raw_write (raw, request, -1);
}

guint
test_raw_handshake (TestRaw *raw, const char *target, const char *headers)
{
  g_autofree char *all_headers = g_strconcat ("Connection: keep-alive, Upgrade\r\n"
                                              "Upgrade: websocket\r\n"
                                              "Sec-WebSocket-Version: 13\r\n"
                                              "Sec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==\r\n",
      headers, NULL);

  test_raw_request (raw, "GET", target, all_headers);
  return test_raw_read_head (raw);
}

guint
test_raw_handshake_status (guint port, const char *target, const char *headers)
{
  g_autoptr (TestRaw) raw = test_raw_connect (port);

  return test_raw_handshake (raw, target, headers);
}

TestRaw *
test_raw_open (guint port)
{
  TestRaw *raw = test_raw_connect (port);

  ck_assert_uint_eq (test_raw_handshake (raw, "/", ""), 101);
  return raw;
}

static void
append_big_endian (GString *bytes, guint64 value, int size)
{
  for (int i = size - 1; i >= 0; i--)
    g_string_append_c (bytes, value >> (8 * i));
}

void
test_raw_append_frame (GString *bytes, guint8 first_byte, const void *payload, gssize length)
{
  static const char mask[] = "\x12\x34\x56\x78";
  const gsize mask_size = sizeof mask - 1;
  gsize size = length < 0 ? strlen (payload) : (gsize) length;

  g_string_append_c (bytes, first_byte);
  if (size < LENGTH_16) {
    g_string_append_c (bytes, MASKED | size);
  } else {
    g_string_append_c (bytes, MASKED | (size > G_MAXUINT16 ? LENGTH_64 : LENGTH_16));
    append_big_endian (bytes, size, size > G_MAXUINT16 ? 8 : 2);
  }
  g_string_append_len (bytes, mask, mask_size);
  for (gsize i = 0; i < size; i++)
    g_string_append_c (bytes, ((const char *) payload)[i] ^ mask[i % mask_size]);
}

gboolean
test_raw_send_frame (TestRaw *raw, guint8 first_byte, const void *payload, gssize length)
{
  g_autoptr (GString) frame = g_string_new (NULL);

  test_raw_append_frame (frame, first_byte, payload, length);
  return test_raw_write (raw, frame->str, frame->len);
}

gboolean
test_raw_send_text (TestRaw *raw, const char *text)
{
  return test_raw_send_frame (raw, TEST_FINAL | TEST_TEXT, text, -1);
}

static gboolean
read_big_endian (TestRaw *raw, guint64 *value, gsize size)
{
  guint64 big_endian = 0;

  if (!read_exactly (raw, (char *) (&big_endian + 1) - size, size))
    return FALSE;
  *value = GUINT64_FROM_BE (big_endian);
  return TRUE;
}

GString *
test_raw_receive_frame (TestRaw *raw, guint8 *opcode)
{
  g_autoptr (GString) payload = g_string_new (NULL);
  guint64 length;

  if (!read_exactly (raw, opcode, 1) || !read_big_endian (raw, &length, 1) ||
      (length >= LENGTH_16 && !read_big_endian (raw, &length, length == LENGTH_16 ? 2 : 8)))
    return NULL;
  *opcode &= ~TEST_FINAL;
  g_string_set_size (payload, length);
  return read_exactly (raw, payload->str, length) ? g_steal_pointer (&payload) : NULL;
}

char *
test_raw_receive_text (TestRaw *raw)
{
  for (;;) {
    guint8 opcode = 0;
    g_autoptr (GString) payload = test_raw_receive_frame (raw, &opcode);

    ck_assert_msg (payload && opcode != TEST_CLOSE, "the connection closed");
    if (opcode == TEST_TEXT)
      return g_strdup (payload->str);
  }
}

guint
test_raw_await_close (TestRaw *raw)
{
  for (;;) {
    guint8 opcode = 0;
    g_autoptr (GString) payload = test_raw_receive_frame (raw, &opcode);

    if (!payload)
      return 0;
    if (opcode == TEST_CLOSE && payload->len >= 2)
      return (guint8) payload->str[0] << 8 | (guint8) payload->str[1];
  }
}
