/* Sends numbered updates to an overlay through one of its interfaces. */
#pragma once

#include <gst/gst.h>

#include "tools/pongbench/games.h"

G_BEGIN_DECLS

typedef enum { BENCH_BY_PROPERTY, BENCH_BY_SOCKET, BENCH_BY_PAD, BENCH_N_ROUTES } BenchRoute;

/* Updates that may be on their way at once. */
#define BENCH_SENDER_WINDOW 2048

typedef struct BenchSender BenchSender;

/* Parameters, made ready for every route so that sending them costs little. */
typedef struct BenchUpdate BenchUpdate;

BenchUpdate *bench_update_new (const BenchGame *game, double x, gboolean still);
void bench_update_free (BenchUpdate *update);

/* @overlay is playing and listens, and must outlive the sender. */
BenchSender *bench_sender_new (
    GstElement *overlay, const BenchGame *game, BenchRoute route, GError **error);
void bench_sender_free (BenchSender *sender);

void bench_sender_send (BenchSender *sender, const BenchUpdate *update);

/* Reads the number of the newest update back from the overlay. Each route keeps the order. */
gint64 bench_sender_count_in_flight (BenchSender *sender);

/* Fails if the overlay has refused anything, or has hung up. */
gboolean bench_sender_check (BenchSender *sender, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BenchUpdate, bench_update_free)

G_END_DECLS
