/* A bare socket on 127.0.0.1, for what a well-behaved client cannot do: odd handshakes, odd frames
 * and not reading. It reads only when asked to. */
#pragma once

#include <glib.h>

/* How long any wait lasts before the test fails. */
#define TEST_WAIT_SECONDS 20

/* The first byte of a frame: an opcode, with TEST_FINAL on a message's last frame. */
enum {
  TEST_CONTINUATION = 0x0,
  TEST_TEXT = 0x1,
  TEST_BINARY = 0x2,
  TEST_CLOSE = 0x8,
  TEST_PING = 0x9,
  TEST_PONG = 0xa,
  TEST_FINAL = 0x80,
};

typedef struct {
  int fd;
  char *head; /* the request or response that test_raw_read_head () last read */
} TestRaw;

/* The monotonic time at which a wait that starts now has failed. */
gint64 test_deadline (void);

/* A TCP connection that has said nothing yet. */
TestRaw *test_raw_connect (guint port);

/* Connects and shakes hands, and asserts that the server agrees. */
TestRaw *test_raw_open (guint port);

/* Asks to upgrade @target (a path and query), with extra @headers that each end in CRLF. Returns
 * the HTTP status, or 0 if the server hung up. */
guint test_raw_handshake (TestRaw *raw, const char *target, const char *headers);

/* The same, on a connection of its own. */
guint test_raw_handshake_status (guint port, const char *target, const char *headers);

/* Sends a plain HTTP request, with extra @headers that each end in CRLF. */
void test_raw_request (TestRaw *raw, const char *method, const char *target, const char *headers);

/* The value of a header of raw->head, for g_free (), or NULL. @name is case-sensitive. */
char *test_raw_get_header (TestRaw *raw, const char *name);

/* Reads as much as the Content-Length of raw->head says, for g_free (). */
char *test_raw_read_body (TestRaw *raw);

/* Reads up to a blank line. Returns the HTTP status, or 0 if what came has none. */
guint test_raw_read_head (TestRaw *raw);

/* These return FALSE if the other end has hung up. A @length of -1 means up to the NUL. */
gboolean test_raw_write (TestRaw *raw, const void *bytes, gssize length);
gboolean test_raw_send_frame (TestRaw *raw, guint8 first_byte, const void *payload, gssize length);
gboolean test_raw_send_text (TestRaw *raw, const char *text);

/* Adds a client's frame to @bytes, to be written in other pieces than frame by frame. */
void test_raw_append_frame (GString *bytes, guint8 first_byte, const void *payload, gssize length);

/* The next frame's payload, or NULL if the server has hung up. */
GString *test_raw_receive_frame (TestRaw *raw, guint8 *opcode);

/* The next text message, for g_free (). Skips pings without answering them. */
char *test_raw_receive_text (TestRaw *raw);

/* Skips frames up to a close frame and returns its code, or 0 if the server just hung up. */
guint test_raw_await_close (TestRaw *raw);

/* Everything that comes until the other end hangs up, for g_free (). */
char *test_raw_read_to_end (TestRaw *raw);

/* A socket that listens on a free port, and accepts only when asked to. */
TestRaw *test_raw_listen (guint *port);
TestRaw *test_raw_accept (TestRaw *listener);

void test_raw_free (TestRaw *raw);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TestRaw, test_raw_free)
