/* QR codes, cut into glyphs of 3 by 5 modules so that they are drawn as letters are. */
#pragma once

#include "scene/text.h"

G_BEGIN_DECLS

/* Makes @text a code for @given. Its numbers are the modules a side, and then each glyph's bits,
 * row by row. Fails for more than PONG_MAX_TEXT_BYTES: a URL that was cut would lead nowhere. */
gboolean pong_qr_set (PongText *text, const char *given);

/* The modules a side; 0 for empty text. */
int pong_qr_get_size (const PongText *text);

/* FALSE outside the code. */
gboolean pong_qr_is_dark (const PongText *text, int x, int y);

G_END_DECLS
