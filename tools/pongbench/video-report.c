#include "tools/pongbench/video-report.h"

#include <math.h>

#define NAME_COLUMNS "%-23s %9s"

static const char *const role_names[] = {
  [BENCH_ROLE_STOCK] = "stock",
  [BENCH_ROLE_FLOOR] = "floor",
  [BENCH_ROLE_OURS] = "ours",
  [BENCH_ROLE_PEER] = "peer",
};

static const struct {
  const char *key;
  const char *title;
  int decimals;
} columns[] = {
  { "wall_ms", "wall ms", 2 },
  { "cpu_ms", "CPU ms", 2 },
  { "wall_gain", "wall gain", 1 },
  { "cpu_gain", "CPU gain", 1 },
  { "wall_over_floor_ms", "wall over", 2 },
  { "cpu_over_floor_ms", "CPU over", 2 },
  { "cpu_size_ratio", "by size", 2 },
  { "first_frame_ms", "first ms", 0 },
  { "peak_mb", "peak MB", 0 },
  { "extra_mb", "extra MB", 0 },
  { "growth_mb", "growth MB", 1 },
};

static char *
name_processor (void)
{
  g_autoptr (GRegex) line = g_regex_new ("^model name\\s*: (.+)", G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *text = NULL;
  g_autoptr (GMatchInfo) match = NULL;

  if (g_file_get_contents ("/proc/cpuinfo", &text, NULL, NULL) &&
      g_regex_match (line, text, 0, &match))
    return g_match_info_fetch (match, 1);
  return g_strdup ("unknown processor");
}

json_t *
bench_video_report_new (const BenchPlatform *platform, const BenchTrial *common, int rounds)
{
  g_autofree char *properties = common->properties ? g_strjoinv (" ", common->properties) : NULL;
  g_autofree char *processor = name_processor ();
  json_t *report = bench_report_new ("video", platform, common->width, common->height);

  json_object_update_new (report,
      json_pack ("{ss si si si ss? s[] s[]}", "cpu", processor, "frames", common->frames, "seconds",
          common->seconds, "rounds", rounds, "properties", properties, "skipped", "cases"));
  return report;
}

void
bench_video_report_skip (json_t *report, const BenchVideoCase *video_case)
{
  json_array_append_new (json_object_get (report, "skipped"),
      json_pack ("{ss ss}", "name", video_case->name, "remedy", video_case->remedy));
}

void
bench_video_report_add (json_t *report, const BenchVideoCase *video_case, int width, int height,
    const BenchCost *cost, const BenchReferences *references)
{
  const BenchCost *stock = references->stock;
  const BenchCost *base = video_case->role == BENCH_ROLE_PEER ? NULL : references->floor;
  json_t *row = json_pack ("{ss ss ss si si si}", "name", video_case->name, "role",
      role_names[video_case->role], "chain", video_case->trial.chain, "width", width, "height",
      height, "frames", cost->frames);

  bench_report_set_figure (row, "wall_ms", cost->wall_ms);
  bench_report_set_figure (row, "cpu_ms", cost->cpu_ms);
  bench_report_set_figure (row, "wall_gain", stock->wall_ms / cost->wall_ms);
  bench_report_set_figure (row, "cpu_gain", stock->cpu_ms / cost->cpu_ms);
  bench_report_set_figure (row, "wall_over_floor_ms", base ? cost->wall_ms - base->wall_ms : NAN);
  bench_report_set_figure (row, "cpu_over_floor_ms", base ? cost->cpu_ms - base->cpu_ms : NAN);
  bench_report_set_figure (row, "cpu_size_ratio", cost->cpu_ms / references->first_size->cpu_ms);
  bench_report_set_figure (row, "first_frame_ms", cost->first_frame_ms);
  bench_report_set_figure (row, "peak_mb", cost->peak_mb);
  bench_report_set_figure (row, "extra_mb", cost->peak_mb - stock->peak_mb);
  bench_report_set_figure (row, "growth_mb", cost->growth_mb);
  json_array_append_new (json_object_get (report, "cases"), row);
}

void
bench_video_report_print_head (const json_t *report)
{
  const json_t *skipped;
  gsize index;

  bench_report_print_platform (report);
  g_print ("%.0f frames", bench_report_get_figure (report, "frames"));
  if (bench_report_get_figure (report, "seconds") > 0)
    g_print (" or %.0f s", bench_report_get_figure (report, "seconds"));
  g_print (" a case");
  if (bench_report_get_figure (report, "rounds") > 1)
    g_print (", the median of %.0f rounds", bench_report_get_figure (report, "rounds"));
  g_print ("\n");
  if (bench_report_get_text (report, "properties"))
    g_print ("Overlay: %s\n", bench_report_get_text (report, "properties"));
  json_array_foreach (json_object_get (report, "skipped"), index, skipped) {
    g_print ("Skipped %s: %s\n", bench_report_get_text (skipped, "name"),
        bench_report_get_text (skipped, "remedy"));
  }
  g_print ("Times are for one frame. Gain is stock over this; over is this less transfer, in ms;\n"
           "by size is CPU time over that at the first size; extra is this less stock.\n\n");

  g_print (NAME_COLUMNS, "case", "size");
  for (gsize i = 0; i < G_N_ELEMENTS (columns); i++)
    g_print (" %9s", columns[i].title);
  g_print ("\n");
}

void
bench_video_report_print_last_row (const json_t *report)
{
  const json_t *rows = json_object_get (report, "cases");
  const json_t *row = json_array_get (rows, json_array_size (rows) - 1);
  g_autofree char *size = g_strdup_printf (
      "%.0fx%.0f", bench_report_get_figure (row, "width"), bench_report_get_figure (row, "height"));

  g_print (NAME_COLUMNS, bench_report_get_text (row, "name"), size);
  for (gsize i = 0; i < G_N_ELEMENTS (columns); i++) {
    const json_t *figure = json_object_get (row, columns[i].key);

    if (json_is_number (figure))
      g_print (" %9.*f", columns[i].decimals, json_number_value (figure));
    else
      g_print (" %9s", "-");
  }
  g_print ("\n");
}
