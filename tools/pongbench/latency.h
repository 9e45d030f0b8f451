/* Plays the left paddle through navigation events, and times how long each takes to show. */
#pragma once

#include "tools/pongbench/live.h"

G_BEGIN_DECLS

/* In a smaller frame the paddle is too thin to follow. */
#define BENCH_LATENCY_MIN_SIDE 120

typedef enum { BENCH_DEVICE_KEY, BENCH_DEVICE_MOUSE, BENCH_N_DEVICES } BenchDevice;

typedef struct {
  GArray *ms[BENCH_N_DEVICES]; /* of double */
  double fps;                  /* that the pipeline kept up */
} BenchLatencies;

void bench_latencies_clear (BenchLatencies *latencies);

/* Takes @samples for each device. */
gboolean bench_latency_measure (GstGLContext *context, const BenchVideo *video, int samples,
    BenchLatencies *latencies, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BenchLatencies, bench_latencies_clear)

G_END_DECLS
