/* What every benchmark's results share. They are one JSON object, which can also be shown as text.
 */
#pragma once

#include "net/message.h"
#include "tools/pongbench/stage.h"

G_BEGIN_DECLS

json_t *bench_report_new (
    const char *benchmark, const BenchPlatform *platform, int width, int height);

/* JSON has no infinity, which a coarse clock can cause in a very short run: that gives null. */
void bench_report_set_figure (json_t *object, const char *key, double figure);

const char *bench_report_get_text (const json_t *object, const char *key);
double bench_report_get_figure (const json_t *object, const char *key);

/* Names the platform and the size, and leaves the line open for the benchmark's own settings. */
void bench_report_print_platform (const json_t *report);
void bench_report_print_json (const json_t *report);

/* By nearest rank, so always one of the @samples, which are doubles and get sorted. */
double bench_percentile (GArray *samples, guint percent);

G_END_DECLS
