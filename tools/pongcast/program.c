#include "tools/pongcast/program.h"

#include <gst/app/app.h>

#include "tools/pongcast/pipeline.h"

/* Frames that may wait to be drawn. Any more are dropped, so a slow machine stays live. */
#define MAX_WAITING_FRAMES 4
#define DRAIN_TIMEOUT (2 * GST_SECOND)

typedef struct {
  Program *program;
  Media media;
  GstElement *sink;
} Outlet;

struct _Program {
  const Format *format;
  MediaFunc deliver;
  gpointer user_data;
  GstElement *pipeline, *source, *overlay;
  Outlet outlets[2]; /* by Media */

  Feed *feed;
  GThread *pacer;
  int stopping, frames, bytes; /* atomic */
};

static GstFlowReturn
on_sample (GstAppSink *sink, gpointer user_data)
{
  const Outlet *outlet = user_data;
  Program *program = outlet->program;
  g_autoptr (GstSample) sample = gst_app_sink_pull_sample (sink);

  if (!sample)
    return GST_FLOW_OK;

  GstBuffer *buffer = gst_sample_get_buffer (sample);

  if (outlet->media == MEDIA_PICTURE)
    g_atomic_int_inc (&program->frames);
  else
    g_atomic_int_add (&program->bytes, gst_buffer_get_size (buffer));
  /* Encoders shift timestamps, and their segment with them. */
  program->deliver (outlet->media, buffer,
      gst_segment_to_running_time (
          gst_sample_get_segment (sample), GST_FORMAT_TIME, GST_BUFFER_PTS (buffer)),
      program->user_data);
  return GST_FLOW_OK;
}

static void
open_outlet (Program *program, Media media, const char *name)
{
  Outlet *outlet = &program->outlets[media];

  *outlet = (Outlet){ program, media, gst_bin_get_by_name (GST_BIN (program->pipeline), name) };
  if (!outlet->sink)
    return;
  g_object_set (outlet->sink, "sync", FALSE, "async", FALSE, "enable-last-sample", FALSE, NULL);
  gst_app_sink_set_callbacks (
      GST_APP_SINK (outlet->sink), &(GstAppSinkCallbacks){ .new_sample = on_sample }, outlet, NULL);
}

Program *
program_new (const Options *options, const char *encoder, MediaFunc deliver, gpointer user_data,
    GError **error)
{
  const Format *format = &options->format;
  g_autofree char *caps = format_video_caps (format);
  /* A mirrored tag cannot be read, but birds must be found where they show. */
  g_autofree char *filters = g_strconcat (options->paper ? "papertrack ! " : "",
      options->mirror ? "videoflip video-direction=horiz ! " : "",
      options->ducks ? "birddetect name=birds ! " : "", NULL);
  g_autofree char *encoding = encoder
      ? g_strdup_printf ("tee. ! queue max-size-buffers=2 ! %s ! appsink name=h264", encoder)
      : g_strdup ("");
  GstElement *pipeline = pipeline_new (error,
      "appsrc name=source is-live=true format=time max-bytes=0 max-buffers=%d "
      "leaky-type=downstream caps=\"%s\" ! "
      "%sglupload ! %s name=overlay ! gldownload ! video/x-raw,format=I420 ! tee name=tee ! "
      "appsink name=picture %s",
      MAX_WAITING_FRAMES, caps, filters, options->ducks ? "duckoverlay" : "pongoverlay", encoding);

  if (!pipeline)
    return NULL;
  if (options->model)
    pipeline_set (pipeline, "birds", "model", options->model);

  Program *program = g_new0 (Program, 1);

  *program = (Program){ format, deliver, user_data, pipeline,
    gst_bin_get_by_name (GST_BIN (pipeline), "source"),
    gst_bin_get_by_name (GST_BIN (pipeline), "overlay") };
  open_outlet (program, MEDIA_PICTURE, "picture");
  open_outlet (program, MEDIA_H264, "h264");
  return program;
}

void
program_free (Program *program)
{
  program_stop (program);
  gst_element_set_state (program->pipeline, GST_STATE_NULL);
  for (guint i = 0; i < G_N_ELEMENTS (program->outlets); i++)
    gst_clear_object (&program->outlets[i].sink);
  gst_object_unref (program->overlay);
  gst_object_unref (program->source);
  gst_object_unref (program->pipeline);
  g_free (program);
}

GstElement *
program_get_overlay (Program *program)
{
  return program->overlay;
}

/* What @per_second comes to at that tick, without adding up rounding errors. */
static guint64
at_tick (const Program *program, guint64 tick, guint64 per_second)
{
  return gst_util_uint64_scale (tick, per_second, program->format->fps);
}

static void
send_tick (Program *program, guint64 tick)
{
  guint64 sample = at_tick (program, tick, AUDIO_RATE);
  GstBuffer *frame = feed_take_video (program->feed);
  GstBuffer *sound =
      feed_take_audio (program->feed, at_tick (program, tick + 1, AUDIO_RATE) - sample);

  GST_BUFFER_PTS (frame) = at_tick (program, tick, GST_SECOND);
  GST_BUFFER_DURATION (frame) = GST_BUFFER_DURATION (sound) =
      at_tick (program, tick + 1, GST_SECOND) - GST_BUFFER_PTS (frame);
  program->deliver (MEDIA_SOUND, sound, GST_BUFFER_PTS (frame), program->user_data);
  gst_buffer_unref (sound);
  gst_app_src_push_buffer (GST_APP_SRC (program->source), frame);
}

static gpointer
keep_pace (gpointer data)
{
  Program *program = data;
  gint64 origin = g_get_monotonic_time ();

  for (guint64 tick = 0; !g_atomic_int_get (&program->stopping); tick++) {
    gint64 wait =
        origin + (gint64) at_tick (program, tick, G_USEC_PER_SEC) - g_get_monotonic_time ();

    if (wait > 0)
      g_usleep (wait);
    /* We were suspended, and do not make up for it. */
    if (wait < -G_USEC_PER_SEC)
      origin -= wait;
    send_tick (program, tick);
  }
  return NULL;
}

gboolean
program_check (Program *program, GError **error)
{
  g_autoptr (GError) fault = NULL;

  pipeline_await_end (program->pipeline, 0, &fault);
  if (!fault)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&fault));
  return FALSE;
}

gboolean
program_start (Program *program, Feed *feed, GError **error)
{
  if (!pipeline_play (program->pipeline, error))
    return FALSE;
  program->feed = feed;
  program->pacer = g_thread_new ("pacer", keep_pace, program);
  return TRUE;
}

void
program_stop (Program *program)
{
  if (!program->pacer)
    return;
  g_atomic_int_set (&program->stopping, TRUE);
  g_clear_pointer (&program->pacer, g_thread_join);
  gst_app_src_end_of_stream (GST_APP_SRC (program->source));
  pipeline_await_end (program->pipeline, DRAIN_TIMEOUT, NULL);
}

void
program_send_upstream (Program *program, Media media, GstEvent *event)
{
  gst_pad_push_event (GST_BASE_SINK_PAD (program->outlets[media].sink), event);
}

void
program_take_counts (Program *program, int *frames, double *kilobits)
{
  *frames = g_atomic_int_and (&program->frames, 0);
  *kilobits = g_atomic_int_and (&program->bytes, 0) * 8 / 1000.0;
}
