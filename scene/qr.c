#include "scene/qr.h"

#include <qrencode.h>

#define GLYPH_WIDTH 3
#define GLYPH_HEIGHT 5

static int
glyphs_across (int size, int modules_a_glyph)
{
  return (size + modules_a_glyph - 1) / modules_a_glyph;
}

static guint
number_of (int size, int x, int y)
{
  return 1 + y / GLYPH_HEIGHT * glyphs_across (size, GLYPH_WIDTH) + x / GLYPH_WIDTH;
}

static guint
bit_of (int x, int y)
{
  return 0x4000U >> (y % GLYPH_HEIGHT * GLYPH_WIDTH + x % GLYPH_WIDTH);
}

/* Video blurs small modules long before it hides any, so the least redundancy scans best. */
static gboolean
encode (PongText *text)
{
  QRcode *code = QRcode_encodeString8bit (text->given, 0, QR_ECLEVEL_L);

  if (!code)
    return FALSE;
  text->numbers[0] = code->width;
  text->count = number_of (code->width, code->width - 1, code->width - 1) + 1;
  g_assert (text->count <= G_N_ELEMENTS (text->numbers));
  for (int y = 0; y < code->width; y++) {
    for (int x = 0; x < code->width; x++) {
      if (code->data[y * code->width + x] & 1)
        text->numbers[number_of (code->width, x, y)] |= bit_of (x, y);
    }
  }
  QRcode_free (code);
  return TRUE;
}

gboolean
pong_qr_set (PongText *text, const char *given)
{
  *text = (PongText){ 0 };
  if (!given || !*given)
    return TRUE;
  return g_utf8_validate (given, -1, NULL) &&
      g_strlcpy (text->given, given, sizeof text->given) < sizeof text->given && encode (text);
}

int
pong_qr_get_size (const PongText *text)
{
  return text->numbers[0];
}

gboolean
pong_qr_is_dark (const PongText *text, int x, int y)
{
  int size = pong_qr_get_size (text);

  return x >= 0 && y >= 0 && x < size && y < size &&
      (text->numbers[number_of (size, x, y)] & bit_of (x, y));
}
