/* What a process, with all its threads, has used. */
#pragma once

#include <glib.h>
#include <unistd.h>

G_BEGIN_DECLS

/* Adds up this process's time between each start and stop. It begins zeroed. */
typedef struct {
  double wall_ms;
  double cpu_ms;
} BenchStopwatch;

void bench_stopwatch_start (BenchStopwatch *stopwatch);
void bench_stopwatch_stop (BenchStopwatch *stopwatch);

/* The calling thread's alone. */
double bench_thread_cpu_ms (void);

/* These give 0 for a process that is gone. */

double bench_cpu_seconds (pid_t process);

/* Resident memory, now and at its highest, in units of 10^6 bytes. */
double bench_resident_mb (pid_t process);
double bench_peak_resident_mb (pid_t process);

/* Adds up @measure over the children of @process that still run, their children and so on. */
double bench_sum_descendants (pid_t process, double (*measure) (pid_t));

G_END_DECLS
