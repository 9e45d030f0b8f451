#include "tools/pongbench/latency.h"

#include <gio/gio.h>

#include "sim/court.h"

/* On black video, that leaves nothing bright in the paddle's column but the paddle. */
#define OVERLAY "pongoverlay particles=false"
#define BRIGHT 128
/* Without --endless, a long rally would move the paddle by itself. */
#define MATCH "play --left human --right medium --endless --first-to 99 --loop"

#define MOUSE_STRIDE 0.1
#define REST_US (80 * G_TIME_SPAN_MILLISECOND)
#define POLL_US (100 * G_TIME_SPAN_MILLISECOND)
#define PATIENCE_US (30 * G_TIME_SPAN_SECOND)

/* The left paddle in one frame. */
typedef struct {
  gint64 time;
  int top, bottom; /* its first and last rows, or 0 */
} Sighting;

typedef struct {
  const BenchVideo *video;
  BenchLive *live;
  GAsyncQueue *sightings; /* from the streaming thread */
  Sighting latest;
  gint64 frames;
  gint64 deadline;
} Probe;

static void
on_frame (const GstVideoFrame *frame, gpointer sightings)
{
  Sighting sighting = { g_get_monotonic_time () };
  int column = pong_court_paddle_x (&PONG_DEFAULT_COURT, PONG_LEFT) * frame->info.width;
  const guint8 *luma = GST_VIDEO_FRAME_COMP_DATA (frame, 0) + column;

  for (int row = 0; row < frame->info.height; row++, luma += frame->info.stride[0]) {
    if (*luma < BRIGHT)
      continue;
    if (sighting.bottom == 0)
      sighting.top = row;
    sighting.bottom = row;
  }
  g_async_queue_push (sightings, g_memdup2 (&sighting, sizeof sighting));
}

static gboolean
await_frame (Probe *probe, GError **error)
{
  while (g_get_monotonic_time () < probe->deadline) {
    g_autofree Sighting *sighting = g_async_queue_timeout_pop (probe->sightings, POLL_US);

    if (!bench_live_check (probe->live, error))
      return FALSE;
    if (sighting) {
      probe->latest = *sighting;
      probe->frames++;
      return TRUE;
    }
  }
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT, "the paddle does not obey");
  return FALSE;
}

/* Only frames that come from now on count. */
static gboolean
await_rest (Probe *probe, GError **error)
{
  gint64 since = g_get_monotonic_time ();

  for (int same = 0; same < 2 || probe->latest.time - since < REST_US;) {
    Sighting before = probe->latest;

    if (!await_frame (probe, error))
      return FALSE;
    if (probe->latest.top == before.top && probe->latest.bottom == before.bottom) {
      same++;
    } else {
      same = 0;
      since = MAX (since, probe->latest.time);
    }
  }
  return TRUE;
}

/* A passing ball can hide one end of the paddle, but it is too small to hide both. */
static gboolean
await_move (Probe *probe, gint64 since, GError **error)
{
  Sighting rest = probe->latest;

  while (await_frame (probe, error)) {
    if (probe->latest.time < since)
      rest = probe->latest;
    else if (probe->latest.top != rest.top && probe->latest.bottom != rest.bottom)
      return TRUE;
  }
  return FALSE;
}

static GstStructure *
new_key_event (const char *event, const char *key)
{
  return gst_structure_new ("application/x-gst-navigation", "event", G_TYPE_STRING, event, "key",
      G_TYPE_STRING, key, NULL);
}

static GstStructure *
new_mouse_event (double y)
{
  return gst_structure_new ("application/x-gst-navigation", "event", G_TYPE_STRING, "mouse-move",
      "pointer_x", G_TYPE_DOUBLE, 0.0, "pointer_y", G_TYPE_DOUBLE, y, NULL);
}

/* Steers towards the middle, so that no wall is in the way. */
static gboolean
time_move (Probe *probe, BenchDevice device, double *ms, GError **error)
{
  double height = probe->video->height, y = (probe->latest.top + probe->latest.bottom) / 2.0;
  gboolean up = y > height / 2;
  const char *key = up ? "Up" : "Down";
  GstStructure *event = device == BENCH_DEVICE_KEY
      ? new_key_event ("key-press", key)
      : new_mouse_event (y + (up ? -MOUSE_STRIDE : MOUSE_STRIDE) * height);
  gint64 sent = g_get_monotonic_time ();

  bench_live_navigate (probe->live, event);
  if (!await_move (probe, sent, error))
    return FALSE;
  if (device == BENCH_DEVICE_KEY)
    bench_live_navigate (probe->live, new_key_event ("key-release", key));
  *ms = (probe->latest.time - sent) / 1e3;
  return TRUE;
}

static gboolean
take_sample (Probe *probe, BenchDevice device, GArray *samples, GError **error)
{
  double ms;

  probe->deadline = g_get_monotonic_time () + PATIENCE_US;
  if (!await_rest (probe, error))
    return FALSE;
  /* A frame has just come, and a person keeps no step with frames. */
  g_usleep (g_random_int_range (0, G_USEC_PER_SEC / probe->video->fps));
  if (!time_move (probe, device, &ms, error))
    return FALSE;
  g_array_append_val (samples, ms);
  return TRUE;
}

static gboolean
take_samples (Probe *probe, int samples, BenchLatencies *latencies, GError **error)
{
  probe->deadline = g_get_monotonic_time () + PATIENCE_US;
  if (!await_rest (probe, error))
    return FALSE;

  gint64 began = probe->latest.time;

  probe->frames = 0;
  for (int i = 0; i < samples * BENCH_N_DEVICES; i++) {
    BenchDevice device = i % BENCH_N_DEVICES;

    if (!take_sample (probe, device, latencies->ms[device], error))
      return FALSE;
  }
  latencies->fps = (double) probe->frames * G_USEC_PER_SEC / (probe->latest.time - began);
  return TRUE;
}

gboolean
bench_latency_measure (GstGLContext *context, const BenchVideo *video, int samples,
    BenchLatencies *latencies, GError **error)
{
  g_autoptr (GAsyncQueue) sightings = g_async_queue_new_full (g_free);
  g_autoptr (BenchLive) live = bench_live_new (context, video, OVERLAY, on_frame, sightings, error);
  Probe probe = { video, live, sightings };

  for (BenchDevice device = 0; device < BENCH_N_DEVICES; device++)
    latencies->ms[device] = g_array_new (FALSE, FALSE, sizeof (double));
  return live && bench_live_start_pongctl (live, MATCH, error) &&
      take_samples (&probe, samples, latencies, error);
}

void
bench_latencies_clear (BenchLatencies *latencies)
{
  for (BenchDevice device = 0; device < BENCH_N_DEVICES; device++)
    g_clear_pointer (&latencies->ms[device], g_array_unref);
}
