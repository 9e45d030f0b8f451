/* Command lines, as every benchmark reads them: each option is one row of a table. */
#pragma once

#include "tools/pongbench/bench.h"

G_BEGIN_DECLS

#define BENCH_MAX_FPS 240
#define BENCH_MAX_SAMPLES 100000
#define BENCH_MAX_SECONDS 600

typedef struct BenchOption BenchOption;

/* Puts what @text says in the option's value. An error need only say what was expected. */
typedef gboolean (*BenchReader) (const BenchOption *option, const char *text, GError **error);

struct BenchOption {
  const char *name; /* NULL ends a table */
  const char *placeholder, *blurb;
  gpointer value;
  BenchReader read;
  int limit;      /* for the reader */
  GOptionArg arg; /* with no reader, how GLib is to fill the value */
};

/* An int from 1 to the limit; or one more in a GArray of them. */
gboolean bench_read_count (const BenchOption *option, const char *text, GError **error);
gboolean bench_read_counts (const BenchOption *option, const char *text, GError **error);
/* A BenchVideo's sides, which are at least the limit; or one more in a GArray of them. */
gboolean bench_read_size (const BenchOption *option, const char *text, GError **error);
gboolean bench_read_sizes (const BenchOption *option, const char *text, GError **error);

/* For readers. Returns FALSE. */
gboolean bench_refuse_value (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Reads @options and --json. Anything that is not an option is refused. */
gboolean bench_parse_options (const BenchOption *options, gboolean *json, const char *summary,
    const char *examples, char **argv, GError **error);

G_END_DECLS
