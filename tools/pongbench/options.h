/* Command lines, as every benchmark reads them. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define BENCH_MAX_FPS 240
#define BENCH_MAX_SAMPLES 100000
#define BENCH_MAX_SECONDS 600

/* Callbacks among @entries get @data. Anything that is not an option is refused. */
gboolean bench_parse_options (const GOptionEntry *entries, gpointer data, const char *summary,
    const char *examples, char **argv, GError **error);

/* These read the @text that was given for @option. */
gboolean bench_parse_count (
    const char *option, const char *text, int max, int *count, GError **error);
gboolean bench_parse_size (
    const char *option, const char *text, int min_side, int *width, int *height, GError **error);

G_END_DECLS
