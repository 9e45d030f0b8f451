#include "tools/pongbench/usage.h"

#include <string.h>
#include <time.h>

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
bench_thread_cpu_ms (void)
{
  return read_clock_ms (CLOCK_THREAD_CPUTIME_ID);
}

double
bench_cpu_seconds (pid_t process)
{
  clockid_t clock;

  return clock_getcpuclockid (process, &clock) == 0 ? read_clock_ms (clock) / 1e3 : 0;
}

static double
read_status_mb (pid_t process, const char *field)
{
  g_autofree char *path = g_strdup_printf ("/proc/%d/status", process);
  g_autofree char *status = NULL;
  const char *line =
      g_file_get_contents (path, &status, NULL, NULL) ? strstr (status, field) : NULL;

  return line ? g_ascii_strtod (line + strlen (field), NULL) * 1024 / 1e6 : 0;
}

double
bench_resident_mb (pid_t process)
{
  return read_status_mb (process, "VmRSS:");
}

double
bench_peak_resident_mb (pid_t process)
{
  return read_status_mb (process, "VmHWM:");
}
