/* pongbench crowd: what a crowd costs pongctl host, and whether the stream notices. */
#include <stdlib.h>

#include "tools/pongbench/audience.h"
#include "tools/pongbench/bench.h"
#include "tools/pongbench/options.h"
#include "tools/pongbench/report.h"

#define MAX_CLIENTS 20000
#define MAX_SECONDS 600

static const char summary[] =
    "Runs 'pongctl host --crowd' with clients on loopback that each steer 20 times a second.\n"
    "A stand-in for the overlay times the host's pushes.";

static const char examples[] = "Examples:\n"
                               "  pongbench crowd\n"
                               "  pongbench crowd --clients 10 --seconds 3 --json\n";

typedef struct {
  int clients, seconds;
  gboolean json;
} Options;

static gboolean
parse_clients (const char *option, const char *text, Options *options, GError **error)
{
  return bench_parse_count (option, text, MAX_CLIENTS, &options->clients, error);
}

static gboolean
parse_seconds (const char *option, const char *text, Options *options, GError **error)
{
  return bench_parse_count (option, text, MAX_SECONDS, &options->seconds, error);
}

static gboolean
parse_options (Options *options, char **argv, GError **error)
{
  const GOptionEntry entries[] = {
    { "clients", 0, 0, G_OPTION_ARG_CALLBACK, parse_clients, "People in the crowd (1000)", "N" },
    { "seconds", 0, 0, G_OPTION_ARG_CALLBACK, parse_seconds, "How long to measure (20)", "N" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &options->json, "Print JSON in place of a table" },
    { NULL },
  };

  return bench_parse_options (entries, options, summary, examples, argv, error);
}

static json_t *
make_report (const Options *options, const BenchCrowdFigures *figures)
{
  GArray *gaps = figures->push_gaps_ms;

  return json_pack ("{ss si si sf sf sf sf sf sf sf sf}", "benchmark", "crowd", "clients",
      options->clients, "dropped", figures->dropped, "steers_a_second",
      figures->steers / figures->seconds, "messages_a_second", figures->received / figures->seconds,
      "pushes_a_second", gaps->len / figures->seconds, "gap_median_ms", bench_percentile (gaps, 50),
      "gap_p99_ms", bench_percentile (gaps, 99), "gap_max_ms", bench_percentile (gaps, 100),
      "cores", figures->cpu_seconds / figures->seconds, "peak_mb", figures->peak_mb);
}

static void
print_table (const json_t *report)
{
  static const struct {
    const char *key, *label;
    int decimals;
  } rows[] = {
    { "clients", "clients", 0 },
    { "dropped", "clients dropped", 0 },
    { "steers_a_second", "messages to the host a second", 0 },
    { "messages_a_second", "messages from the host a second", 0 },
    { "pushes_a_second", "pushes to the overlay a second", 1 },
    { "gap_median_ms", "gap between pushes, median ms", 1 },
    { "gap_p99_ms", "gap between pushes, 99th percentile ms", 1 },
    { "gap_max_ms", "gap between pushes, longest ms", 1 },
    { "cores", "the host's CPU, in cores", 2 },
    { "peak_mb", "the host's peak memory, MB", 0 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    g_print ("%-40s %8.*f\n", rows[i].label, rows[i].decimals,
        bench_report_get_figure (report, rows[i].key));
}

int
bench_crowd_main (char **argv)
{
  Options options = { .clients = 1000, .seconds = 20 };
  g_autoptr (GError) error = NULL;
  BenchCrowdFigures figures;

  if (!parse_options (&options, argv, &error) ||
      !bench_audience_measure (options.clients, options.seconds, &figures, &error))
    return bench_fail (error);

  g_autoptr (json_t) report = make_report (&options, &figures);

  g_array_unref (figures.push_gaps_ms);
  (options.json ? bench_report_print_json : print_table) (report);
  return EXIT_SUCCESS;
}
