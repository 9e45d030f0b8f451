/* Where the host listens, and the URLs that lead to it. */
#pragma once

#include "tools/pongctl/cli.h"
#include "tools/pongctl/host/secret.h"

#define DEFAULT_MAX_CLIENTS 2000

typedef struct {
  const char *address;
  guint port;                         /* 0 for any, until it is known */
  const char *public_url, *watch_url; /* these four may be NULL */
  const char *tls_cert, *tls_key;
  guint max_clients;

  char room_code[ROOM_CODE_LETTERS + 1];
  char operator_secret[SECRET_LETTERS + 1];
} Door;

/* Says what is wrong with the options in @door, if anything. */
gboolean door_check (const Door *door);

char *door_get_join_url (const Door *door);

/* Prints both URLs, and the players' as a QR code. */
void door_announce (const Door *door);
