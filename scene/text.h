/* Text as it was given, and as numbers for the shaders. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* As the shaders have room for. */
#define NAME_LETTERS 16
#define BANNER_LETTERS 40

#define PONG_MAX_TEXT_BYTES 255
/* Enough for a QR code of that many bytes: 57 modules a side, in 19 by 12 glyphs. */
#define PONG_MAX_TEXT_NUMBERS 232

/* Starts zeroed, which is empty. */
typedef struct {
  char given[PONG_MAX_TEXT_BYTES + 1]; /* valid UTF-8 */
  guint16 count;
  guint16 numbers[PONG_MAX_TEXT_NUMBERS];
} PongText;

/* Spells @given, which may be any bytes or NULL, in the 3 by 5 font. The numbers are the length,
 * and then ASCII codes from ' ' to '_'. What does not fit in @max_letters gives way to "..". */
void pong_text_set (PongText *text, const char *given, guint max_letters);

G_END_DECLS
