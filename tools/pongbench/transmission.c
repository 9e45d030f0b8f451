#include "tools/pongbench/transmission.h"

#include <glib/gstdio.h>

#include "tools/pongbench/program.h"
#include "tools/pongbench/usage.h"

#define WARM_UP_SECONDS 1
#define POLL_US (2 * G_TIME_SPAN_MILLISECOND)
#define PATIENCE_SECONDS 30

/* A pipeline of our own, which stops when it is freed. */
typedef GstElement Helper;

static void
helper_free (Helper *helper)
{
  gst_element_set_state (helper, GST_STATE_NULL);
  gst_object_unref (helper);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Helper, helper_free)

/* The element named "file" gets @path. */
static Helper *
helper_new (const char *description, const char *path, GError **error)
{
  Helper *helper = gst_parse_launch_full (description, NULL, GST_PARSE_FLAG_FATAL_ERRORS, error);

  if (helper)
    gst_child_proxy_set (gst_object_ref_sink (helper), "file::location", path, NULL);
  return helper;
}

/* srtsrc cannot say which port it took. Returns NULL if there is none. */
static char *
find_free_srt_url (GError **error)
{
  g_autoptr (GSocket) socket =
      g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_DATAGRAM, G_SOCKET_PROTOCOL_UDP, error);
  g_autoptr (GSocketAddress) any = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_autoptr (GSocketAddress) bound = socket && g_socket_bind (socket, any, FALSE, error)
      ? g_socket_get_local_address (socket, error)
      : NULL;

  if (!bound)
    return NULL;
  return g_strdup_printf (
      "srt://127.0.0.1:%u", g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound)));
}

static Helper *
start_receiver (const char *url, const char *path, GError **error)
{
  g_autofree char *description = g_strdup_printf (
      "srtsrc uri=\"%s?mode=listener\" ! filesink name=file buffer-mode=unbuffered", url);
  Helper *receiver = helper_new (description, path, error);

  if (receiver)
    gst_element_set_state (receiver, GST_STATE_PLAYING);
  return receiver;
}

static BenchProgram *
start_pongcast (const BenchTransmission *transmission, const char *target, GError **error)
{
  const BenchVideo *video = &transmission->video;
  g_autofree char *size = g_strdup_printf ("--size=%dx%d", video->width, video->height);
  g_autofree char *fps = g_strdup_printf ("--fps=%d", video->fps);
  const char *argv[] = { "pongcast", "--input", transmission->input, "--to", target, "--overwrite",
    "--port=0", size, fps, transmission->game->cast_option, NULL };

  return bench_program_start (argv, G_SUBPROCESS_FLAGS_STDOUT_SILENCE, error);
}

static gboolean
await_first_byte (BenchProgram *pongcast, const char *path, GTimer *timer, GError **error)
{
  GStatBuf status;

  while (g_stat (path, &status) != 0 || status.st_size == 0) {
    if (!bench_program_check (pongcast, error))
      return FALSE;
    if (g_timer_elapsed (timer, NULL) > PATIENCE_SECONDS) {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT, "nothing came from pongcast");
      return FALSE;
    }
    g_usleep (POLL_US);
  }
  return TRUE;
}

static gboolean
watch_pongcast (const BenchTransmission *transmission, const char *target, const char *path,
    BenchCastFigures *figures, GError **error)
{
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (BenchProgram) pongcast = start_pongcast (transmission, target, error);

  if (!pongcast || !await_first_byte (pongcast, path, timer, error))
    return FALSE;
  figures->first_byte_ms = g_timer_elapsed (timer, NULL) * 1e3;
  g_usleep (WARM_UP_SECONDS * G_TIME_SPAN_SECOND);

  pid_t id = bench_program_get_id (pongcast);
  double cpu_before = bench_cpu_seconds (id);

  g_timer_start (timer);
  g_usleep (transmission->seconds * G_TIME_SPAN_SECOND);
  figures->cores = (bench_cpu_seconds (id) - cpu_before) / g_timer_elapsed (timer, NULL);
  figures->peak_mb = bench_peak_resident_mb (id);
  return bench_program_check (pongcast, error);
}

/* The frames after the warm-up. */
typedef struct {
  GstClockTime origin, first, last;
  int count;
} Frames;

static void
count_frame (GstElement *sink, GstBuffer *buffer, GstPad *pad, Frames *frames)
{
  if (!GST_BUFFER_PTS_IS_VALID (buffer))
    return;
  frames->origin = MIN (frames->origin, GST_BUFFER_PTS (buffer));
  if (GST_BUFFER_PTS (buffer) < frames->origin + WARM_UP_SECONDS * GST_SECOND)
    return;
  frames->last = GST_BUFFER_PTS (buffer);
  if (frames->count++ == 0)
    frames->first = frames->last;
}

/* pongcast stamps frames by the wall clock, so those that it dropped leave gaps. */
static gboolean
read_frame_rate (const char *path, double *fps, GError **error)
{
  Frames frames = { .origin = GST_CLOCK_TIME_NONE };
  g_autoptr (Helper) reader =
      helper_new ("filesrc name=file ! tsdemux ! video/x-h264 ! h264parse ! "
                  "video/x-h264,alignment=au ! fakesink name=sink signal-handoffs=true",
          path, error);

  if (!reader)
    return FALSE;

  g_autoptr (GstElement) sink = gst_bin_get_by_name (GST_BIN (reader), "sink");

  g_signal_connect (sink, "handoff", G_CALLBACK (count_frame), &frames);
  gst_element_set_state (reader, GST_STATE_PLAYING);

  g_autoptr (GstMessage) end = gst_bus_timed_pop_filtered (
      GST_ELEMENT_BUS (reader), PATIENCE_SECONDS * GST_SECOND, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);

  if (!end || GST_MESSAGE_TYPE (end) != GST_MESSAGE_EOS || frames.last <= frames.first) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, "pongcast sent too little video");
    return FALSE;
  }
  *fps = (frames.count - 1.0) * GST_SECOND / (frames.last - frames.first);
  return TRUE;
}

static gboolean
transmit (const BenchTransmission *transmission, const char *path, BenchCastFigures *figures,
    GError **error)
{
  if (!transmission->by_srt)
    return watch_pongcast (transmission, path, path, figures, error);

  g_autofree char *url = find_free_srt_url (error);
  g_autoptr (Helper) receiver = url ? start_receiver (url, path, error) : NULL;

  return receiver && watch_pongcast (transmission, url, path, figures, error);
}

gboolean
bench_transmission_measure (
    const BenchTransmission *transmission, BenchCastFigures *figures, GError **error)
{
  g_autofree char *path = NULL;
  int fd = g_file_open_tmp ("pongbench-XXXXXX.ts", &path, error);

  if (fd < 0)
    return FALSE;
  close (fd);

  gboolean measured =
      transmit (transmission, path, figures, error) && read_frame_rate (path, &figures->fps, error);

  g_unlink (path);
  return measured;
}
