/* A crowd on loopback, and the real pongctl host as a child process. */
#pragma once

#include "tools/pongbench/games.h"

G_BEGIN_DECLS

typedef struct {
  const BenchGame *game;
  int clients;
  int rate; /* moves a second from each */
  int seconds;
} BenchCrowd;

typedef struct {
  double join_seconds, seconds;
  double steers, received; /* messages */
  int dropped;
  GArray *push_gaps_ms; /* doubles; the caller's */
  double cpu_seconds, peak_mb;
} BenchCrowdFigures;

gboolean bench_audience_measure (
    const BenchCrowd *crowd, BenchCrowdFigures *figures, GError **error);

G_END_DECLS
