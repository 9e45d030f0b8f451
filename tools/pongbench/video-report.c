#include "tools/pongbench/video-report.h"

#define NAME_COLUMN "%-16s"

static const struct {
  const char *key;
  const char *title;
  int decimals;
} columns[] = {
  { "wall_ms", "wall ms", 2 },
  { "cpu_ms", "CPU ms", 2 },
  { "wall_gain", "wall gain", 1 },
  { "cpu_gain", "CPU gain", 1 },
  { "peak_mb", "peak MB", 0 },
  { "extra_mb", "extra MB", 0 },
  { "growth_mb", "growth MB", 1 },
};

json_t *
bench_video_report_new (const BenchPlatform *platform, const BenchTrial *common)
{
  g_autofree char *properties = common->properties ? g_strjoinv (" ", common->properties) : NULL;
  json_t *report = bench_report_new ("video", platform, common->width, common->height);

  json_object_update_new (report,
      json_pack ("{si ss? s[]}", "frames", common->frames, "properties", properties, "cases"));
  return report;
}

void
bench_video_report_add (json_t *report, const char *name, const char *chain, const BenchCost *cost,
    const BenchCost *stock)
{
  json_t *row = json_pack ("{ss ss}", "name", name, "chain", chain);

  bench_report_set_figure (row, "wall_ms", cost->wall_ms);
  bench_report_set_figure (row, "cpu_ms", cost->cpu_ms);
  bench_report_set_figure (row, "wall_gain", stock->wall_ms / cost->wall_ms);
  bench_report_set_figure (row, "cpu_gain", stock->cpu_ms / cost->cpu_ms);
  bench_report_set_figure (row, "peak_mb", cost->peak_mb);
  bench_report_set_figure (row, "extra_mb", cost->peak_mb - stock->peak_mb);
  bench_report_set_figure (row, "growth_mb", cost->growth_mb);
  json_array_append_new (json_object_get (report, "cases"), row);
}

void
bench_video_report_print_head (const json_t *report)
{
  bench_report_print_platform (report);
  g_print ("%.0f frames a case\n", bench_report_get_figure (report, "frames"));
  if (bench_report_get_text (report, "properties"))
    g_print ("Overlay: %s\n", bench_report_get_text (report, "properties"));
  g_print ("Times are for one frame. Gain is stock over this; extra is this less stock.\n\n");

  g_print (NAME_COLUMN, "case");
  for (gsize i = 0; i < G_N_ELEMENTS (columns); i++)
    g_print (" %10s", columns[i].title);
  g_print ("\n");
}

void
bench_video_report_print_last_row (const json_t *report)
{
  const json_t *rows = json_object_get (report, "cases");
  const json_t *row = json_array_get (rows, json_array_size (rows) - 1);

  g_print (NAME_COLUMN, bench_report_get_text (row, "name"));
  for (gsize i = 0; i < G_N_ELEMENTS (columns); i++) {
    const json_t *figure = json_object_get (row, columns[i].key);

    if (json_is_number (figure))
      g_print (" %10.*f", columns[i].decimals, json_number_value (figure));
    else
      g_print (" %10s", "-");
  }
  g_print ("\n");
}
