/* Room codes, keys and the operator's secret. */
#pragma once

#include <glib.h>

/* Of 5 bits each. A room code is short enough to type, and guards only the right to play. */
#define ROOM_CODE_LETTERS 8
#define SECRET_LETTERS 26

/* Fills @text with @letters random ones, and a NUL. */
void secret_make (char *text, guint letters);

/* Takes the same time wherever the two differ, and does not mind their case. @given may be NULL. */
gboolean secret_matches (const char *secret, const char *given);
