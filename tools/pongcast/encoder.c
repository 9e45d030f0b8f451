#include "tools/pongcast/encoder.h"

#include "tools/pongcast/pipeline.h"

/* After an outage, viewers wait this long on top of the retry and the server's own probing. */
#define KEY_FRAME_SECONDS 1
#define TRIAL_TIMEOUT (20 * GST_SECOND)

/* None may use B-frames: WebRTC cannot carry them, and targets take DTS for PTS. */
static const struct {
  const char *name, *settings;
  const char *bitrate, *key_frame_distance;
  int bitrate_unit; /* to a kilobit */
} candidates[] = {
  { "nvh264enc", "rc-mode=cbr bframes=0 zerolatency=true", "bitrate", "gop-size", 1 },
  { "vah264enc", "rate-control=cbr b-frames=0", "bitrate", "key-int-max", 1 },
  { "vah264lpenc", "rate-control=cbr b-frames=0", "bitrate", "key-int-max", 1 },
  { "qsvh264enc", "rate-control=cbr b-frames=0", "bitrate", "gop-size", 1 },
  { "vaapih264enc", "rate-control=cbr max-bframes=0", "bitrate", "keyframe-period", 1 },
  { "x264enc", "tune=zerolatency speed-preset=veryfast", "bitrate", "key-int-max", 1 },
  { "openh264enc", "rate-control=bitrate", "bitrate", "gop-size", 1000 },
};

static char *
describe (guint index, const Format *format, gboolean baseline)
{
  return g_strdup_printf (
      "videoconvert ! %s %s %s=%d %s=%d ! video/x-h264,profile=%s ! h264parse config-interval=-1 ! "
      "video/x-h264,stream-format=byte-stream,alignment=au",
      candidates[index].name, candidates[index].settings, candidates[index].bitrate,
      format->kbps * candidates[index].bitrate_unit, candidates[index].key_frame_distance,
      KEY_FRAME_SECONDS * format->fps,
      baseline ? "constrained-baseline" : "{high,main,constrained-baseline}");
}

/* That a plugin is installed says little about the driver under it. */
static gboolean
works (const char *description, const Format *format, GError **error)
{
  g_autofree char *caps = format_video_caps (format);
  g_autoptr (GstElement) trial = pipeline_new (
      error, "videotestsrc pattern=black num-buffers=3 ! %s ! %s ! fakesink", caps, description);

  if (!trial)
    return FALSE;
  gst_element_set_state (trial, GST_STATE_PLAYING);

  gboolean ended = pipeline_await_end (trial, TRIAL_TIMEOUT, error);

  gst_element_set_state (trial, GST_STATE_NULL);
  return ended;
}

gboolean
encoder_find (
    Encoder *encoder, const Format *format, const char *wanted, gboolean baseline, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);
  g_autoptr (GError) last_fault = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (candidates); i++) {
    g_string_append_printf (names, "%s%s", i ? ", " : "", candidates[i].name);
    if (wanted && !g_str_equal (wanted, candidates[i].name))
      continue;

    g_autofree char *description = describe (i, format, baseline);

    g_clear_error (&last_fault);
    if (works (description, format, &last_fault)) {
      *encoder = (Encoder){ candidates[i].name, g_steal_pointer (&description) };
      return TRUE;
    }
  }
  if (wanted && last_fault)
    g_set_error (error, GST_STREAM_ERROR, GST_STREAM_ERROR_ENCODE, "%s does not work: %s", wanted,
        last_fault->message);
  else if (wanted)
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
        "--encoder: '%s' is not one of %s", wanted, names->str);
  else
    g_set_error (error, GST_STREAM_ERROR, GST_STREAM_ERROR_ENCODE,
        "no H.264 encoder works; install gstreamer1.0-plugins-ugly and -bad");
  return FALSE;
}
