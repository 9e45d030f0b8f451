/* pongctl host on a stage, and its clients. */
#pragma once

#include "tests/pongctl/stage.h"
#include "tests/support/client.h"

typedef struct {
  Stage *stage;
  GSubprocess *process;
  char *join_url, *code, *secret;
  guint port;
} Venue;

/* Takes over @stage. */
Venue *venue_new_on (Stage *stage, const char *options);
/* With a pongoverlay. */
Venue *venue_new (const char *options);
/* Asserts that the host leaves the overlay in auto mode, with no code. */
void venue_free (Venue *venue);

TestClient *enter (const Venue *venue, const char *token);
/* Enters with the room code, and waits to be told @status. @key may be NULL. */
TestClient *join (const Venue *venue, const char *status, char **key);

const char *text_of (const json_t *message, const char *key);
/* Skips to a message of @type whose @key is @value. */
json_t *await_text (TestClient *client, const char *type, const char *key, const char *value);
/* For a text property of the overlay. */
void await_property (const Venue *venue, const char *property, const char *expected);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Venue, venue_free)
