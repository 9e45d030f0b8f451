#include "tools/pongcast/target.h"

#include <gst/app/app.h>
#include <gst/video/video.h>

#define DRAIN_TIMEOUT (5 * GST_SECOND)
/* A sink takes its headers before it has anywhere to send them. */
#define BUFFERS_TO_BE_LIVE 8

static const struct {
  const char *scheme;
  const TargetKind *kind;
} schemes[] = {
  { "rtmp", &rtmp_target },
  { "rtmps", &rtmp_target },
  { "srt", &srt_target },
  { "whip+http", &whip_target },
  { "whip+https", &whip_target },
};

static const TargetKind *
find_kind (const Address *address, GError **error)
{
  if (!address->scheme)
    return g_str_equal (address->text, "window") ? &window_target : &file_target;
  for (guint i = 0; i < G_N_ELEMENTS (schemes); i++) {
    if (g_str_equal (address->scheme, schemes[i].scheme))
      return schemes[i].kind;
  }
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
      "%s:// is not rtmp(s)://, whip+http(s):// or srt://", address->scheme);
  return NULL;
}

Target *
target_new (const char *given, const Format *format, gboolean overwrite, GError **error)
{
  Target *target = g_new0 (Target, 1);

  target->format = format;
  target->overwrite = overwrite;
  g_mutex_init (&target->lock);
  if (!address_init (&target->link.address, given, error) ||
      !(target->kind = find_kind (&target->link.address, error)) ||
      (target->kind->check && !target->kind->check (target, error)))
    g_clear_pointer (&target, target_free);
  return target;
}

void
target_free (Target *target)
{
  link_clear (&target->link);
  g_mutex_clear (&target->lock);
  g_free (target);
}

gboolean
target_open (Target *target, GError **error)
{
  return !target->kind->open || target->kind->open (target, error);
}

void
target_deliver (Target *target, Media media, GstBuffer *buffer, GstClockTime time)
{
  gboolean is_video = media == target->kind->video;

  g_mutex_lock (&target->lock);

  GstElement *source = is_video ? target->video : media == MEDIA_SOUND ? target->sound : NULL;

  if (source && is_video && target->origin == GST_CLOCK_TIME_NONE &&
      !GST_BUFFER_FLAG_IS_SET (buffer, GST_BUFFER_FLAG_DELTA_UNIT))
    target->origin = time;
  if (source && time >= target->origin) {
    buffer = gst_buffer_copy (buffer);
    GST_BUFFER_PTS (buffer) = GST_BUFFER_DTS (buffer) = time - target->origin;
    gst_app_src_push_buffer (GST_APP_SRC (source), buffer);
  }
  g_mutex_unlock (&target->lock);
}

void
target_ask_for_key_frame (Target *target)
{
  program_send_upstream (target->program, MEDIA_H264,
      gst_video_event_new_upstream_force_key_unit (GST_CLOCK_TIME_NONE, TRUE, 0));
}

static GstPadProbeReturn
pass_upstream (GstPad *pad, GstPadProbeInfo *info, gpointer user_data)
{
  Target *target = user_data;
  GstEvent *event = GST_PAD_PROBE_INFO_EVENT (info);

  if (GST_EVENT_TYPE (event) == GST_EVENT_NAVIGATION)
    program_send_upstream (target->program, MEDIA_PICTURE, gst_event_ref (event));
  else if (gst_video_event_is_force_key_unit (event))
    target_ask_for_key_frame (target);
  return GST_PAD_PROBE_OK;
}

static GstPadProbeReturn
count_buffer (GstPad *pad, GstPadProbeInfo *info, gpointer user_data)
{
  Target *target = user_data;

  if (g_atomic_int_get (&target->buffers_taken) < BUFFERS_TO_BE_LIVE)
    g_atomic_int_inc (&target->buffers_taken);
  return GST_PAD_PROBE_OK;
}

GstElement *
target_pipeline_new (Target *target, const char *video, const char *sound, GError **error)
{
  const Format *format = target->format;
  g_autofree char *caps = target->kind->video == MEDIA_PICTURE
      ? format_video_caps (format)
      : g_strdup_printf (
            "video/x-h264,stream-format=byte-stream,alignment=au,width=%d,height=%d,framerate=%d/1",
            format->width, format->height, format->fps);

  return pipeline_new (error, "appsrc name=video format=time max-bytes=0 caps=\"%s\" %s %s%s", caps,
      video, sound ? "appsrc name=sound format=time max-bytes=0 caps=\"" AUDIO_CAPS "\" " : "",
      sound ? sound : "");
}

/* With NULL, delivery stops. */
static void
attach (Target *target, GstElement *pipeline)
{
  g_mutex_lock (&target->lock);
  gst_clear_object (&target->video);
  gst_clear_object (&target->sound);
  target->video = pipeline ? gst_bin_get_by_name (GST_BIN (pipeline), "video") : NULL;
  target->sound = pipeline ? gst_bin_get_by_name (GST_BIN (pipeline), "sound") : NULL;
  target->origin = GST_CLOCK_TIME_NONE;
  g_mutex_unlock (&target->lock);
}

static GstElement *
build (Link *link, GError **error)
{
  Target *target = (Target *) link;
  GstElement *pipeline = target->kind->build (target, error);
  g_autoptr (GstElement) sink = pipeline ? gst_bin_get_by_name (GST_BIN (pipeline), "sink") : NULL;

  g_atomic_int_set (&target->buffers_taken, 0);
  if (sink) {
    gst_pad_add_probe (sink->sinkpads->data,
        GST_PAD_PROBE_TYPE_BUFFER | GST_PAD_PROBE_TYPE_BUFFER_LIST, count_buffer, target, NULL);
  }
  return pipeline;
}

/* Only a running source keeps what it is given. */
static void
begin_delivery (Target *target, GstElement *pipeline)
{
  attach (target, pipeline);
  gst_pad_add_probe (GST_BASE_SRC_PAD (target->video), GST_PAD_PROBE_TYPE_EVENT_UPSTREAM,
      pass_upstream, target, NULL);
  if (target->kind->video == MEDIA_H264)
    target_ask_for_key_frame (target);
}

static gboolean
watch (Link *link, GstElement *pipeline, GError **error)
{
  Target *target = (Target *) link;

  if (!target->video)
    begin_delivery (target, pipeline);
  if (gst_app_src_get_current_level_time (GST_APP_SRC (target->video)) > target->kind->patience) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT,
        link_get_state (link) == LINK_LIVE ? "it is stuck, or too slow for this bitrate"
                                           : "no answer");
    return FALSE;
  }
  if (target->kind->watch)
    return target->kind->watch (target, pipeline, error);
  if (g_atomic_int_get (&target->buffers_taken) == BUFFERS_TO_BE_LIVE)
    link_set_live (link);
  return TRUE;
}

gboolean
target_drain (Target *target, GstElement *pipeline, GError **error)
{
  attach (target, NULL);
  for (const char *const *name = (const char *[]){ "video", "sound", NULL }; *name; name++) {
    g_autoptr (GstElement) source = gst_bin_get_by_name (GST_BIN (pipeline), *name);

    gst_app_src_end_of_stream (GST_APP_SRC (source));
  }
  return pipeline_await_end (pipeline, DRAIN_TIMEOUT, error);
}

static LinkFate
finish (Link *link, GstElement *pipeline, const GError *fault)
{
  Target *target = (Target *) link;

  attach (target, NULL);
  return target->kind->finish ? target->kind->finish (target, pipeline, fault) : LINK_RETRY;
}

void
target_start (Target *target, Program *program)
{
  static const LinkClass klass = { build, watch, finish };

  target->program = program;
  link_start (&target->link, &klass);
}
