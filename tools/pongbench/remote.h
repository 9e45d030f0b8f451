/* Drives a live overlay through one interface, and measures how it keeps up. */
#pragma once

#include "tools/pongbench/live.h"
#include "tools/pongbench/sender.h"

G_BEGIN_DECLS

/* In a smaller frame the ball is too small to find. */
#define BENCH_REMOTE_MIN_SIDE 120
#define BENCH_FLAT_OUT G_MAXINT

typedef struct BenchRemote BenchRemote;

typedef struct {
  gint64 landed;
  BenchFrameCounts counts;
  double wall_ms, cpu_ms; /* of the whole process, so with the video and the sender */
} BenchLoad;

BenchRemote *bench_remote_new (GstGLContext *context, const BenchVideo *video,
    const BenchGame *game, BenchRoute route, GError **error);
void bench_remote_free (BenchRemote *remote);

/* The milliseconds, as doubles, from each of @samples updates to the first frame that shows it. */
GArray *bench_remote_time_updates (BenchRemote *remote, int samples, GError **error);

/* Offers @rate updates a second, which may be 0, and waits until those sent have landed. */
gboolean bench_remote_load (
    BenchRemote *remote, int rate, int seconds, BenchLoad *load, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BenchRemote, bench_remote_free)

G_END_DECLS
