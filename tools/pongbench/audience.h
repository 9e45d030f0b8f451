/* A crowd on loopback, and the real pongctl host as a child process. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct {
  double seconds;
  double steers, received; /* messages */
  int dropped;
  GArray *push_gaps_ms; /* doubles; the caller's */
  double cpu_seconds, peak_mb;
} BenchCrowdFigures;

gboolean bench_audience_measure (
    int clients, int seconds, BenchCrowdFigures *figures, GError **error);

G_END_DECLS
