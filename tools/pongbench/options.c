#include "tools/pongbench/options.h"

#include <string.h>

#define MAX_SIDE 8192

gboolean
bench_refuse_value (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (
      error, g_error_new_valist (G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, format, arguments));
  va_end (arguments);
  return FALSE;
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
bench_read_count (const BenchOption *option, const char *text, GError **error)
{
  return read_number (text, 1, option->limit, option->value) ||
      bench_refuse_value (error, "expected a number from 1 to %d", option->limit);
}

gboolean
bench_read_size (const BenchOption *option, const char *text, GError **error)
{
  g_auto (GStrv) sides = g_strsplit (text, "x", -1);
  BenchVideo *video = option->value;

  if (g_strv_length (sides) == 2 &&
      read_number (sides[0], option->limit, MAX_SIDE, &video->width) &&
      read_number (sides[1], option->limit, MAX_SIDE, &video->height))
    return TRUE;
  return bench_refuse_value (
      error, "expected WIDTHxHEIGHT, each from %d to %d", option->limit, MAX_SIDE);
}

/* The same option, for a new last element of its array. */
static BenchOption
extend (const BenchOption *option, gconstpointer blank)
{
  GArray *array = g_array_append_vals (option->value, blank, 1);
  BenchOption last = *option;

  last.value = array->data + (gsize) (array->len - 1) * g_array_get_element_size (array);
  return last;
}

gboolean
bench_read_counts (const BenchOption *option, const char *text, GError **error)
{
  BenchOption last = extend (option, &(int){ 0 });

  return bench_read_count (&last, text, error);
}

gboolean
bench_read_sizes (const BenchOption *option, const char *text, GError **error)
{
  BenchOption last = extend (option, &(BenchVideo){ 0 });

  return bench_read_size (&last, text, error);
}

static gboolean
read_value (const char *flag, const char *text, gpointer options, GError **error)
{
  const BenchOption *option = options;

  while (!g_str_equal (option->name, flag + strlen ("--")))
    option++;
  if (option->read (option, text, error))
    return TRUE;
  g_prefix_error (error, "%s %s: ", flag, text);
  return FALSE;
}

static gboolean
refuse_argument (const char *flag, const char *text, gpointer options, GError **error)
{
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, "unexpected argument '%s'", text);
  return FALSE;
}

static void
add_option (GOptionGroup *group, const BenchOption *option)
{
  GOptionEntry entries[] = {
    { option->name, 0, 0, option->arg, option->value, option->blurb, option->placeholder },
    { NULL },
  };

  if (option->read) {
    entries[0].flags = G_OPTION_FLAG_FILENAME;
    entries[0].arg = G_OPTION_ARG_CALLBACK;
    entries[0].arg_data = read_value;
  }
  g_option_group_add_entries (group, entries);
}

gboolean
bench_parse_options (const BenchOption *options, gboolean *json, const char *summary,
    const char *examples, char **argv, GError **error)
{
  const GOptionEntry shared[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, json, "Print JSON in place of a table" },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_CALLBACK, refuse_argument },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_auto (GStrv) arguments = g_strdupv (argv);
  GOptionGroup *group = g_option_group_new (NULL, NULL, NULL, (gpointer) options, NULL);

  for (const BenchOption *option = options; option->name; option++)
    add_option (group, option);
  g_option_group_add_entries (group, shared);
  g_option_context_set_main_group (context, group);
  g_option_context_set_summary (context, summary);
  g_option_context_set_description (context, examples);
  return g_option_context_parse_strv (context, &arguments, error);
}
