/* The manual's table of parameters comes from the element's own. */

#include "scene/pong/params.h"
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

static const PongParamGroup groups[] = { PONG_GROUP_GAME, PONG_GROUP_STYLE, PONG_GROUP_AUTO };

START_TEST (manual_lists_each_parameter_as_declared)
{
  g_autofree char *path =
      g_build_filename (g_getenv ("PONG_SOURCE_DIR"), "docs", "element.md", NULL);
  g_autoptr (GString) table = g_string_new ("|---|---|---|---|\n");
  g_autofree char *manual = NULL;

  for (guint i = 0; i < N_PARAMS; i++) {
    g_autofree char *name = g_strdelimit (g_strdup (pong_params[i].name), "_", '-');

    if (pong_params[i].group != groups[_i])
      continue;
    g_string_append_printf (table, "| `%s` | ", name);
    append_values (table, &pong_params[i]);
    g_string_append_printf (table, " | %s |\n", pong_params[i].blurb);
  }
  g_string_append_c (table, '\n');

  ck_assert (g_file_get_contents (path, &manual, NULL, NULL));
  ck_assert_msg (strstr (manual, table->str), "docs/element.md should have:\n%s", table->str);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, manual_lists_each_parameter_as_declared, groups);
}
