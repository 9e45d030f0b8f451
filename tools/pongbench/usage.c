#include "tools/pongbench/usage.h"

#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

static double
read_clock_ms (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

void
bench_stopwatch_start (BenchStopwatch *stopwatch)
{
  stopwatch->cpu_ms -= read_clock_ms (CLOCK_PROCESS_CPUTIME_ID);
  stopwatch->wall_ms -= read_clock_ms (CLOCK_MONOTONIC);
}

void
bench_stopwatch_stop (BenchStopwatch *stopwatch)
{
  stopwatch->wall_ms += read_clock_ms (CLOCK_MONOTONIC);
  stopwatch->cpu_ms += read_clock_ms (CLOCK_PROCESS_CPUTIME_ID);
}

double
bench_resident_mb (void)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *statm = NULL;
  g_auto (GStrv) pages = NULL;

  if (!g_file_get_contents ("/proc/self/statm", &statm, NULL, &error))
    g_error ("%s", error->message);
  pages = g_strsplit (statm, " ", 3);
  return g_ascii_strtod (pages[1], NULL) * sysconf (_SC_PAGESIZE) / 1e6;
}

double
bench_peak_resident_mb (void)
{
  struct rusage usage;

  getrusage (RUSAGE_SELF, &usage);
  return usage.ru_maxrss * 1024.0 / 1e6;
}
