/* The server that the WebSocket tests talk to, and their other shared parts. It echoes each
 * message, but answers "repeat N" with N bytes and "mute…" with nothing. */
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

  /* The latest of each. Read them only after a count or a reply shows that they are there. */
  char *origin;
  char *token;
  PongWsPeer *peer;
  GError *error;
} Echo;

Echo *echo_try_new (const char *host, guint port, guint max_peers, GError **error);
/* On a free port of 127.0.0.1. */
Echo *echo_new (void);
void echo_free (Echo *echo);

/* Dials @pattern, with @port in place of "PORT". */
TestClient *dial (const char *pattern, guint port, const char *token, GError **error);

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
