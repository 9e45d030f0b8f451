/* pongbench video: what pongoverlay costs, beside the least that a full-frame shader can. */
#include <stdio.h>
#include <stdlib.h>

#include "net/message.h"
#include "tools/pongbench/bench.h"
#include "tools/pongbench/child.h"
#include "tools/pongbench/properties.h"
#include "tools/pongbench/stage.h"
#include "tools/pongbench/video-cases.h"
#include "tools/pongbench/video-report.h"

#define MIN_SIDE 16
#define MAX_SIDE 8192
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
parse_count (const char *text, int min, int max, int *count)
{
  gint64 number = 0;
  gboolean valid = g_ascii_string_to_signed (text, 10, min, max, &number, NULL);

  *count = number;
  return valid;
}

static gboolean
parse_size (const char *option, const char *text, gpointer data, GError **error)
{
  BenchTrial *common = &((Options *) data)->common;
  g_auto (GStrv) sides = g_strsplit (text, "x", -1);

  if (g_strv_length (sides) == 2 && parse_count (sides[0], MIN_SIDE, MAX_SIDE, &common->width) &&
      parse_count (sides[1], MIN_SIDE, MAX_SIDE, &common->height))
    return TRUE;
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
      "%s %s: expected WIDTHxHEIGHT, each from %d to %d", option, text, MIN_SIDE, MAX_SIDE);
  return FALSE;
}

static gboolean
parse_frames (const char *option, const char *text, gpointer data, GError **error)
{
  if (parse_count (text, 1, MAX_FRAMES, &((Options *) data)->common.frames))
    return TRUE;
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
      "%s %s: expected a number from 1 to %d", option, text, MAX_FRAMES);
  return FALSE;
}

static gboolean
refuse_argument (const char *option, const char *text, gpointer data, GError **error)
{
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, "unexpected argument '%s'", text);
  return FALSE;
}

static gboolean
parse_options (Options *options, int argc, char **argv, GError **error)
{
  const GOptionEntry entries[] = {
    { "size", 0, 0, G_OPTION_ARG_CALLBACK, parse_size, "Frame size (1920x1080)", "WxH" },
    { "frames", 0, 0, G_OPTION_ARG_CALLBACK, parse_frames, "Frames to measure a case (120)", "N" },
    { "case", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->patterns,
        "Run only these cases and their stock ones; may be repeated", "GLOB" },
    { "set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->common.properties,
        "Set a property of pongoverlay; may be repeated", "NAME=VALUE" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &options->json, "Print JSON in place of a table" },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_CALLBACK, refuse_argument },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  GOptionGroup *group = g_option_group_new (NULL, NULL, NULL, options, NULL);

  g_option_group_add_entries (group, entries);
  g_option_context_set_main_group (context, group);
  g_option_context_set_summary (context, bench_video_cases_help);
  g_option_context_set_description (context, examples);
  return g_option_context_parse (context, &argc, &argv, error);
}

/* Going first, this also finds a bad --set at once, and keeps the cost of updating GStreamer's
 * registry out of the first case. */
static gboolean
survey_job (gconstpointer common, gpointer result, GError **error)
{
  BenchPlatform *platform = result;
  g_autoptr (GstGLContext) context = bench_stage_open (error);
  g_autoptr (GstElement) overlay = NULL;
  g_autofree char *renderer = NULL;
  g_autofree char *gstreamer = gst_version_string ();

  if (!context)
    return FALSE;

  renderer = bench_stage_describe (context);
  g_strlcpy (platform->renderer, renderer, sizeof platform->renderer);
  g_strlcpy (platform->gstreamer, gstreamer, sizeof platform->gstreamer);
  overlay = gst_element_factory_make ("pongoverlay", NULL);
  return bench_set_properties (overlay, ((const BenchTrial *) common)->properties, error);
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
bench_video_main (int argc, char **argv)
{
  g_auto (Options) options = { .common = { .width = 1920, .height = 1080, .frames = 120 } };
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) cases = NULL;
  g_autoptr (json_t) report = NULL;
  BenchPlatform platform;

  if (!parse_options (&options, argc, argv, &error))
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
  if (options.json) {
    json_dumpf (report, stdout, JSON_INDENT (2) | JSON_REAL_PRECISION (5));
    putchar ('\n');
  }
  return EXIT_SUCCESS;
}
