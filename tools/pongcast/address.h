/* A source or a target as the user gave it, and what of it may be shown. */
#pragma once

#include <glib.h>

typedef struct {
  char *text;   /* with each ${VARIABLE} filled in */
  char *scheme; /* in lower case; NULL for a file or a word */
  GUri *url;    /* likewise */
  char *name;   /* safe to print */
  GPtrArray *secrets;
} Address;

gboolean address_init (Address *address, const char *given, GError **error);
void address_clear (Address *address);

/* @secret may be NULL. */
void address_add_secret (Address *address, const char *secret);

/* @message without anything that could be a key, a password or a token. */
char *address_redact (const Address *address, const char *message);
