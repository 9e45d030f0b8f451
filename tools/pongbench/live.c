#include "tools/pongbench/live.h"

#include <gio/gio.h>
#include <signal.h>
#include <sys/prctl.h>

#include "tools/pongbench/stage.h"

#define MODE_AUTO 0
#define POLL_US (10 * G_TIME_SPAN_MILLISECOND)
#define PATIENCE_US (30 * G_TIME_SPAN_SECOND)

struct BenchLive {
  GstElement *pipeline, *overlay;
  GSubprocess *pongctl;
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
  live->on_frame (&frame, live->user_data);
  gst_video_frame_unmap (&frame);
}

static gboolean
make_pipeline (BenchLive *live, const BenchVideo *video, const char *properties, GError **error)
{
  g_autofree char *description =
      g_strdup_printf ("videotestsrc is-live=true pattern=black ! "
                       "video/x-raw,format=I420,width=%d,height=%d,framerate=%d/1 ! "
                       "glupload ! pongoverlay name=overlay port=0 %s ! gldownload ! video/x-raw ! "
                       "fakesink name=sink signal-handoffs=true enable-last-sample=false",
          video->width, video->height, video->fps, properties);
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
bench_live_new (GstGLContext *context, const BenchVideo *video, const char *properties,
    BenchFrameFunc on_frame, gpointer user_data, GError **error)
{
  BenchLive *live = g_new0 (BenchLive, 1);

  live->on_frame = on_frame;
  live->user_data = user_data;
  if (make_pipeline (live, video, properties, error) && play (live, context, error))
    return live;
  bench_live_free (live);
  return NULL;
}

void
bench_live_free (BenchLive *live)
{
  if (live->pongctl) {
    g_subprocess_send_signal (live->pongctl, SIGTERM);
    g_subprocess_wait (live->pongctl, NULL, NULL);
    g_object_unref (live->pongctl);
  }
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
  if (live->pongctl && !g_subprocess_get_identifier (live->pongctl)) {
    g_set_error_literal (error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED, "pongctl ended early");
    return FALSE;
  }
  return TRUE;
}

static int
get_integer (BenchLive *live, const char *property)
{
  int value;

  g_object_get (live->overlay, property, &value, NULL);
  return value;
}

/* Were we killed, pongctl would wait for its overlay for ever. */
static void
end_with_parent (gpointer unused)
{
  prctl (PR_SET_PDEATHSIG, SIGTERM);
}

static GSubprocess *
spawn_pongctl (const char *arguments, int port, GError **error)
{
  g_autofree char *path = bench_stage_find_pongctl (error);
  g_autofree char *line =
      g_strdup_printf ("pongctl %s --overlay ws://127.0.0.1:%d", arguments, port);
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
  g_auto (GStrv) argv = g_strsplit (line, " ", -1);

  if (!path)
    return NULL;
  g_free (argv[0]);
  argv[0] = g_steal_pointer (&path);
  g_subprocess_launcher_set_child_setup (launcher, end_with_parent, NULL, NULL);
  return g_subprocess_launcher_spawnv (launcher, (const char *const *) argv, error);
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
