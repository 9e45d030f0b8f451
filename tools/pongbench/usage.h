/* What this process, with all its threads, has used. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Adds up the time between each start and stop. It begins zeroed. */
typedef struct {
  double wall_ms;
  double cpu_ms;
} BenchStopwatch;

void bench_stopwatch_start (BenchStopwatch *stopwatch);
void bench_stopwatch_stop (BenchStopwatch *stopwatch);

/* Resident memory, now and at its highest, in units of 10^6 bytes. */
double bench_resident_mb (void);
double bench_peak_resident_mb (void);

G_END_DECLS
