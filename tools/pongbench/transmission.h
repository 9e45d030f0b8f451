/* One run of the real pongcast as a child process, judged by what arrives. */
#pragma once

#include "tools/pongbench/games.h"
#include "tools/pongbench/live.h"

G_BEGIN_DECLS

typedef struct {
  BenchVideo video;
  const BenchGame *game;
  const char *input;
  gboolean by_srt; /* to a receiver of ours on loopback; else to a file */
  int seconds;
} BenchTransmission;

typedef struct {
  double first_byte_ms, fps, cores, peak_mb;
} BenchCastFigures;

gboolean bench_transmission_measure (
    const BenchTransmission *transmission, BenchCastFigures *figures, GError **error);

G_END_DECLS
