/* Names and the banner. */

#include "scene/text.h"
#include "tests/support/rig.h"
#include "tests/support/support.h"

#define EMPTY_COURT "mode=manual manual-ball-x=-1 show-score=false"

static const struct {
  const char *given, *letters;
} spellings[] = {
  { NULL, "" },
  { "Ada_99!", "ADA_99!" },
  { "Zoë Łódź Straße", "ZOE LODZ STRASSE" },
  { "Zoe\xcc\x88 Nguyễn ı", "ZOE NGUYEN I" },
  { "Щука Ёж Ωμέγα", "SHCHUKA YOZH O.." },
  { "李 😀 ب", "? ? ?" },
  { "“a” – `{b|c}~", "\"A\" - '(B!C)-" },
  { " \ta\n\r\033b\xe2\x80\x8d ", "A B" },
  { "a\xff"
    "b",
      "A?B" },
  { "exactly 16 chars", "EXACTLY 16 CHARS" },
  { "seventeen letters", "SEVENTEEN LETT.." },
};

START_TEST (any_text_is_spelled_in_the_font)
{
  PongText text;

  pong_text_set (&text, spellings[_i].given, 16);
  ck_assert_uint_eq (text.numbers[0], strlen (spellings[_i].letters));
  for (guint i = 1; i < text.count; i++)
    ck_assert_int_eq (text.numbers[i], spellings[_i].letters[i - 1]);
  ck_assert (g_utf8_validate (text.given, -1, NULL));
}
END_TEST

START_TEST (every_character_gives_only_letters_of_the_font)
{
  for (gunichar character = 1; character < 0x30000; character++) {
    char utf8[8] = { 0 };
    PongText text;

    g_unichar_to_utf8 (character, utf8);
    pong_text_set (&text, utf8, 16);
    for (guint i = 1; i < text.count; i++) {
      if (text.numbers[i] < ' ' || text.numbers[i] > '_')
        ck_abort_msg ("U+%04X gave %d", character, text.numbers[i]);
    }
  }
}
END_TEST

START_TEST (long_text_is_cut_between_characters)
{
  g_autoptr (Rig) rig = rig_new ("");
  g_autoptr (GString) accents = g_string_new (NULL);
  g_autofree char *kept = NULL;

  for (int i = 0; i < 10000; i++)
    g_string_append (accents, "é");
  g_object_set (rig->overlay, "banner", accents->str, NULL);
  g_object_get (rig->overlay, "banner", &kept, NULL);
  ck_assert_str_eq (kept, g_string_truncate (accents, 254)->str);
}
END_TEST

/* Reads @count letters back from the bright pixels in @region, as rows of '#' and '.'. */
static char *
read_line (const Picture *picture, GstVideoRectangle region, int count)
{
  Blob line = picture_find_in (picture, 215, region);
  int columns = 4 * count - 1;
  GString *rows = g_string_new (NULL);

  ck_assert_int_eq (line.width % columns, 0);
  for (int y = line.top; y < line.top + line.height; y += line.height / 5) {
    for (int x = line.left; x < line.left + line.width; x += line.width / columns)
      g_string_append_c (rows, *picture_at (picture, 0, x, y) > 215 ? '#' : '.');
    g_string_append_c (rows, '\n');
  }
  return g_string_free (rows, FALSE);
}

START_TEST (names_and_banner_read_as_set)
{
  g_autoptr (Picture) video = picture_new_white ("RGBA", 1280, 720);
  g_autoptr (Picture) picture =
      paint_once (EMPTY_COURT " name-left=hé name-right=L7 banner=T+Z", video, 0);
  g_autofree char *left = read_line (picture, (GstVideoRectangle){ 100, 0, 500, 200 }, 2);
  g_autofree char *right = read_line (picture, (GstVideoRectangle){ 680, 0, 500, 200 }, 2);
  g_autofree char *banner = read_line (picture, (GstVideoRectangle){ 100, 450, 1080, 270 }, 3);

  ck_assert_str_eq (left, "#.#.###\n#.#.#..\n###.##.\n#.#.#..\n#.#.###\n");
  ck_assert_str_eq (right, "#...###\n#.....#\n#....#.\n#...#..\n###.#..\n");
  ck_assert_str_eq (banner, "###.....###\n.#...#....#\n.#..###..#.\n.#...#..#..\n.#......###\n");
}
END_TEST

START_TEST (every_glyph_is_its_own)
{
  g_autoptr (Picture) video = picture_new_white ("RGBA", 320, 180);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (Rig) rig = rig_new (EMPTY_COURT);

  for (int letter = ' '; letter <= '_'; letter++) {
    g_object_set (rig->overlay, "banner", (char[]){ '#', letter, '#', '\0' }, NULL);

    g_autoptr (Picture) picture = rig_paint (rig, video, 0);

    ck_assert_msg (
        g_hash_table_add (seen, read_line (picture, (GstVideoRectangle){ 40, 110, 240, 70 }, 3)),
        "'%c' looks like another", letter);
  }
}
END_TEST

START_TEST (shorter_text_leaves_nothing_of_the_one_before)
{
  g_autoptr (Picture) video = picture_new_white ("RGBA", 640, 360);
  g_autoptr (Picture) expected = paint_once ("name-left=a", video, 0);
  g_autoptr (Rig) rig = rig_new ("name-left=somebody name-right=else banner=words qr=url");

  picture_free (rig_paint (rig, video, 0));
  rig_set (rig, "name-left=a name-right= banner= qr=");

  g_autoptr (Picture) picture = rig_paint (rig, video, 0);

  ck_assert_int_eq (picture_distance (picture, expected), 0);
}
END_TEST

static const struct {
  int width, height;
} sizes[] = { { 1920, 1080 }, { 360, 640 }, { 320, 240 } };

START_TEST (longest_text_stays_on_its_side_of_the_screen)
{
  int width = sizes[_i].width, height = sizes[_i].height;
  g_autoptr (Picture) video = picture_new_white ("RGBA", width, height);
  g_autofree char *letters = g_strnfill (200, 'H');
  g_autofree char *properties =
      g_strdup_printf (EMPTY_COURT " paddle-height=0.05 name-left=%s banner=%s", letters, letters);
  g_autoptr (Picture) picture = paint_once (properties, video, 0);
  Blob name = picture_find_in (picture, 215, (GstVideoRectangle){ 0, 0, width, 0.4 * height });
  Blob banner =
      picture_find_in (picture, 215, (GstVideoRectangle){ 0, 0.6 * height, width, 0.4 * height });

  ck_assert_int_gt (name.left, 0.05 * width);
  ck_assert_int_le (name.left + name.width, 0.42 * width);
  ck_assert_int_gt (banner.left, 0.05 * width);
  ck_assert_int_lt (banner.left + banner.width, 0.95 * width);
  ck_assert_int_ge (banner.height, 5);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, any_text_is_spelled_in_the_font, spellings);
  ADD_TEST (suite, every_character_gives_only_letters_of_the_font);
  ADD_TEST (suite, long_text_is_cut_between_characters);
  ADD_TEST (suite, names_and_banner_read_as_set);
  ADD_TEST (suite, shorter_text_leaves_nothing_of_the_one_before);
  ADD_TEST (suite, every_glyph_is_its_own);
  ADD_TABLE_TEST (suite, longest_text_stays_on_its_side_of_the_screen, sizes);
}
