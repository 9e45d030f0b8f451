#include "tests/fuzz/fuzz.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "scene/uniforms.h"

/* All but the last four letters, which are left to the fuzzer. */
#define PIXELS_LETTERS (PONG_PICTURE_BYTES / 3 * 4 - 4)

static gint64 clock_microseconds;

FUZZ_WRAPPER gint64 __wrap_g_get_monotonic_time (void);
FUZZ_WRAPPER int __wrap_getentropy (guint8 *bytes, size_t length);

gint64
__wrap_g_get_monotonic_time (void)
{
  return clock_microseconds;
}

int
__wrap_getentropy (guint8 *bytes, size_t length)
{
  for (size_t i = 0; i < length; i++)
    bytes[i] = g_random_int ();
  return 0;
}

void
fuzz_pass_time (int milliseconds)
{
  clock_microseconds += (gint64) milliseconds * 1000;
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
  g_random_set_seed (1);
  clock_microseconds = G_USEC_PER_SEC;
  fuzz_one ((const char *) data, size);
  return 0;
}

GStrv
fuzz_split_lines (const char *input, gsize size)
{
  g_autofree char *up_to_a_nul = g_strndup (input, size);
  g_autoptr (GString) text = g_string_new (up_to_a_nul);
  g_autofree char *pixels = g_strnfill (PIXELS_LETTERS, 'A');

  g_string_replace (text, "PIXELS", pixels, 0);
  return g_strsplit (text->len > 0 ? text->str : "\n", "\n", -1);
}

gboolean
fuzz_take_word (const char **cursor, const char *word)
{
  if (strncmp (*cursor, word, strlen (word)) != 0)
    return FALSE;
  *cursor += strlen (word);
  *cursor += **cursor == ' ';
  return TRUE;
}

int
fuzz_take_integer (const char **cursor, int min, int max)
{
  char *end;
  long number = strtol (*cursor, &end, 10);

  *cursor = end + (*end == ' ');
  return CLAMP (number, min, max);
}

static void
check_number (double number, const PongParam *param)
{
  if (!(number >= param->min && number <= param->max) ||
      (param->type != PONG_TYPE_NUMBER && number != floor (number)))
    g_error ("%s is %g", param->name, number);
}

static void
check_text (const PongText *text, const PongParam *param)
{
  g_assert_true (g_utf8_validate (text->given, -1, NULL));
  g_assert_cmpuint (text->count, <=, param->max > 0 ? 1 + param->max : PONG_MAX_TEXT_NUMBERS);
  for (guint i = 1; param->max > 0 && i < text->count; i++)
    g_assert_true (text->numbers[i] >= ' ' && text->numbers[i] <= '_');
}

static void
check_list (const PongList *list, const PongParam *param)
{
  g_assert_cmpuint (list->count, <=, param->max);
  for (guint row = 0; row < list->count; row++) {
    for (guint i = 0; i < param->columns->count; i++)
      check_number (list->rows[row][i], &param->columns->params[i]);
  }
}

void
fuzz_check_values (const PongValues *values, const PongParamTable *table)
{
  for (guint i = 0; i < table->count; i++) {
    const PongParam *param = &table->params[i];

    if (param->type == PONG_TYPE_TEXT)
      check_text (&values->text[param->slot], param);
    else if (param->type == PONG_TYPE_LIST)
      check_list (&values->list[param->slot], param);
    else
      check_number (values->number[i], param);
  }
}

static void
check_uniform (const char *name, const float *floats, guint count, gpointer unused)
{
  for (guint i = 0; i < count; i++) {
    if (!isfinite (floats[i]))
      g_error ("number %u of the uniform %s is %g", i, name, floats[i]);
  }
}

void
fuzz_check_frame (PongControl *control, double stream_time, PongScene *scene, PongNews *news)
{
  const PongGame *game = pong_control_get_game (control);
  guint end = 0;

  pong_control_next_frame (control, stream_time, stream_time, pong_now (), scene, news);
  fuzz_check_values (&news->state.values, &game->table);
  for (guint i = 0; i < PONG_MAX_UNIFORMS; i++)
    g_assert_cmpuint (scene->uniforms[i].count, <=, PONG_MAX_UNIFORM_VECTORS);
  pong_scene_for_each_uniform (scene, &game->table, check_uniform, NULL);

  g_assert_cmpuint (scene->n_runs, <=, PONG_MAX_RUNS);
  for (guint i = 0; i < scene->n_runs; i++) {
    g_assert_cmpuint (scene->runs[i].first, >=, end);
    end = scene->runs[i].first + scene->runs[i].count;
  }
  g_assert_cmpuint (end, <=, scene->n_pieces);
  g_assert_cmpuint (scene->n_pieces, <=, game->max_pieces);
}
