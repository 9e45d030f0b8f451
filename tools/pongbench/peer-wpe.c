/* wpevideosrc repeats its last frame when the page falls behind, and a live compositor does the
 * same. Here the compositor gets new frames only and waits for each, so every frame that is counted
 * was painted, and the peer is not charged for mixing one twice. */
#include "tools/pongbench/peer-wpe.h"

#include <gio/gio.h>
#include <string.h>

typedef struct {
  const GstVideoInfo *info;
  guint8 last_stamp;
  guint64 delivered;
} Page;

static char *
make_location (const GstVideoInfo *info)
{
  g_autoptr (GBytes) script = g_resources_lookup_data ("/gst-pong/bench/peer-wpe.js", 0, NULL);
  g_autofree char *page = g_strdup_printf (
      "<!doctype html><body style='margin:0;overflow:hidden'>"
      "<canvas style='display:block' width=%d height=%d></canvas><script type=module>%s</script>",
      info->width, info->height, (const char *) g_bytes_get_data (script, NULL));
  g_autofree char *encoded = g_base64_encode ((const guchar *) page, strlen (page));

  return g_strconcat ("data:text/html;base64,", encoded, NULL);
}

static GstPadProbeReturn
pass_new_frames (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  Page *page = data;
  GstBuffer *buffer = GST_PAD_PROBE_INFO_BUFFER (probe);
  guint8 corner[4] = { 0 };

  /* The page stamps the first pixel's blue. It is grey or clear until the page has loaded. */
  gst_buffer_extract (buffer, 0, corner, sizeof corner);
  if (corner[0] == corner[1] || corner[0] == page->last_stamp)
    return GST_PAD_PROBE_DROP;
  page->last_stamp = corner[0];

  buffer = gst_buffer_make_writable (buffer);
  GST_BUFFER_DURATION (buffer) =
      gst_util_uint64_scale (GST_SECOND, page->info->fps_d, page->info->fps_n);
  GST_BUFFER_PTS (buffer) = page->delivered++ * GST_BUFFER_DURATION (buffer);
  GST_PAD_PROBE_INFO_DATA (probe) = buffer;
  return GST_PAD_PROBE_OK;
}

static GstPadProbeReturn
deny_being_live (GstPad *pad, GstPadProbeInfo *probe, gpointer unused)
{
  GstQuery *query = GST_PAD_PROBE_INFO_QUERY (probe);

  if (GST_QUERY_TYPE (query) != GST_QUERY_LATENCY)
    return GST_PAD_PROBE_OK;
  gst_query_set_latency (query, FALSE, 0, GST_CLOCK_TIME_NONE);
  return GST_PAD_PROBE_HANDLED;
}

/* With LIBGL_ALWAYS_SOFTWARE=true, wpevideosrc 1.22 ignores the size that is asked of it. Mesa
 * reads 1 the same way. */
static void
respell_software_switch (void)
{
  if (g_strcmp0 (g_getenv ("LIBGL_ALWAYS_SOFTWARE"), "true") == 0)
    g_setenv ("LIBGL_ALWAYS_SOFTWARE", "1", TRUE);
}

void
bench_peer_wpe_prepare (GstElement *browser, const GstVideoInfo *info)
{
  g_autoptr (GstPad) pad = gst_element_get_static_pad (browser, "src");
  g_autoptr (GstElement) filter = gst_pad_get_parent_element (GST_PAD_PEER (pad));
  g_autoptr (GstCaps) caps = gst_caps_new_simple ("video/x-raw", "format", G_TYPE_STRING, "BGRA",
      "width", G_TYPE_INT, info->width, "height", G_TYPE_INT, info->height, "framerate",
      GST_TYPE_FRACTION, info->fps_n, info->fps_d, NULL);
  g_autofree char *location = make_location (info);
  Page *page = g_new0 (Page, 1);

  respell_software_switch ();
  page->info = info;
  g_object_set (browser, "location", location, NULL);
  g_object_set (filter, "caps", caps, NULL);
  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_BUFFER, pass_new_frames, page, g_free);
  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_QUERY_UPSTREAM, deny_being_live, NULL, NULL);
}
