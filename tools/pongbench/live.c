#include "tools/pongbench/live.h"

#include "tools/pongbench/program.h"
#include "tools/pongbench/stage.h"

#define MODE_AUTO 0
#define POLL_US (10 * G_TIME_SPAN_MILLISECOND)
#define PATIENCE_US (30 * G_TIME_SPAN_SECOND)

struct BenchLive {
  GstElement *pipeline, *overlay;
  BenchProgram *pongctl;
  BenchFrameCounts counts; /* atomic */
  BenchFrameFunc on_frame;
  gpointer user_data;
};

static void
on_handoff (GstElement *sink, GstBuffer *buffer, GstPad *pad, BenchLive *live)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  GstVideoInfo info;
  GstVideoFrame frame;

  if (!gst_video_info_from_caps (&info, caps) ||
      !gst_video_frame_map (&frame, &info, buffer, GST_MAP_READ)) {
    GST_ELEMENT_ERROR (sink, RESOURCE, READ, ("could not download a frame"), (NULL));
    return;
  }
  g_atomic_int_inc (&live->counts.frames);
  if (gst_element_get_current_running_time (sink) >
      GST_BUFFER_PTS (buffer) + GST_BUFFER_DURATION (buffer))
    g_atomic_int_inc (&live->counts.late);
  live->on_frame (&frame, live->user_data);
  gst_video_frame_unmap (&frame);
}

static gboolean
make_pipeline (BenchLive *live, const BenchVideo *video, const char *overlay, GError **error)
{
  g_autofree char *description =
      g_strdup_printf ("videotestsrc is-live=true pattern=black ! "
                       "video/x-raw,format=I420,width=%d,height=%d,framerate=%d/1 ! "
                       "glupload ! %s name=overlay port=0 ! gldownload ! video/x-raw ! "
                       "fakesink name=sink signal-handoffs=true enable-last-sample=false",
          video->width, video->height, video->fps, overlay);
  g_autoptr (GstElement) sink = NULL;

  live->pipeline = gst_parse_launch_full (description, NULL, GST_PARSE_FLAG_FATAL_ERRORS, error);
  if (!live->pipeline)
    return FALSE;
  gst_object_ref_sink (live->pipeline);
  live->overlay = gst_bin_get_by_name (GST_BIN (live->pipeline), "overlay");
  sink = gst_bin_get_by_name (GST_BIN (live->pipeline), "sink");
  g_signal_connect (sink, "handoff", G_CALLBACK (on_handoff), live);
  return TRUE;
}

static gboolean
play (BenchLive *live, GstGLContext *context, GError **error)
{
  bench_stage_share (context, live->pipeline);
  gst_element_set_state (live->pipeline, GST_STATE_PLAYING);
  return bench_live_check (live, error);
}

BenchLive *
bench_live_new (GstGLContext *context, const BenchVideo *video, const char *overlay,
    BenchFrameFunc on_frame, gpointer user_data, GError **error)
{
  BenchLive *live = g_new0 (BenchLive, 1);

  live->on_frame = on_frame;
  live->user_data = user_data;
  if (make_pipeline (live, video, overlay, error) && play (live, context, error))
    return live;
  bench_live_free (live);
  return NULL;
}

void
bench_live_free (BenchLive *live)
{
  g_clear_pointer (&live->pongctl, bench_program_stop);
  if (live->pipeline)
    gst_element_set_state (live->pipeline, GST_STATE_NULL);
  gst_clear_object (&live->overlay);
  gst_clear_object (&live->pipeline);
  g_free (live);
}

gboolean
bench_live_check (BenchLive *live, GError **error)
{
  g_autoptr (GstMessage) failure =
      gst_bus_pop_filtered (GST_ELEMENT_BUS (live->pipeline), GST_MESSAGE_ERROR);

  if (failure) {
    gst_message_parse_error (failure, error, NULL);
    return FALSE;
  }
  return !live->pongctl || bench_program_check (live->pongctl, error);
}

GstElement *
bench_live_get_overlay (BenchLive *live)
{
  return live->overlay;
}

BenchFrameCounts
bench_live_take_counts (BenchLive *live)
{
  return (BenchFrameCounts){ g_atomic_int_and (&live->counts.frames, 0),
    g_atomic_int_and (&live->counts.late, 0) };
}

static int
get_integer (BenchLive *live, const char *property)
{
  int value;

  g_object_get (live->overlay, property, &value, NULL);
  return value;
}

static BenchProgram *
spawn_pongctl (const char *arguments, int port, GError **error)
{
  g_autofree char *line =
      g_strdup_printf ("pongctl %s --overlay ws://127.0.0.1:%d", arguments, port);
  g_auto (GStrv) argv = g_strsplit (line, " ", -1);

  return bench_program_start ((const char *const *) argv, G_SUBPROCESS_FLAGS_STDOUT_SILENCE, error);
}

gboolean
bench_live_start_pongctl (BenchLive *live, const char *arguments, GError **error)
{
  gint64 deadline = g_get_monotonic_time () + PATIENCE_US;

  live->pongctl = spawn_pongctl (arguments, get_integer (live, "current-port"), error);
  while (live->pongctl && bench_live_check (live, error)) {
    if (get_integer (live, "mode") != MODE_AUTO)
      return TRUE;
    if (g_get_monotonic_time () > deadline) {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT, "pongctl started no match");
      break;
    }
    g_usleep (POLL_US);
  }
  return FALSE;
}

void
bench_live_navigate (BenchLive *live, GstStructure *fields)
{
  g_autoptr (GstPad) pad = gst_element_get_static_pad (live->overlay, "src");

  gst_pad_send_event (pad, gst_event_new_navigation (fields));
}
