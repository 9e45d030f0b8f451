/* The server that the WebSocket tests talk to, and their other shared parts. It echoes each
 * message, but answers "repeat N" with N bytes and "mute…" with nothing, and closes on
 * "leave REASON" with 4002. */
#pragma once

#include "tests/support/client.h"
#include "tests/support/support.h"

#define ECHO_MAX_PEERS 4
#define ECHO_MAX_MESSAGE 70000
#define ECHO_MAX_BACKLOG ((gsize) 512 * 1024)

typedef struct {
  PongWs *ws;
  guint port;

  /* Atomic. */
  gint verdict;
  gint n_opened;
  gint n_messages;
  gint n_closed;
  gint n_requests;

  /* The latest of each. Read them only after a count or a reply shows that they are there. */
  char *origin;
  char *token;
  char *path;
  PongWsPeer *peer;
  GError *error;
} Echo;

Echo *echo_try_new (const char *host, guint port, guint max_peers, GError **error);
/* On a free port of 127.0.0.1. */
Echo *echo_new (void);
/* A site on a free port of 127.0.0.1. "/N" holds N bytes of the alphabet over and over, and
 * "/count" something new each time. @cert and @key are NULL for plain HTTP. */
Echo *echo_try_new_site (const char *cert, const char *key, guint max_rate, GError **error);
Echo *echo_new_site (void);
void echo_free (Echo *echo);

/* Dials @pattern, with @port in place of "PORT". */
TestClient *dial (const char *pattern, guint port, const char *token, GError **error);

/* Returns an array that frees its TestRaws. */
GPtrArray *connect_many (TestRaw *(*connect) (guint port), guint port, int count);

/* Skips the test if so many are not allowed. */
void limit_descriptors (guint count);

/* Skips the test if it is not installed. */
void need_program (const char *name);
/* Asserts that a command succeeds, and returns what it printed, for g_free (). */
char *run (const char *format, ...) G_GNUC_PRINTF (1, 2);
/* Self-signed, so that it is its own authority. @names is a subjectAltName. */
void make_certificate (const char *cert, const char *key, const char *names);

void await_count (const gint *counter, gint count);
void assert_echoes (TestClient *client);
void assert_raw_echoes (TestRaw *raw);
void assert_error (const GError *error, PongWsError code, const char *part_of_message);
void assert_contains (const char *text, const char *part);

/* The descriptors that this process has open, as ints. */
GArray *list_descriptors (void);

/* 0 if @fd has no such option. */
int get_socket_option (int fd, int level, int option);

void need_ipv6 (void);

/* Takes the place of DNS: no name resolves, and "slow.test" takes until it is cancelled.
 * Returns a count of the lookups that have begun. */
const gint *use_fake_resolver (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Echo, echo_free)
