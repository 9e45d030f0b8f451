/* Runs a job in a process of its own, so that no measurement inherits another's heap or threads. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef gboolean (*BenchJob) (gconstpointer input, gpointer result, GError **error);

/* @result must hold no pointers. The child is a plain fork, so the caller must have started no
 * thread: GStreamer is for jobs alone. */
gboolean bench_run_in_child (
    BenchJob job, gconstpointer input, gpointer result, gsize result_size, GError **error);

G_END_DECLS
