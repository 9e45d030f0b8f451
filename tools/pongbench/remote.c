#include "tools/pongbench/remote.h"

#include <gio/gio.h>

#include "tools/pongbench/usage.h"

/* Without a timeout, what was pushed can be read back however slow the machine is. */
#define PROPERTIES "mode=manual manual-timeout=0"
#define WARM_UP_SAMPLES 10
#define VARIED_UPDATES 64
/* Half the side of the square that is watched at each spot, in frame heights. */
#define REACH 0.04
#define REST_US G_TIME_SPAN_MILLISECOND
#define PATIENCE_US (30 * G_TIME_SPAN_SECOND)

typedef enum { SPOT_LEFT, SPOT_RIGHT, SPOT_NONE } Spot;

static const double spot_x[] = { [SPOT_LEFT] = 0.3, [SPOT_RIGHT] = 0.7 };

struct BenchRemote {
  const BenchVideo *video;
  const BenchGame *game;
  BenchLive *live;
  BenchSender *sender;

  int awaited;     /* a Spot, atomic: the frame that shows it sets SPOT_NONE */
  gint64 shown_at; /* of that frame */
};

static guint
add_up_luma (const GstVideoFrame *frame, Spot spot)
{
  int reach = REACH * MIN (frame->info.width, frame->info.height);
  int left = (int) (spot_x[spot] * frame->info.width) - reach, top = frame->info.height / 2 - reach;
  const guint8 *luma = GST_VIDEO_FRAME_COMP_DATA (frame, 0);
  guint sum = 0;

  for (int y = top; y <= top + 2 * reach; y++) {
    for (int x = left; x <= left + 2 * reach; x++)
      sum += luma[y * frame->info.stride[0] + x];
  }
  return sum;
}

static void
on_frame (const GstVideoFrame *frame, gpointer user_data)
{
  BenchRemote *remote = user_data;
  Spot spot = g_atomic_int_get (&remote->awaited);

  if (spot == SPOT_NONE || add_up_luma (frame, spot) <= add_up_luma (frame, SPOT_RIGHT - spot))
    return;
  remote->shown_at = g_get_monotonic_time ();
  g_atomic_int_set (&remote->awaited, SPOT_NONE);
}

BenchRemote *
bench_remote_new (GstGLContext *context, const BenchVideo *video, const BenchGame *game,
    BenchRoute route, GError **error)
{
  g_autoptr (BenchRemote) remote = g_new0 (BenchRemote, 1);
  g_autofree char *overlay = g_strconcat (game->overlay, " " PROPERTIES, NULL);

  *remote = (BenchRemote){ video, game, .awaited = SPOT_NONE };
  remote->live = bench_live_new (context, video, overlay, on_frame, remote, error);
  if (remote->live)
    remote->sender = bench_sender_new (bench_live_get_overlay (remote->live), game, route, error);
  return remote->sender ? g_steal_pointer (&remote) : NULL;
}

void
bench_remote_free (BenchRemote *remote)
{
  g_clear_pointer (&remote->sender, bench_sender_free);
  g_clear_pointer (&remote->live, bench_live_free);
  g_free (remote);
}

/* Fails if anything has, or if a wait that began at @since has grown too long. */
static gboolean
rest (BenchRemote *remote, gint64 since, GError **error)
{
  if (g_get_monotonic_time () - since > PATIENCE_US) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT, "an update never showed");
    return FALSE;
  }
  g_usleep (REST_US);
  return bench_live_check (remote->live, error) && bench_sender_check (remote->sender, error);
}

static gboolean
time_update (BenchRemote *remote, Spot spot, double *ms, GError **error)
{
  g_autoptr (BenchUpdate) update = bench_update_new (remote->game, spot_x[spot], TRUE);

  /* A frame has just come, and a controller keeps no step with frames. */
  g_usleep (g_random_int_range (0, G_USEC_PER_SEC / remote->video->fps));

  gint64 sent = g_get_monotonic_time ();

  g_atomic_int_set (&remote->awaited, spot);
  bench_sender_send (remote->sender, update);
  while (g_atomic_int_get (&remote->awaited) != SPOT_NONE) {
    if (!rest (remote, sent, error))
      return FALSE;
  }
  *ms = (remote->shown_at - sent) / 1e3;
  return TRUE;
}

GArray *
bench_remote_time_updates (BenchRemote *remote, int samples, GError **error)
{
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (double));

  for (int i = 0; i < WARM_UP_SAMPLES + samples; i++) {
    double ms;

    if (!time_update (remote, i % 2 ? SPOT_RIGHT : SPOT_LEFT, &ms, error))
      return NULL;
    if (i >= WARM_UP_SAMPLES)
      g_array_append_val (times, ms);
  }
  return g_steal_pointer (&times);
}

static gboolean
offer (BenchRemote *remote, const GPtrArray *updates, int rate, int seconds, gint64 *sent,
    GError **error)
{
  gint64 began = g_get_monotonic_time (), ends = began + seconds * G_TIME_SPAN_SECOND;

  for (gint64 now = began; now < ends; now = g_get_monotonic_time ()) {
    gint64 due = (now - began) * rate / G_TIME_SPAN_SECOND - *sent;
    gint64 room = BENCH_SENDER_WINDOW - bench_sender_count_in_flight (remote->sender);

    for (gint64 i = 0; i < MIN (due, room); i++)
      bench_sender_send (remote->sender, updates->pdata[(*sent)++ % updates->len]);
    /* Unless we are behind and the overlay is waiting for us. */
    if ((due <= room || room < BENCH_SENDER_WINDOW / 2) && !rest (remote, now, error))
      return FALSE;
  }
  while (bench_sender_count_in_flight (remote->sender) > 0) {
    if (!rest (remote, ends, error))
      return FALSE;
  }
  return bench_live_check (remote->live, error) && bench_sender_check (remote->sender, error);
}

gboolean
bench_remote_load (BenchRemote *remote, int rate, int seconds, BenchLoad *load, GError **error)
{
  g_autoptr (GPtrArray) updates =
      g_ptr_array_new_with_free_func ((GDestroyNotify) bench_update_free);
  BenchStopwatch stopwatch = { 0 };
  gint64 sent = 0;

  for (int i = 0; i < VARIED_UPDATES; i++)
    g_ptr_array_add (
        updates, bench_update_new (remote->game, g_random_double_range (0.1, 0.9), FALSE));
  bench_live_take_counts (remote->live);
  bench_stopwatch_start (&stopwatch);
  if (!offer (remote, updates, rate, seconds, &sent, error))
    return FALSE;
  bench_stopwatch_stop (&stopwatch);
  *load = (BenchLoad){ sent, bench_live_take_counts (remote->live), stopwatch.wall_ms,
    stopwatch.cpu_ms };
  return TRUE;
}
