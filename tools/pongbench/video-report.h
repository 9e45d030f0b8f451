/* The video benchmark's results. */
#pragma once

#include "tools/pongbench/report.h"
#include "tools/pongbench/video-cases.h"

G_BEGIN_DECLS

/* What a case is compared with. */
typedef struct {
  const BenchCost *stock;
  const BenchCost *floor;      /* NULL if nothing is transferred */
  const BenchCost *first_size; /* of the same case */
} BenchReferences;

/* Takes the first size, the length and the properties from @common. */
json_t *bench_video_report_new (
    const BenchPlatform *platform, const BenchTrial *common, int rounds);

void bench_video_report_add (json_t *report, const BenchVideoCase *video_case, int width,
    int height, const BenchCost *cost, const BenchReferences *references);
void bench_video_report_skip (json_t *report, const BenchVideoCase *video_case);

/* The table comes in parts, since each path takes seconds to measure. */
void bench_video_report_print_head (const json_t *report);
void bench_video_report_print_last_row (const json_t *report);

G_END_DECLS
