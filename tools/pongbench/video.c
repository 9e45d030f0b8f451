/* pongbench video: what the overlays cost, beside their floor, the stock chain and their peers. */
#include <stdlib.h>

#include "tools/common/properties.h"
#include "tools/pongbench/bench.h"
#include "tools/pongbench/child.h"
#include "tools/pongbench/options.h"
#include "tools/pongbench/video-cases.h"
#include "tools/pongbench/video-plot.h"
#include "tools/pongbench/video-report.h"

#define MIN_SIDE 16
#define MAX_FRAMES 100000000
#define MAX_SECONDS 86400
#define MAX_ROUNDS 99
#define DEFAULT_FRAMES 120
#define DEFAULT_SECONDS 3

/* wpevideosrc 1.22 sometimes deadlocks as it starts. */
#define LIVE_ATTEMPTS 6

static const char examples[] =
    "Examples:\n"
    "  pongbench video --size 1920x1080 --size 3840x2160 --case '*/default'\n"
    "  pongbench video --case 'i420/*' --rounds 5 --plot i420.svg\n"
    "  pongbench video --case 'i420/*' --set ball-radius=0.2 --set trail-length=15\n"
    "  pongbench video --case rgba/default --frames 5000    # is memory flat?\n"
    "  pongbench video --json > results.json\n";

typedef struct {
  BenchTrial common; /* what all cases share */
  GArray *sizes;     /* of BenchVideo, less the rate */
  int rounds;
  char **patterns;
  char *plot;
  gboolean json;
} Options;

static void
options_clear (Options *options)
{
  g_strfreev (options->common.properties);
  g_array_unref (options->sizes);
  g_strfreev (options->patterns);
  g_free (options->plot);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

static void
fill_in_defaults (Options *options)
{
  static const BenchVideo full_hd = { 1920, 1080 };
  BenchTrial *common = &options->common;

  if (options->sizes->len == 0)
    g_array_append_val (options->sizes, full_hd);
  common->width = g_array_index (options->sizes, BenchVideo, 0).width;
  common->height = g_array_index (options->sizes, BenchVideo, 0).height;
  if (!common->frames && !common->seconds)
    common->seconds = DEFAULT_SECONDS;
  if (!common->frames)
    common->frames = DEFAULT_FRAMES;
}

static gboolean
parse_options (Options *options, char **argv, GError **error)
{
  const BenchOption table[] = {
    { "size", "WxH", "Frame size (1920x1080); may be repeated", options->sizes, bench_read_sizes,
        MIN_SIDE },
    { "frames", "N", "Frames to measure a case (120)", &options->common.frames, bench_read_count,
        MAX_FRAMES },
    { "seconds", "N", "Stop a case after this much measured time (3, unless --frames is given)",
        &options->common.seconds, bench_read_count, MAX_SECONDS },
    { "rounds", "N", "Run the cases in turn N times, and keep each one's median round (1)",
        &options->rounds, bench_read_count, MAX_ROUNDS },
    { "case", "GLOB", "Run only these cases and their stock and transfer ones; may be repeated",
        &options->patterns, .arg = G_OPTION_ARG_STRING_ARRAY },
    { "set", "NAME=VALUE", "Set a property of pongoverlay; may be repeated",
        &options->common.properties, .arg = G_OPTION_ARG_STRING_ARRAY },
    { "plot", "FILE.svg", "Also write a bar chart of CPU time", &options->plot,
        .arg = G_OPTION_ARG_FILENAME },
    { NULL },
  };

  if (!bench_parse_options (table, &options->json, bench_video_cases_help, examples, argv, error))
    return FALSE;
  fill_in_defaults (options);
  return !options->plot || bench_video_plot_check_path (options->plot, error);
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
can_run_job (gconstpointer video_case, gpointer can_run, GError **error)
{
  *(gboolean *) can_run = bench_video_case_can_run (video_case);
  return TRUE;
}

static gboolean
skip_missing_peers (GPtrArray *cases, json_t *report, GError **error)
{
  for (guint i = 0; i < cases->len;) {
    const BenchVideoCase *video_case = cases->pdata[i];
    gboolean can_run = TRUE;

    if (video_case->needs &&
        !bench_run_in_child (can_run_job, video_case, &can_run, sizeof can_run, error))
      return FALSE;
    if (can_run) {
      i++;
    } else {
      bench_video_report_skip (report, video_case);
      g_ptr_array_remove_index (cases, i);
    }
  }
  return TRUE;
}

static gboolean
measure (const BenchVideoCase *video_case, BenchVideo size, const Options *options, BenchCost *cost,
    GError **error)
{
  BenchTrial trial = video_case->trial;

  trial.width = size.width;
  trial.height = size.height;
  trial.frames = options->common.frames;
  trial.seconds = options->common.seconds;
  for (int left = trial.live ? LIVE_ATTEMPTS - 1 : 0; left > 0; left--) {
    g_autoptr (GError) setback = NULL;

    if (bench_run_in_child (trial_job, &trial, cost, sizeof *cost, &setback))
      return TRUE;
    g_printerr ("%s: %s; trying again\n", video_case->name, setback->message);
  }
  if (bench_run_in_child (trial_job, &trial, cost, sizeof *cost, error))
    return TRUE;
  g_prefix_error (error, "%s at %dx%d: ", video_case->name, size.width, size.height);
  return FALSE;
}

static int
compare_cpu_time (const void *a, const void *b)
{
  double first = ((const BenchCost *) a)->cpu_ms, second = ((const BenchCost *) b)->cpu_ms;

  return (first > second) - (first < second);
}

/* Returns the median round of each case at the first size, then at the second, and so on. All that
 * is compared takes turns, so a busy spell on the host spoils a round and not a case. */
static GArray *
measure_path (const GPtrArray *cases, const Options *options, GError **error)
{
  gsize n_rows = (gsize) options->sizes->len * cases->len, n_rounds = options->rounds;
  g_autoptr (GArray) all = g_array_new (FALSE, TRUE, sizeof (BenchCost));
  BenchCost *rounds = &g_array_index (g_array_set_size (all, n_rows * n_rounds), BenchCost, 0);
  GArray *medians;

  for (gsize round = 0; round < n_rounds; round++) {
    for (gsize row = 0; row < n_rows; row++) {
      BenchVideo size = g_array_index (options->sizes, BenchVideo, row / cases->len);

      if (!measure (cases->pdata[row % cases->len], size, options, &rounds[row * n_rounds + round],
              error))
        return NULL;
    }
  }

  medians = g_array_new (FALSE, FALSE, sizeof (BenchCost));
  for (gsize row = 0; row < n_rows; row++) {
    qsort (&rounds[row * n_rounds], n_rounds, sizeof *rounds, compare_cpu_time);
    g_array_append_val (medians, rounds[row * n_rounds + (n_rounds - 1) / 2]);
  }
  return medians;
}

static const BenchCost *
find_cost (const GPtrArray *cases, const BenchCost *costs, BenchRole role)
{
  for (guint i = 0; i < cases->len; i++) {
    if (((const BenchVideoCase *) cases->pdata[i])->role == role)
      return &costs[i];
  }
  return NULL;
}

static void
report_path (const GPtrArray *cases, const BenchCost *all, const Options *options, json_t *report)
{
  for (gsize nth_size = 0; nth_size < options->sizes->len; nth_size++) {
    BenchVideo size = g_array_index (options->sizes, BenchVideo, nth_size);
    const BenchCost *costs = all + nth_size * cases->len;

    for (guint i = 0; i < cases->len; i++) {
      BenchReferences references = { find_cost (cases, costs, BENCH_ROLE_STOCK),
        find_cost (cases, costs, BENCH_ROLE_FLOOR), &all[i] };

      bench_video_report_add (
          report, cases->pdata[i], size.width, size.height, &costs[i], &references);
      if (!options->json)
        bench_video_report_print_last_row (report);
    }
  }
}

static gboolean
measure_all (const GPtrArray *paths, const Options *options, json_t *report, GError **error)
{
  for (guint i = 0; i < paths->len; i++) {
    if (!skip_missing_peers (paths->pdata[i], report, error))
      return FALSE;
  }
  if (!options->json)
    bench_video_report_print_head (report);

  for (guint i = 0; i < paths->len; i++) {
    g_autoptr (GArray) costs = measure_path (paths->pdata[i], options, error);

    if (!costs)
      return FALSE;
    report_path (paths->pdata[i], &g_array_index (costs, BenchCost, 0), options, report);
  }
  return TRUE;
}

int
bench_video_main (char **argv)
{
  g_auto (Options) options = { .sizes = g_array_new (FALSE, FALSE, sizeof (BenchVideo)),
    .rounds = 1 };
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) paths = NULL;
  g_autoptr (json_t) report = NULL;
  BenchPlatform platform;

  if (!parse_options (&options, argv, &error))
    return bench_fail (error);
  paths = bench_video_cases_pick (options.patterns, options.common.properties, &error);
  if (!paths ||
      !bench_run_in_child (survey_job, &options.common, &platform, sizeof platform, &error))
    return bench_fail (error);

  report = bench_video_report_new (&platform, &options.common, options.rounds);
  if (!measure_all (paths, &options, report, &error))
    return bench_fail (error);
  if (options.json)
    bench_report_print_json (report);
  if (options.plot && !bench_video_plot_write (report, options.plot, &error))
    return bench_fail (error);
  return EXIT_SUCCESS;
}
