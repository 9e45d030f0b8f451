#include "tools/pongbench/audience.h"

#include <gio/gio.h>
#include <math.h>
#include <string.h>
#include <sys/resource.h>

#include "tools/pongbench/program.h"
#include "tools/pongbench/usage.h"

/* Real phones do not send in step, so each period is cut into slices with a share of them. */
#define SLICES 25
#define DIALS_AT_ONCE 2000
#define SPARE_DESCRIPTORS 256
#define JOIN_PATIENCE_US (60 * G_TIME_SPAN_SECOND)

typedef struct {
  const BenchCrowd *crowd;
  PongWs *tap, *phones;
  BenchProgram *host;
  GPtrArray *peers;
  int joined, dropped, received; /* atomic */
  char *first_drop;              /* its cause; atomic */

  GMutex lock;  /* guards the rest */
  GArray *gaps; /* NULL unless measuring */
  gint64 last_push;
} Audience;

static void
greet_host (PongWsPeer *peer, gpointer audience)
{
  pong_message_send (peer,
      json_pack ("{ss ss si s{}}", "type", "hello", "game",
          ((Audience *) audience)->crowd->game->name, "protocol", PONG_PROTOCOL_VERSION, "params"));
}

static void
time_push (PongWsPeer *peer, const char *text, gsize length, gpointer user_data)
{
  Audience *audience = user_data;
  gint64 now = g_get_monotonic_time ();

  if (!strstr (text, PONG_MESSAGE_UPDATE))
    return;
  g_mutex_lock (&audience->lock);
  if (audience->gaps)
    g_array_append_vals (audience->gaps, &(double){ (now - audience->last_push) / 1e3 }, 1);
  audience->last_push = now;
  g_mutex_unlock (&audience->lock);
}

static void
join (PongWsPeer *peer, gpointer audience)
{
  pong_ws_peer_send (peer, "{\"type\":\"join\"}");
}

static void
count_message (PongWsPeer *peer, const char *text, gsize length, gpointer user_data)
{
  Audience *audience = user_data;

  g_atomic_int_inc (&audience->received);
  if (!pong_ws_peer_get_data (peer) && strstr (text, "\"key\":\"")) {
    pong_ws_peer_set_data (peer, audience);
    g_atomic_int_inc (&audience->joined);
  }
}

static void
count_drop (PongWsPeer *peer, const GError *error, gpointer user_data)
{
  Audience *audience = user_data;

  if (g_atomic_int_add (&audience->dropped, 1) == 0)
    g_atomic_pointer_set (
        &audience->first_drop, g_strdup (error ? error->message : "the host hung up"));
}

static gboolean
open_sockets (Audience *audience, GError **error)
{
  static const PongWsHandlers tap = { .opened = greet_host, .message = time_push };
  static const PongWsHandlers phones = {
    .opened = join, .message = count_message, .closed = count_drop
  };
  PongWsLimits limits = { audience->crowd->clients, PONG_MAX_MESSAGE_BYTES,
    PONG_MAX_MESSAGE_BYTES };
  struct rlimit descriptors;

  getrlimit (RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  setrlimit (RLIMIT_NOFILE, &descriptors);
  if (descriptors.rlim_max < limits.max_peers + SPARE_DESCRIPTORS) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_TOO_MANY_OPEN_FILES,
        "%u clients need a 'ulimit -Hn' of %u", limits.max_peers,
        limits.max_peers + SPARE_DESCRIPTORS);
    return FALSE;
  }
  return (audience->tap =
                 pong_ws_new_server ("127.0.0.1", 0, TRUE, &limits, &tap, audience, error)) &&
      (audience->phones = pong_ws_new_client (&limits, &phones, audience, error));
}

/* Returns the URL of the players' socket. */
static char *
start_host (Audience *audience, GError **error)
{
  g_autofree char *overlay =
      g_strdup_printf ("--overlay=ws://127.0.0.1:%u", pong_ws_get_port (audience->tap));
  g_autofree char *room = g_strdup_printf ("--max-clients=%d", audience->crowd->clients);

  const char *argv[] = { "pongctl", "host", audience->crowd->game->host_option, "--port=0", overlay,
    room, NULL };

  audience->host = bench_program_start (
      argv, G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, error);
  if (!audience->host)
    return NULL;

  g_autoptr (GDataInputStream) lines =
      g_data_input_stream_new (g_subprocess_get_stdout_pipe (audience->host));
  g_autofree char *line = g_data_input_stream_read_line (lines, NULL, NULL, NULL);
  const char *join_url = line ? strstr (line, "://") : NULL;
  g_auto (GStrv) parts = g_strsplit (join_url ? join_url : "", "#", 2);

  g_filter_input_stream_set_close_base_stream (G_FILTER_INPUT_STREAM (lines), FALSE);
  if (g_strv_length (parts) == 2)
    return g_strconcat ("ws", parts[0], "socket?token=", parts[1], NULL);
  g_set_error_literal (error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED, "pongctl host did not start");
  return NULL;
}

static gboolean
gather (Audience *audience, const char *url, double *seconds, GError **error)
{
  int clients = audience->crowd->clients;
  gint64 began = g_get_monotonic_time ();

  for (int joined = 0; joined < clients; joined = g_atomic_int_get (&audience->joined)) {
    const char *drop = g_atomic_pointer_get (&audience->first_drop);

    while ((int) audience->peers->len < MIN (clients, joined + DIALS_AT_ONCE)) {
      PongWsPeer *peer = pong_ws_dial (audience->phones, url, NULL, NULL, error);

      if (!peer)
        return FALSE;
      g_ptr_array_add (audience->peers, peer);
    }
    if (drop || g_get_monotonic_time () - began > JOIN_PATIENCE_US) {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, "only %d of %d clients could join: %s",
          joined, clients, drop ? drop : "the host is too slow");
      return FALSE;
    }
    g_usleep (G_TIME_SPAN_MILLISECOND);
  }
  *seconds = (double) (g_get_monotonic_time () - began) / G_USEC_PER_SEC;
  return TRUE;
}

/* Returns how many messages it sent. */
static double
steer (Audience *audience)
{
  const BenchCrowd *crowd = audience->crowd;
  gint64 began = g_get_monotonic_time ();
  double sent = 0;

  for (gint64 slice = 0; slice < (gint64) crowd->seconds * crowd->rate * SLICES; slice++) {
    gint64 due = began + (slice + 1) * G_USEC_PER_SEC / crowd->rate / SLICES;

    for (guint i = slice % SLICES; i < audience->peers->len; i += SLICES) {
      char text[64];

      /* On a machine that cannot keep up, only what leaves is to count. */
      if (pong_ws_peer_get_backlog (audience->peers->pdata[i]) > 0)
        continue;
      sent++;
      g_snprintf (
          text, sizeof text, "%s%.4f}", crowd->game->move, 0.5 + 0.4 * sin (slice / 200.0 + i % 7));
      pong_ws_peer_send (audience->peers->pdata[i], text);
    }

    gint64 wait = due - g_get_monotonic_time ();

    g_usleep (MAX (wait, 0));
  }
  return sent;
}

static GArray *
swap_gaps (Audience *audience, GArray *gaps)
{
  g_mutex_lock (&audience->lock);
  GArray *old = audience->gaps;
  audience->gaps = gaps;
  g_mutex_unlock (&audience->lock);
  return old;
}

static gboolean
measure (Audience *audience, BenchCrowdFigures *figures, GError **error)
{
  pid_t id = bench_program_get_id (audience->host);
  g_autoptr (GTimer) timer = g_timer_new ();
  double cpu_before = bench_cpu_seconds (id);

  g_atomic_int_set (&audience->received, 0);
  swap_gaps (audience, g_array_new (FALSE, FALSE, sizeof (double)));
  figures->steers = steer (audience);
  figures->push_gaps_ms = swap_gaps (audience, NULL);
  figures->received = g_atomic_int_get (&audience->received);
  figures->dropped = g_atomic_int_get (&audience->dropped);
  figures->seconds = g_timer_elapsed (timer, NULL);
  figures->cpu_seconds = bench_cpu_seconds (id) - cpu_before;
  figures->peak_mb = bench_peak_resident_mb (id);
  if (figures->push_gaps_ms->len > 0 && bench_program_check (audience->host, NULL))
    return TRUE;
  g_array_unref (figures->push_gaps_ms);
  g_set_error_literal (error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED, "pongctl host stopped pushing");
  return FALSE;
}

gboolean
bench_audience_measure (const BenchCrowd *crowd, BenchCrowdFigures *figures, GError **error)
{
  Audience audience = { crowd,
    .peers = g_ptr_array_new_with_free_func ((GDestroyNotify) pong_ws_peer_unref) };

  g_mutex_init (&audience.lock);

  g_autofree char *url = open_sockets (&audience, error) ? start_host (&audience, error) : NULL;
  gboolean measured = url && gather (&audience, url, &figures->join_seconds, error) &&
      measure (&audience, figures, error);

  g_clear_pointer (&audience.host, bench_program_stop);
  g_clear_pointer (&audience.phones, pong_ws_free);
  g_clear_pointer (&audience.tap, pong_ws_free);
  g_ptr_array_unref (audience.peers);
  g_free (audience.first_drop);
  g_mutex_clear (&audience.lock);
  return measured;
}
