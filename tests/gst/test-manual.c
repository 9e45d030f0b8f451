/* The manual's tables of parameters come from the elements' own. */

#include "scene/duck/duck.h"
#include "scene/duck/params.h"
#include "scene/pong/pong.h"
#include "tests/support/support.h"

static void
append_values (GString *row, const PongParam *param)
{
  switch (param->type) {
    case PONG_TYPE_BOOLEAN:
      g_string_append_printf (row, "%s | true, false", param->initial ? "true" : "false");
      break;
    case PONG_TYPE_TEXT:
      g_string_append_printf (row, "empty | text, %g %s",
          param->max ? param->max : PONG_MAX_TEXT_BYTES, param->max ? "letters" : "bytes");
      break;
    case PONG_TYPE_LIST:
      g_string_append_printf (row, "empty | %g entries", param->max);
      break;
    case PONG_TYPE_COLOR:
      g_string_append_printf (row, "0x%08x | colour", (guint) param->initial);
      break;
    case PONG_TYPE_ENUM:
      g_string_append_printf (row, "%s |", param->choices->values[(int) param->initial].value_nick);
      for (const GEnumValue *choice = param->choices->values; choice->value_nick; choice++)
        g_string_append_printf (
            row, "%s %d %s", choice->value ? "," : "", choice->value, choice->value_nick);
      break;
    default:
      g_string_append_printf (row, "%g | ", param->initial);
      if (param->max == G_MAXDOUBLE)
        g_string_append (row, "any");
      else
        g_string_append_printf (row, "%g to %g", param->min, param->max);
  }
}

static void
assert_page_lists (const char *page, const PongParamTable *params, PongParamGroup group, char dash)
{
  g_autofree char *path = g_build_filename (g_getenv ("PONG_SOURCE_DIR"), "docs", page, NULL);
  g_autoptr (GString) table = g_string_new ("|---|---|---|---|\n");
  g_autofree char *manual = NULL;

  for (guint i = 0; i < params->count; i++) {
    const PongParam *param = &params->params[i];
    g_autofree char *name = g_strdelimit (g_strdup (param->name), "_", dash);

    if (param->group != group)
      continue;
    g_string_append_printf (table, "| `%s` | ", name);
    append_values (table, param);
    g_string_append_printf (table, " | %s |\n", param->blurb);
  }
  g_string_append_c (table, '\n');

  ck_assert (g_file_get_contents (path, &manual, NULL, NULL));
  ck_assert_msg (strstr (manual, table->str), "docs/%s should have:\n%s", page, table->str);
}

static const struct {
  const char *page;
  const PongGame *game;
  PongParamGroup group;
} tables[] = {
  { "element.md", &pong_game, PONG_GROUP_GAME },
  { "element.md", &pong_game, PONG_GROUP_STYLE },
  { "element.md", &pong_game, PONG_GROUP_AUTO },
  { "duckoverlay.md", &duck_game, PONG_GROUP_GAME },
  { "duckoverlay.md", &duck_game, PONG_GROUP_STYLE },
};

START_TEST (manual_lists_each_parameter_as_declared)
{
  assert_page_lists (tables[_i].page, &tables[_i].game->table, tables[_i].group, '-');
}
END_TEST

static const guint lists[] = { DUCK_PARAM_DUCKS, DUCK_PARAM_HUNTERS };

START_TEST (manual_lists_each_field_as_declared)
{
  assert_page_lists ("duckoverlay.md", duck_params[lists[_i]].columns, PONG_GROUP_GAME, '_');
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, manual_lists_each_parameter_as_declared, tables);
  ADD_TABLE_TEST (suite, manual_lists_each_field_as_declared, lists);
}
