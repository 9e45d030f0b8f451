#include "tools/pongbench/audience.h"

#include <gio/gio.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>

#include "net/message.h"
#include "tools/pongbench/stage.h"
#include "tools/pongbench/usage.h"

#define STEERS_A_SECOND 20
/* Real phones do not send in step, so each period is cut into slices with a share of them. */
#define SLICES 25
#define DIALS_AT_ONCE 200
#define JOIN_PATIENCE_US (30 * G_TIME_SPAN_SECOND)

typedef struct {
  PongWs *tap, *phones;
  GSubprocess *host;
  GPtrArray *peers;
  int joined, dropped, received; /* atomic */

  GMutex lock;  /* guards the rest */
  GArray *gaps; /* NULL unless measuring */
  gint64 last_push;
} Audience;

static void
greet_host (PongWsPeer *peer, gpointer audience)
{
  pong_message_send (peer,
      json_pack ("{ss si s{}}", "type", "hello", "protocol", PONG_PROTOCOL_VERSION, "params"));
}

static void
time_push (PongWsPeer *peer, const char *text, gsize length, gpointer user_data)
{
  Audience *audience = user_data;
  gint64 now = g_get_monotonic_time ();

  if (!strstr (text, "manual_ball_x"))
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
  if (!pong_ws_peer_get_data (peer) && strstr (text, "\"status\":\"team\"")) {
    pong_ws_peer_set_data (peer, audience);
    g_atomic_int_inc (&audience->joined);
  }
}

static void
count_drop (PongWsPeer *peer, const GError *error, gpointer user_data)
{
  g_atomic_int_inc (&((Audience *) user_data)->dropped);
}

static gboolean
open_sockets (Audience *audience, int clients, GError **error)
{
  static const PongWsHandlers tap = { .opened = greet_host, .message = time_push };
  static const PongWsHandlers phones = {
    .opened = join, .message = count_message, .closed = count_drop
  };
  PongWsLimits limits = { clients, PONG_MAX_MESSAGE_BYTES, PONG_MAX_MESSAGE_BYTES };
  struct rlimit descriptors;

  getrlimit (RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  setrlimit (RLIMIT_NOFILE, &descriptors);
  return (audience->tap =
                 pong_ws_new_server ("127.0.0.1", 0, TRUE, &limits, &tap, audience, error)) &&
      (audience->phones = pong_ws_new_client (&limits, &phones, audience, error));
}

/* Returns the URL of the players' socket. */
static char *
start_host (Audience *audience, int clients, GError **error)
{
  g_autofree char *pongctl = bench_stage_find_pongctl (error);
  g_autofree char *overlay =
      g_strdup_printf ("--overlay=ws://127.0.0.1:%u", pong_ws_get_port (audience->tap));
  g_autofree char *room = g_strdup_printf ("--max-clients=%d", clients);

  audience->host = pongctl
      ? g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, error,
            pongctl, "host", "--crowd", "--port=0", overlay, room, NULL)
      : NULL;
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
gather (Audience *audience, const char *url, int clients, GError **error)
{
  gint64 deadline = g_get_monotonic_time () + JOIN_PATIENCE_US;

  for (int joined = 0; joined < clients; joined = g_atomic_int_get (&audience->joined)) {
    while ((int) audience->peers->len < MIN (clients, joined + DIALS_AT_ONCE)) {
      PongWsPeer *peer = pong_ws_dial (audience->phones, url, NULL, NULL, error);

      if (!peer)
        return FALSE;
      g_ptr_array_add (audience->peers, peer);
    }
    if (g_get_monotonic_time () > deadline || g_atomic_int_get (&audience->dropped) > 0) {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
          "only %d of %d clients could join; is 'ulimit -n' too low?", joined, clients);
      return FALSE;
    }
    g_usleep (G_TIME_SPAN_MILLISECOND);
  }
  return TRUE;
}

/* Returns how many messages it sent. */
static double
steer (Audience *audience, int seconds)
{
  gint64 began = g_get_monotonic_time ();
  double sent = 0;

  for (gint64 slice = 0; slice < (gint64) seconds * STEERS_A_SECOND * SLICES; slice++) {
    gint64 due = began + (slice + 1) * G_USEC_PER_SEC / STEERS_A_SECOND / SLICES;

    for (guint i = slice % SLICES; i < audience->peers->len; i += SLICES, sent++) {
      char text[64];

      g_snprintf (text, sizeof text, "{\"type\":\"steer\",\"y\":%.4f}",
          0.5 + 0.4 * sin (slice / 200.0 + i % 7));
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
measure (Audience *audience, int seconds, BenchCrowdFigures *figures, GError **error)
{
  const char *process = g_subprocess_get_identifier (audience->host);
  pid_t id = process ? g_ascii_strtoll (process, NULL, 10) : -1;
  g_autoptr (GTimer) timer = g_timer_new ();
  double cpu_before = bench_cpu_seconds (id);

  g_atomic_int_set (&audience->received, 0);
  swap_gaps (audience, g_array_new (FALSE, FALSE, sizeof (double)));
  figures->steers = steer (audience, seconds);
  figures->push_gaps_ms = swap_gaps (audience, NULL);
  figures->received = g_atomic_int_get (&audience->received);
  figures->dropped = g_atomic_int_get (&audience->dropped);
  figures->seconds = g_timer_elapsed (timer, NULL);
  figures->cpu_seconds = bench_cpu_seconds (id) - cpu_before;
  figures->peak_mb = bench_peak_resident_mb (id);
  if (figures->push_gaps_ms->len > 0 && g_subprocess_get_identifier (audience->host))
    return TRUE;
  g_array_unref (figures->push_gaps_ms);
  g_set_error_literal (error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED, "pongctl host stopped pushing");
  return FALSE;
}

gboolean
bench_audience_measure (int clients, int seconds, BenchCrowdFigures *figures, GError **error)
{
  Audience audience = { .peers =
                            g_ptr_array_new_with_free_func ((GDestroyNotify) pong_ws_peer_unref) };

  g_mutex_init (&audience.lock);

  g_autofree char *url =
      open_sockets (&audience, clients, error) ? start_host (&audience, clients, error) : NULL;
  gboolean measured = url && gather (&audience, url, clients, error) &&
      measure (&audience, seconds, figures, error);

  if (audience.host) {
    g_subprocess_send_signal (audience.host, SIGTERM);
    g_subprocess_wait (audience.host, NULL, NULL);
    g_object_unref (audience.host);
  }
  g_clear_pointer (&audience.phones, pong_ws_free);
  g_clear_pointer (&audience.tap, pong_ws_free);
  g_ptr_array_unref (audience.peers);
  g_mutex_clear (&audience.lock);
  return measured;
}
