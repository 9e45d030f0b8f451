/* pongbench video: what pongoverlay costs, beside the least that a full-frame shader can. */
#include <stdlib.h>

#include "tools/common/properties.h"
#include "tools/pongbench/bench.h"
#include "tools/pongbench/child.h"
#include "tools/pongbench/options.h"
#include "tools/pongbench/video-cases.h"
#include "tools/pongbench/video-report.h"

#define MIN_SIDE 16
#define MAX_FRAMES 100000000

static const char examples[] =
    "Examples:\n"
    "  pongbench video --size 3840x2160 --frames 30\n"
    "  pongbench video --case 'i420/*' --set ball-radius=0.2 --set trail-length=15\n"
    "  pongbench video --case rgba/default --frames 5000    # is memory flat?\n"
    "  pongbench video --json > results.json\n";

typedef struct {
  BenchTrial common; /* what all cases share */
  char **patterns;
  gboolean json;
} Options;

static void
options_clear (Options *options)
{
  g_strfreev (options->common.properties);
  g_strfreev (options->patterns);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

static gboolean
parse_size (const char *option, const char *text, Options *options, GError **error)
{
  return bench_parse_size (
      option, text, MIN_SIDE, &options->common.width, &options->common.height, error);
}

static gboolean
parse_frames (const char *option, const char *text, Options *options, GError **error)
{
  return bench_parse_count (option, text, MAX_FRAMES, &options->common.frames, error);
}

static gboolean
parse_options (Options *options, char **argv, GError **error)
{
  const GOptionEntry entries[] = {
    { "size", 0, 0, G_OPTION_ARG_CALLBACK, parse_size, "Frame size (1920x1080)", "WxH" },
    { "frames", 0, 0, G_OPTION_ARG_CALLBACK, parse_frames, "Frames to measure a case (120)", "N" },
    { "case", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->patterns,
        "Run only these cases and their stock ones; may be repeated", "GLOB" },
    { "set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->common.properties,
        "Set a property of pongoverlay; may be repeated", "NAME=VALUE" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &options->json, "Print JSON in place of a table" },
    { NULL },
  };

  return bench_parse_options (entries, options, bench_video_cases_help, examples, argv, error);
}

/* Going first, this also finds a bad --set at once, and keeps the cost of updating GStreamer's
 * registry out of the first case. */
static gboolean
survey_job (gconstpointer common, gpointer result, GError **error)
{
  g_autoptr (GstGLContext) context = bench_stage_open (error);
  g_autoptr (GstElement) overlay = NULL;

  if (!context)
    return FALSE;

  *(BenchPlatform *) result = bench_stage_describe (context);
  overlay = gst_element_factory_make ("pongoverlay", NULL);
  return set_properties (overlay, ((const BenchTrial *) common)->properties, error);
}

static gboolean
trial_job (gconstpointer trial, gpointer cost, GError **error)
{
  return bench_trial_run (trial, cost, error);
}

static gboolean
measure (const BenchVideoCase *video_case, BenchTrial trial, BenchCost *cost, GError **error)
{
  trial.chain = video_case->chain;
  trial.format = video_case->format;
  trial.in_gl = video_case->in_gl;
  if (bench_run_in_child (trial_job, &trial, cost, sizeof *cost, error))
    return TRUE;
  g_prefix_error (error, "%s: ", video_case->name);
  return FALSE;
}

static gboolean
measure_all (const GPtrArray *cases, const Options *options, json_t *report, GError **error)
{
  BenchCost cost, stock = { 0 };

  for (guint i = 0; i < cases->len; i++) {
    const BenchVideoCase *video_case = cases->pdata[i];

    if (!measure (video_case, options->common, &cost, error))
      return FALSE;
    if (video_case->is_stock)
      stock = cost;
    bench_video_report_add (report, video_case->name, video_case->chain, &cost, &stock);
    if (!options->json)
      bench_video_report_print_last_row (report);
  }
  return TRUE;
}

int
bench_video_main (char **argv)
{
  g_auto (Options) options = { .common = { .width = 1920, .height = 1080, .frames = 120 } };
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) cases = NULL;
  g_autoptr (json_t) report = NULL;
  BenchPlatform platform;

  if (!parse_options (&options, argv, &error))
    return bench_fail (error);
  cases = bench_video_cases_pick (options.patterns, &error);
  if (!cases ||
      !bench_run_in_child (survey_job, &options.common, &platform, sizeof platform, &error))
    return bench_fail (error);

  report = bench_video_report_new (&platform, &options.common);
  if (!options.json)
    bench_video_report_print_head (report);
  if (!measure_all (cases, &options, report, &error))
    return bench_fail (error);
  if (options.json)
    bench_report_print_json (report);
  return EXIT_SUCCESS;
}
