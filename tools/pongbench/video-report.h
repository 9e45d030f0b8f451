/* The video benchmark's results. */
#pragma once

#include "tools/pongbench/report.h"
#include "tools/pongbench/trial.h"

G_BEGIN_DECLS

/* Takes the size, length and properties from @common. */
json_t *bench_video_report_new (const BenchPlatform *platform, const BenchTrial *common);

void bench_video_report_add (json_t *report, const char *name, const char *chain,
    const BenchCost *cost, const BenchCost *stock);

/* The table comes in parts, since each row takes seconds to measure. */
void bench_video_report_print_head (const json_t *report);
void bench_video_report_print_last_row (const json_t *report);

G_END_DECLS
