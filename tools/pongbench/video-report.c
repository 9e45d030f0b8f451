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

  return json_pack ("{ss ss ss ss si si si si ss? s[]}", "benchmark", "video", "version",
      PONG_VERSION, "renderer", platform->renderer, "gstreamer", platform->gstreamer, "cores",
      (int) g_get_num_processors (), "width", common->width, "height", common->height, "frames",
      common->frames, "properties", properties, "cases");
}

/* JSON has no infinity, which a coarse clock can cause in a very short run: that gives null. */
static void
set_figure (json_t *row, const char *key, double figure)
{
  json_t *number = json_real (figure);

  json_object_set_new (row, key, number ? number : json_null ());
}

void
bench_video_report_add (json_t *report, const char *name, const char *chain, const BenchCost *cost,
    const BenchCost *stock)
{
  json_t *row = json_pack ("{ss ss}", "name", name, "chain", chain);

  set_figure (row, "wall_ms", cost->wall_ms);
  set_figure (row, "cpu_ms", cost->cpu_ms);
  set_figure (row, "wall_gain", stock->wall_ms / cost->wall_ms);
  set_figure (row, "cpu_gain", stock->cpu_ms / cost->cpu_ms);
  set_figure (row, "peak_mb", cost->peak_mb);
  set_figure (row, "extra_mb", cost->peak_mb - stock->peak_mb);
  set_figure (row, "growth_mb", cost->growth_mb);
  json_array_append_new (json_object_get (report, "cases"), row);
}

static const char *
get_text (const json_t *object, const char *key)
{
  return json_string_value (json_object_get (object, key));
}

static int
get_count (const json_t *object, const char *key)
{
  return json_integer_value (json_object_get (object, key));
}

void
bench_video_report_print_head (const json_t *report)
{
  g_print ("Renderer: %s\n", get_text (report, "renderer"));
  g_print ("%s, %d cores, %dx%d, %d frames a case\n", get_text (report, "gstreamer"),
      get_count (report, "cores"), get_count (report, "width"), get_count (report, "height"),
      get_count (report, "frames"));
  if (get_text (report, "properties"))
    g_print ("Overlay: %s\n", get_text (report, "properties"));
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

  g_print (NAME_COLUMN, get_text (row, "name"));
  for (gsize i = 0; i < G_N_ELEMENTS (columns); i++) {
    const json_t *figure = json_object_get (row, columns[i].key);

    if (json_is_number (figure))
      g_print (" %10.*f", columns[i].decimals, json_number_value (figure));
    else
      g_print (" %10s", "-");
  }
  g_print ("\n");
}
