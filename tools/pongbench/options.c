#include "tools/pongbench/options.h"

#define MAX_SIDE 8192

static gboolean
refuse_argument (const char *option, const char *text, gpointer data, GError **error)
{
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, "unexpected argument '%s'", text);
  return FALSE;
}

gboolean
bench_parse_options (const GOptionEntry *entries, gpointer data, const char *summary,
    const char *examples, char **argv, GError **error)
{
  static const GOptionEntry no_arguments[] = {
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_CALLBACK, refuse_argument },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_auto (GStrv) arguments = g_strdupv (argv);
  GOptionGroup *group = g_option_group_new (NULL, NULL, NULL, data, NULL);

  g_option_group_add_entries (group, entries);
  g_option_group_add_entries (group, no_arguments);
  g_option_context_set_main_group (context, group);
  g_option_context_set_summary (context, summary);
  g_option_context_set_description (context, examples);
  return g_option_context_parse_strv (context, &arguments, error);
}

static gboolean
read_number (const char *text, int min, int max, int *number)
{
  gint64 wide = 0;
  gboolean valid = g_ascii_string_to_signed (text, 10, min, max, &wide, NULL);

  *number = wide;
  return valid;
}

gboolean
bench_parse_count (const char *option, const char *text, int max, int *count, GError **error)
{
  if (read_number (text, 1, max, count))
    return TRUE;
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
      "%s %s: expected a number from 1 to %d", option, text, max);
  return FALSE;
}

gboolean
bench_parse_size (
    const char *option, const char *text, int min_side, int *width, int *height, GError **error)
{
  g_auto (GStrv) sides = g_strsplit (text, "x", -1);

  if (g_strv_length (sides) == 2 && read_number (sides[0], min_side, MAX_SIDE, width) &&
      read_number (sides[1], min_side, MAX_SIDE, height))
    return TRUE;
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
      "%s %s: expected WIDTHxHEIGHT, each from %d to %d", option, text, min_side, MAX_SIDE);
  return FALSE;
}
