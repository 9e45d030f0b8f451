#include "scene/text.h"

#include <string.h>

#define CUT_MARK ".."

#define FIRST_GREEK 0x391
#define FIRST_CYRILLIC 0x400

/* GLib transliterates only the Latin script. These are capitals, in Unicode's order. */
static const char *const greek[] = { "A", "V", "G", "D", "E", "Z", "I", "TH", "I", "K", "L", "M",
  "N", "X", "O", "P", "R", "S", "S", "T", "Y", "F", "CH", "PS", "O" };
static const char *const cyrillic[] = { "E", "YO", "DJ", "GJ", "YE", "DZ", "I", "YI", "J", "LJ",
  "NJ", "C", "KJ", "I", "U", "DZ", "A", "B", "V", "G", "D", "E", "ZH", "Z", "I", "Y", "K", "L", "M",
  "N", "O", "P", "R", "S", "T", "U", "F", "KH", "TS", "CH", "SH", "SHCH", "", "Y", "", "E", "YU",
  "YA" };

static gunichar
without_accents (gunichar character)
{
  gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];

  g_unichar_fully_decompose (character, FALSE, parts, G_N_ELEMENTS (parts));
  return parts[0];
}

static void
append_ascii (GString *ascii, gunichar character)
{
  gunichar capital = g_unichar_toupper (character);
  gunichar bare = g_unichar_toupper (without_accents (character));
  char utf8[8] = { 0 };

  if (g_unichar_isspace (character) || g_unichar_iscntrl (character)) {
    if (ascii->len > 0 && ascii->str[ascii->len - 1] != ' ')
      g_string_append_c (ascii, ' ');
  } else if (capital - FIRST_CYRILLIC < G_N_ELEMENTS (cyrillic)) {
    g_string_append (ascii, cyrillic[capital - FIRST_CYRILLIC]);
  } else if (bare - FIRST_GREEK < G_N_ELEMENTS (greek)) {
    g_string_append (ascii, greek[bare - FIRST_GREEK]);
  } else if (!g_unichar_iszerowidth (character)) {
    g_unichar_to_utf8 (g_unichar_isalpha (bare) && bare < 0x80 ? bare : character, utf8);

    g_autofree char *latin = g_str_to_ascii (utf8, "C");

    g_string_append (ascii, latin);
  }
}

static char
to_font (char ascii)
{
  static const char missing[] = "`{|}~", stand_ins[] = "'(!)-";
  const char *found = strchr (missing, ascii);

  return found ? stand_ins[found - missing] : g_ascii_toupper (ascii);
}

static void
spell (PongText *text, guint max_letters)
{
  g_autoptr (GString) ascii = g_string_new (NULL);

  for (const char *next = text->given; *next; next = g_utf8_next_char (next))
    append_ascii (ascii, g_utf8_get_char (next));
  if (strlen (g_strchomp (ascii->str)) > max_letters)
    g_string_append (g_string_truncate (ascii, max_letters - strlen (CUT_MARK)), CUT_MARK);
  text->numbers[text->count++] = strlen (ascii->str);
  for (const char *letter = ascii->str; *letter; letter++)
    text->numbers[text->count++] = (guchar) to_font (*letter);
}

void
pong_text_set (PongText *text, const char *given, guint max_letters)
{
  g_autofree char *valid = g_utf8_make_valid (given ? given : "", -1);
  const char *end;

  *text = (PongText){ 0 };
  g_utf8_validate (valid, MIN (strlen (valid), PONG_MAX_TEXT_BYTES), &end);
  memcpy (text->given, valid, end - valid);
  spell (text, max_letters);
}
