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

static void
append_children (pid_t process, GArray *family)
{
  g_autofree char *path = g_strdup_printf ("/proc/%d/task", process);
  g_autoptr (GDir) threads = g_dir_open (path, 0, NULL);
  const char *thread;

  while (threads && (thread = g_dir_read_name (threads))) {
    g_autofree char *file = g_build_filename (path, thread, "children", NULL);
    g_autofree char *children = NULL;
    pid_t child;

    if (!g_file_get_contents (file, &children, NULL, NULL))
      continue;
    for (char *rest = children; (child = (pid_t) g_ascii_strtoll (rest, &rest, 10));)
      g_array_append_val (family, child);
  }
}

double
bench_sum_descendants (pid_t process, double (*measure) (pid_t))
{
  g_autoptr (GArray) family = g_array_new (FALSE, FALSE, sizeof (pid_t));
  double sum = 0;

  append_children (process, family);
  for (guint i = 0; i < family->len; i++) {
    sum += measure (g_array_index (family, pid_t, i));
    append_children (g_array_index (family, pid_t, i), family);
  }
  return sum;
}
