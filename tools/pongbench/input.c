/* pongbench input: how long a key or the mouse takes to move a paddle in the picture. */
#include <stdlib.h>

#include "tools/pongbench/bench.h"
#include "tools/pongbench/latency.h"
#include "tools/pongbench/options.h"
#include "tools/pongbench/report.h"

/* On top of one frame time. */
#define ALLOWANCE_MS 12

static const char summary[] =
    "Plays against 'pongctl play --left human' in a live pipeline. Each sample runs from a\n"
    "navigation event reaching pongoverlay to the first frame in which the paddle has moved.";

static const char examples[] = "Examples:\n"
                               "  pongbench input\n"
                               "  pongbench input --size 1920x1080 --fps 30 --samples 50 --json\n";

static const char *const device_names[BENCH_N_DEVICES] = { "key", "mouse" };

typedef struct {
  BenchVideo video;
  int samples;
  gboolean json;
} Options;

static gboolean
parse_options (Options *options, char **argv, GError **error)
{
  const BenchOption table[] = {
    { "size", "WxH", "Frame size (1280x720)", &options->video, bench_read_size,
        BENCH_LATENCY_MIN_SIDE },
    { "fps", "N", "Frames a second (60)", &options->video.fps, bench_read_count, BENCH_MAX_FPS },
    { "samples", "N", "Events of each kind (100)", &options->samples, bench_read_count,
        BENCH_MAX_SAMPLES },
    { NULL },
  };

  return bench_parse_options (table, &options->json, summary, examples, argv, error);
}

static json_t *
make_row (const char *name, GArray *ms, double budget_ms)
{
  return json_pack ("{ss sf sf sf sb}", "name", name, "median_ms", bench_percentile (ms, 50),
      "p95_ms", bench_percentile (ms, 95), "max_ms", bench_percentile (ms, 100), "within_budget",
      bench_percentile (ms, 95) <= budget_ms);
}

static json_t *
make_report (GstGLContext *context, const Options *options, const BenchLatencies *latencies)
{
  const BenchVideo *video = &options->video;
  BenchPlatform platform = bench_stage_describe (context);
  json_t *report = bench_report_new ("input", &platform, video->width, video->height);
  json_t *rows = json_array ();
  double budget_ms = 1e3 / video->fps + ALLOWANCE_MS;

  for (BenchDevice device = 0; device < BENCH_N_DEVICES; device++)
    json_array_append_new (rows, make_row (device_names[device], latencies->ms[device], budget_ms));
  json_object_update_new (report,
      json_pack ("{si sf si sf so}", "fps", video->fps, "delivered_fps", latencies->fps, "samples",
          options->samples, "budget_ms", budget_ms, "cases", rows));
  return report;
}

static void
print_table (const json_t *report)
{
  const json_t *row;
  gsize i;

  bench_report_print_platform (report);
  g_print ("%.0f frames a second (%.1f delivered), %.0f samples a case\n",
      bench_report_get_figure (report, "fps"), bench_report_get_figure (report, "delivered_fps"),
      bench_report_get_figure (report, "samples"));
  g_print ("The budget, for the 95th percentile, is one frame time plus %d ms.\n\n", ALLOWANCE_MS);
  g_print ("%-6s %10s %10s %10s %10s\n", "case", "median ms", "95th ms", "max ms", "budget ms");
  json_array_foreach (json_object_get (report, "cases"), i, row) {
    g_print ("%-6s %10.1f %10.1f %10.1f %10.1f  %s\n", bench_report_get_text (row, "name"),
        bench_report_get_figure (row, "median_ms"), bench_report_get_figure (row, "p95_ms"),
        bench_report_get_figure (row, "max_ms"), bench_report_get_figure (report, "budget_ms"),
        json_is_true (json_object_get (row, "within_budget")) ? "met" : "MISSED");
  }
}

int
bench_input_main (char **argv)
{
  Options options = { .video = { 1280, 720, 60 }, .samples = 100 };
  g_autoptr (GError) error = NULL;
  g_autoptr (GstGLContext) context = NULL;
  g_auto (BenchLatencies) latencies = { 0 };
  g_autoptr (json_t) report = NULL;

  if (!parse_options (&options, argv, &error))
    return bench_fail (error);
  context = bench_stage_open (&error);
  if (!context ||
      !bench_latency_measure (context, &options.video, options.samples, &latencies, &error))
    return bench_fail (error);

  report = make_report (context, &options, &latencies);
  (options.json ? bench_report_print_json : print_table) (report);
  return EXIT_SUCCESS;
}
