#include "tools/pongbench/report.h"

#include <stdio.h>

json_t *
bench_report_new (const char *benchmark, const BenchPlatform *platform, int width, int height)
{
  return json_pack ("{ss ss ss ss si si si}", "benchmark", benchmark, "version", PONG_VERSION,
      "renderer", platform->renderer, "gstreamer", platform->gstreamer, "cores",
      (int) g_get_num_processors (), "width", width, "height", height);
}

void
bench_report_set_figure (json_t *object, const char *key, double figure)
{
  json_t *number = json_real (figure);

  json_object_set_new (object, key, number ? number : json_null ());
}

const char *
bench_report_get_text (const json_t *object, const char *key)
{
  return json_string_value (json_object_get (object, key));
}

double
bench_report_get_figure (const json_t *object, const char *key)
{
  return json_number_value (json_object_get (object, key));
}

void
bench_report_print_platform (const json_t *report)
{
  g_print ("Renderer: %s\n", bench_report_get_text (report, "renderer"));
  g_print ("%s, %.0f cores, %.0fx%.0f, ", bench_report_get_text (report, "gstreamer"),
      bench_report_get_figure (report, "cores"), bench_report_get_figure (report, "width"),
      bench_report_get_figure (report, "height"));
}

void
bench_report_print_json (const json_t *report)
{
  json_dumpf (report, stdout, JSON_INDENT (2) | JSON_REAL_PRECISION (5));
  putchar ('\n');
}

static int
compare_doubles (gconstpointer a, gconstpointer b)
{
  double first = *(const double *) a, second = *(const double *) b;

  return (first > second) - (first < second);
}

double
bench_percentile (GArray *samples, guint percent)
{
  g_array_sort (samples, compare_doubles);
  return g_array_index (samples, double, (samples->len * percent + 99) / 100 - 1);
}
