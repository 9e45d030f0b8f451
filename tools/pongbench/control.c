/* pongbench control: how soon, and how many, updates reach the picture through each interface. */
#include <stdlib.h>

#include "tools/pongbench/bench.h"
#include "tools/pongbench/options.h"
#include "tools/pongbench/remote.h"
#include "tools/pongbench/table.h"

#define MAX_RATE 10000000

static const char summary[] =
    "Sends full updates to an overlay in a live pipeline by property, socket and control pad:\n"
    "one at a time, then none, then at --rate, then flat out.";

static const char examples[] = "Examples:\n"
                               "  pongbench control\n"
                               "  pongbench control --game ducks --by socket --rate 5000 --json\n";

static const char *const route_names[BENCH_N_ROUTES] = { "property", "socket", "pad" };

typedef struct {
  BenchVideo video;
  const BenchGame *game;
  guint routes; /* a bit for each; 0 for all */
  int rate, seconds, samples;
  gboolean json;
} Options;

static gboolean
read_route (const BenchOption *option, const char *text, GError **error)
{
  guint *routes = option->value;

  for (BenchRoute route = 0; route < BENCH_N_ROUTES; route++) {
    if (g_str_equal (text, route_names[route])) {
      *routes |= 1U << route;
      return TRUE;
    }
  }
  return bench_refuse_value (error, "expected property, socket or pad");
}

static gboolean
parse_options (Options *options, char **argv, GError **error)
{
  const BenchOption table[] = {
    { "game", "pong|ducks", "The overlay (pong)", &options->game, bench_read_game },
    { "by", "property|socket|pad", "Only this interface; may be repeated", &options->routes,
        read_route },
    { "size", "WxH", "Frame size (1280x720)", &options->video, bench_read_size,
        BENCH_REMOTE_MIN_SIDE },
    { "fps", "N", "Frames a second (60)", &options->video.fps, bench_read_count, BENCH_MAX_FPS },
    { "rate", "N", "Paced updates a second (50000)", &options->rate, bench_read_count, MAX_RATE },
    { "seconds", "N", "How long each load lasts (5)", &options->seconds, bench_read_count,
        BENCH_MAX_SECONDS },
    { "samples", "N", "Updates timed singly (200)", &options->samples, bench_read_count,
        BENCH_MAX_SAMPLES },
    { NULL },
  };

  return bench_parse_options (table, &options->json, summary, examples, argv, error);
}

static json_t *
add_row (json_t *rows, BenchRoute route, const char *variant)
{
  json_t *row = json_pack ("{ss++}", "name", route_names[route], "/", variant);

  json_array_append_new (rows, row);
  return row;
}

static void
describe_load (json_t *row, const BenchLoad *load, const BenchLoad *idle)
{
  double video_ms = idle->cpu_ms / idle->wall_ms * load->wall_ms;

  json_object_update_new (row,
      json_pack ("{sf si si sf}", "updates_a_second", load->landed * 1e3 / load->wall_ms, "frames",
          load->counts.frames, "late_frames", load->counts.late, "cores",
          load->cpu_ms / load->wall_ms));
  bench_report_set_figure (row, "cpu_us_an_update", (load->cpu_ms - video_ms) * 1e3 / load->landed);
}

static gboolean
measure_route (
    GstGLContext *context, const Options *options, BenchRoute route, json_t *rows, GError **error)
{
  g_autoptr (BenchRemote) remote =
      bench_remote_new (context, &options->video, options->game, route, error);
  g_autoptr (GArray) ms =
      remote ? bench_remote_time_updates (remote, options->samples, error) : NULL;
  BenchLoad idle, paced, flat_out;

  if (!ms || !bench_remote_load (remote, 0, options->seconds, &idle, error) ||
      !bench_remote_load (remote, options->rate, options->seconds, &paced, error) ||
      !bench_remote_load (remote, BENCH_FLAT_OUT, options->seconds, &flat_out, error))
    return FALSE;
  json_object_update_new (add_row (rows, route, "single"),
      json_pack (
          "{sf sf}", "median_ms", bench_percentile (ms, 50), "p95_ms", bench_percentile (ms, 95)));
  describe_load (add_row (rows, route, "idle"), &idle, &idle);
  describe_load (add_row (rows, route, "paced"), &paced, &idle);
  describe_load (add_row (rows, route, "flat-out"), &flat_out, &idle);
  return TRUE;
}

static json_t *
measure (GstGLContext *context, const Options *options, GError **error)
{
  BenchPlatform platform = bench_stage_describe (context);
  g_autoptr (json_t) rows = json_array ();

  for (BenchRoute route = 0; route < BENCH_N_ROUTES; route++) {
    gboolean wanted = !options->routes || (options->routes & (1U << route));

    if (wanted && !measure_route (context, options, route, rows, error))
      return NULL;
  }

  json_t *report =
      bench_report_new ("control", &platform, options->video.width, options->video.height);

  json_object_update_new (report,
      json_pack ("{ss si si sO}", "game", options->game->name, "fps", options->video.fps, "rate",
          options->rate, "cases", rows));
  return report;
}

static void
print_table (const json_t *report)
{
  static const BenchColumn columns[] = {
    { "median_ms", "median ms", 1 },
    { "p95_ms", "95th ms", 1 },
    { "updates_a_second", "updates/s", 0 },
    { "cpu_us_an_update", "CPU us each", 1 },
    { "cores", "cores", 2 },
    { "frames", "frames", 0 },
    { "late_frames", "late", 0 },
    { NULL },
  };

  bench_report_print_platform (report);
  g_print ("%.0f frames a second, %s\n", bench_report_get_figure (report, "fps"),
      bench_report_get_text (report, "game"));
  g_print ("CPU time includes the sender's. A frame is late once the next one is due.\n\n");
  bench_table_print (report, columns);
}

int
bench_control_main (char **argv)
{
  Options options = { { 1280, 720, 60 }, &bench_pong, .rate = 50000, .seconds = 5, .samples = 200 };
  g_autoptr (GError) error = NULL;
  g_autoptr (GstGLContext) context =
      parse_options (&options, argv, &error) ? bench_stage_open (&error) : NULL;
  g_autoptr (json_t) report = context ? measure (context, &options, &error) : NULL;

  if (!report)
    return bench_fail (error);
  (options.json ? bench_report_print_json : print_table) (report);
  return EXIT_SUCCESS;
}
