/* Text as it was given, and as the 3 by 5 font can spell it. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define PONG_MAX_TEXT_BYTES 255
#define PONG_MAX_LETTERS 40

typedef struct {
  char given[PONG_MAX_TEXT_BYTES + 1]; /* valid UTF-8 */
  char letters[PONG_MAX_LETTERS + 1];  /* from ' ' to '_' */
} PongText;

/* Takes any bytes, or NULL. What does not fit in @max_letters gives way to "..". */
void pong_text_set (PongText *text, const char *given, guint max_letters);

G_END_DECLS
