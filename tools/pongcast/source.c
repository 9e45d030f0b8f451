#include "tools/pongcast/source.h"

#include <errno.h>
#include <gst/app/app.h>
#include <unistd.h>

#include "tools/common/output.h"

#define DEFAULT_CAMERA "/dev/video0"
/* A stream shows nothing until its next key frame. */
#define FIRST_FRAME_US (15 * G_TIME_SPAN_SECOND)
#define NEXT_FRAME_US (5 * G_TIME_SPAN_SECOND)
#define RTSP_LATENCY_MS 300

#define VIDEO_SINK                                                                                 \
  "videoconvert name=first ! videoflip video-direction=auto ! "                                    \
  "videoscale ! videoconvert ! "                                                                   \
  "video/x-raw,format=I420,width=%d,height=%d,pixel-aspect-ratio=1/1,colorimetry=bt709 ! "         \
  "appsink name=video enable-last-sample=false"
#define AUDIO_SINK                                                                                 \
  "audioconvert ! audioresample ! " AUDIO_CAPS " ! appsink name=audio enable-last-sample=false"
/* Left to choose, a webcam takes its largest size, often at 5 frames a second. */
#define SMOOTH "width=[320,%d],framerate=[24/1,60/1]"

gboolean
source_init (Source *source, const char *given, const Format *format, GError **error)
{
  const Address *address = &source->link.address;

  *source = (Source){ .format = format };
  if (!address_init (
          &source->link.address, g_str_equal (given, "camera") ? DEFAULT_CAMERA : given, error))
    return FALSE;

  if (address->url)
    source->kind = SOURCE_URL;
  else if (g_str_has_prefix (address->text, "/dev/video") ||
      g_str_has_prefix (address->text, "/dev/v4l/"))
    source->kind = SOURCE_CAMERA;
  else
    source->kind = g_str_equal (address->text, "test") ? SOURCE_TEST : SOURCE_FILE;

  if (source->kind == SOURCE_URL && !gst_uri_protocol_is_supported (GST_URI_SRC, address->scheme)) {
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
        "no GStreamer plugin here reads %s://", address->scheme);
    return FALSE;
  }
  if (source->kind == SOURCE_FILE && access (address->text, R_OK) != 0) {
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "%s: %s", address->name,
        g_strerror (errno));
    return FALSE;
  }
  return TRUE;
}

static GstFlowReturn
on_video (GstAppSink *sink, gpointer user_data)
{
  Source *source = user_data;
  g_autoptr (GstSample) sample = gst_app_sink_pull_sample (sink);

  if (sample)
    feed_put_video (source->feed, gst_sample_get_buffer (sample));
  g_atomic_int_inc (&source->frames);
  return GST_FLOW_OK;
}

static GstFlowReturn
on_audio (GstAppSink *sink, gpointer user_data)
{
  Source *source = user_data;
  g_autoptr (GstSample) sample = gst_app_sink_pull_sample (sink);

  if (sample)
    feed_put_audio (source->feed, gst_sample_get_buffer (sample));
  return GST_FLOW_OK;
}

static void
listen_to (Source *source, GstElement *bin, const char *name, GstAppSinkCallbacks callbacks)
{
  g_autoptr (GstElement) sink = gst_bin_get_by_name (GST_BIN (bin), name);

  gst_app_sink_set_callbacks (GST_APP_SINK (sink), &callbacks, source, NULL);
}

/* Spares the conversion of frames that the feed would drop. videorate would do, but for aborting
 * on a frame that has no duration. */
static GstPadProbeReturn
limit_rate (GstPad *pad, GstPadProbeInfo *info, gpointer user_data)
{
  Source *source = user_data;
  GstClockTime time = GST_BUFFER_PTS (GST_PAD_PROBE_INFO_BUFFER (info));
  GstClockTimeDiff interval = GST_SECOND / source->format->fps;
  GstClockTimeDiff lateness = GST_CLOCK_DIFF (source->frame_due, time);
  gboolean in_step = ABS (lateness) <= 2 * interval;

  if (!GST_CLOCK_TIME_IS_VALID (time))
    return GST_PAD_PROBE_OK;
  if (in_step && lateness < -interval / 4)
    return GST_PAD_PROBE_DROP;
  source->frame_due = (in_step ? source->frame_due : time) + interval;
  return GST_PAD_PROBE_OK;
}

static void
listen_to_video (Source *source, GstElement *bin)
{
  g_autoptr (GstElement) first = gst_bin_get_by_name (GST_BIN (bin), "first");

  source->frame_due = 0;
  gst_pad_add_probe (first->sinkpads->data, GST_PAD_PROBE_TYPE_BUFFER, limit_rate, source, NULL);
  listen_to (source, bin, "video", (GstAppSinkCallbacks){ .new_sample = on_video });
}

static void
tune_reader (GstElement *playbin, GstElement *reader)
{
  if (g_str_equal (G_OBJECT_TYPE_NAME (reader), "GstRTSPSrc"))
    g_object_set (reader, "latency", RTSP_LATENCY_MS, NULL);
}

static GstElement *
build_player (Source *source, const char *video_description, GError **error)
{
  const Address *address = &source->link.address;
  g_autofree char *uri =
      address->url ? g_strdup (address->text) : gst_filename_to_uri (address->text, NULL);
  g_autoptr (GstElement) player =
      pipeline_new (error, "playbin flags=video+audio+native-video+native-audio");
  g_autoptr (GstElement) video = player ? gst_parse_bin_from_description_full (video_description,
                                              TRUE, NULL, GST_PARSE_FLAG_FATAL_ERRORS, error)
                                        : NULL;
  g_autoptr (GstElement) audio = video ? gst_parse_bin_from_description_full (AUDIO_SINK, TRUE,
                                             NULL, GST_PARSE_FLAG_FATAL_ERRORS, error)
                                       : NULL;

  if (!audio)
    return NULL;
  listen_to_video (source, video);
  listen_to (source, audio, "audio", (GstAppSinkCallbacks){ .new_sample = on_audio });
  g_signal_connect (player, "source-setup", G_CALLBACK (tune_reader), NULL);
  g_object_set (player, "uri", uri, "video-sink", g_steal_pointer (&video), "audio-sink",
      g_steal_pointer (&audio), NULL);
  return g_steal_pointer (&player);
}

static GstElement *
build_live (Source *source, const char *video_description, GError **error)
{
  g_autofree char *caps = format_video_caps (source->format);
  int widest = MAX (source->format->width, 640);
  GstElement *pipeline = source->kind == SOURCE_TEST
      ? pipeline_new (error,
            "videotestsrc is-live=true pattern=smpte75 horizontal-speed=2 ! %s ! %s", caps,
            video_description)
      : pipeline_new (error,
            "v4l2src name=camera ! image/jpeg," SMOOTH ";video/x-raw," SMOOTH
            ";video/x-raw;image/jpeg ! "
            "decodebin ! %s sync=false",
            widest, widest, video_description);

  if (pipeline && source->kind == SOURCE_CAMERA)
    pipeline_set (pipeline, "camera", "device", source->link.address.text);
  if (pipeline)
    listen_to_video (source, pipeline);
  return pipeline;
}

static GstElement *
build (Link *link, GError **error)
{
  Source *source = (Source *) link;
  const Format *format = source->format;
  g_autofree char *video = g_strdup_printf (VIDEO_SINK, format->width, format->height);

  source->frames_seen = g_atomic_int_get (&source->frames);
  source->last_progress = g_get_monotonic_time () + FIRST_FRAME_US - NEXT_FRAME_US;
  return (source->kind == SOURCE_FILE || source->kind == SOURCE_URL ? build_player : build_live) (
      source, video, error);
}

static void
note_progress (Source *source)
{
  int frames = g_atomic_int_get (&source->frames);

  if (frames == source->frames_seen)
    return;
  source->frames_seen = frames;
  source->last_progress = g_get_monotonic_time ();
  source->has_played = TRUE;
  link_set_live (&source->link);
}

static gboolean
watch (Link *link, GstElement *pipeline, GError **error)
{
  Source *source = (Source *) link;

  note_progress (source);
  /* A file may hold one slide for minutes. */
  if (g_get_monotonic_time () - source->last_progress < NEXT_FRAME_US ||
      (source->kind == SOURCE_FILE && source->has_played))
    return TRUE;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT, "no video comes");
  return FALSE;
}

static LinkFate
finish (Link *link, GstElement *pipeline, const GError *fault)
{
  Source *source = (Source *) link;

  note_progress (source);
  if (source->kind != SOURCE_FILE || g_cancellable_is_cancelled (link->stop))
    return LINK_RETRY;
  if (source->has_played)
    return fault ? LINK_RETRY : LINK_REPEAT;
  /* A file that has no video will never grow any. */
  if (!fault)
    cli_warn ("%s: there is no video in it", link->address.name);
  return LINK_FAIL;
}

void
source_start (Source *source, Feed *feed)
{
  static const LinkClass klass = { build, watch, finish };

  source->feed = feed;
  link_start (&source->link, &klass);
}
