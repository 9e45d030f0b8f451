/* pongbench crowd: what a crowd costs pongctl host, and whether the stream notices. */
#include <stdlib.h>

#include "tools/pongbench/audience.h"
#include "tools/pongbench/bench.h"
#include "tools/pongbench/options.h"
#include "tools/pongbench/table.h"

#define MAX_CLIENTS 20000
/* The host closes a connection that keeps over this. */
#define MAX_RATE 60

static const char summary[] =
    "Runs 'pongctl host' with clients on loopback that all join, and then steer or aim.\n"
    "A stand-in for the overlay times the host's pushes.";

static const char examples[] =
    "Examples:\n"
    "  pongbench crowd\n"
    "  pongbench crowd --game ducks --clients 10 --clients 100 --seconds 3 --json\n";

typedef struct {
  BenchCrowd crowd;
  GArray *sizes; /* of int */
  gboolean json;
} Options;

static gboolean
parse_options (Options *options, char **argv, GError **error)
{
  const BenchOption table[] = {
    { "clients", "N", "People in a crowd; may be repeated (10, 1000 and 10000)", options->sizes,
        bench_read_counts, MAX_CLIENTS },
    { "game", "pong|ducks", "The game (pong)", &options->crowd.game, bench_read_game },
    { "rate", "N", "Moves a second from each (20)", &options->crowd.rate, bench_read_count,
        MAX_RATE },
    { "seconds", "N", "How long to measure each (20)", &options->crowd.seconds, bench_read_count,
        BENCH_MAX_SECONDS },
    { NULL },
  };

  return bench_parse_options (table, &options->json, summary, examples, argv, error);
}

static json_t *
measure (const BenchCrowd *crowd, GError **error)
{
  BenchCrowdFigures figures;

  if (!bench_audience_measure (crowd, &figures, error))
    return NULL;

  g_autoptr (GArray) gaps = figures.push_gaps_ms;
  double cores = figures.cpu_seconds / figures.seconds;

  return json_pack ("{so si si sf sf sf sf sf sf sf sf sf sf}", "name",
      json_sprintf ("%s/%d", crowd->game->name, crowd->clients), "clients", crowd->clients,
      "dropped", figures.dropped, "join_seconds", figures.join_seconds, "steers_a_second",
      figures.steers / figures.seconds, "messages_a_second", figures.received / figures.seconds,
      "pushes_a_second", gaps->len / figures.seconds, "gap_median_ms", bench_percentile (gaps, 50),
      "gap_p99_ms", bench_percentile (gaps, 99), "gap_max_ms", bench_percentile (gaps, 100),
      "cores", cores, "cpu_us_a_client_second", cores * 1e6 / crowd->clients, "peak_mb",
      figures.peak_mb);
}

static void
print_table (const json_t *report)
{
  static const BenchColumn columns[] = {
    { "join_seconds", "join s", 1 },
    { "dropped", "dropped", 0 },
    { "steers_a_second", "sent/s", 0 },
    { "messages_a_second", "heard/s", 0 },
    { "pushes_a_second", "pushes/s", 1 },
    { "gap_median_ms", "gap ms", 1 },
    { "gap_p99_ms", "99th ms", 1 },
    { "cores", "cores", 2 },
    { "cpu_us_a_client_second", "us/s a client", 0 },
    { "peak_mb", "peak MB", 0 },
    { NULL },
  };

  g_print ("Clients send and hear messages. Pushes, the gaps between them, CPU time and memory are "
           "the host's.\n\n");
  bench_table_print (report, columns);
}

int
bench_crowd_main (char **argv)
{
  static const int usual_sizes[] = { 10, 1000, 10000 };
  g_autoptr (GArray) sizes = g_array_new (FALSE, FALSE, sizeof (int));
  Options options = { { &bench_pong, .rate = 20, .seconds = 20 }, sizes };
  g_autoptr (GError) error = NULL;
  g_autoptr (json_t) rows = json_array ();

  if (!parse_options (&options, argv, &error))
    return bench_fail (error);
  if (sizes->len == 0)
    g_array_append_vals (sizes, usual_sizes, G_N_ELEMENTS (usual_sizes));
  for (guint i = 0; i < sizes->len; i++) {
    options.crowd.clients = g_array_index (sizes, int, i);
    if (json_array_append_new (rows, measure (&options.crowd, &error)) != 0)
      return bench_fail (error);
  }

  g_autoptr (json_t) report =
      json_pack ("{ss si sO}", "benchmark", "crowd", "rate", options.crowd.rate, "cases", rows);

  (options.json ? bench_report_print_json : print_table) (report);
  return EXIT_SUCCESS;
}
