/* Links the plugin in, and prints what a white frame looks like with a game on it. */
#include <gst/gst.h>

GST_PLUGIN_STATIC_DECLARE (pong);

#define PIPELINE                                                                                   \
  "videotestsrc pattern=white num-buffers=1 ! video/x-raw,format=I420,width=320,height=240 "       \
  "! glupload ! pongoverlay mode=manual port=0 qr=pong ! gldownload ! video/x-raw "                \
  "! appsink name=sink"

static const char *
shade_at (GstSample *sample, int x, int y)
{
  guint8 luma = 0;

  gst_buffer_extract (gst_sample_get_buffer (sample), y * 320 + x, &luma, 1);
  return luma > 128 ? "white" : "black";
}

int
main (int argc, char **argv)
{
  g_autoptr (GstSample) sample = NULL;

  gst_init (&argc, &argv);
  g_print ("before: %s\n", gst_element_factory_find ("pongoverlay") ? "found" : "missing");
  GST_PLUGIN_STATIC_REGISTER (pong);

  g_autoptr (GstElement) pipeline = gst_parse_launch (PIPELINE, NULL);
  g_autoptr (GstElement) sink = gst_bin_get_by_name (GST_BIN (pipeline), "sink");

  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  g_signal_emit_by_name (sink, "try-pull-sample", 60 * GST_SECOND, &sample);
  if (sample)
    g_print ("ball: %s, court: %s\n", shade_at (sample, 164, 120), shade_at (sample, 80, 200));
  gst_element_set_state (pipeline, GST_STATE_NULL);
  return !sample;
}
