/* Usage: driver ELEMENT...
 *
 * Films generated birds live, sends them through the elements, and counts the frames that go in and
 * come out. One element must be named "overlay". Each line on descriptor 3 is a command, and is
 * answered there with a line of JSON that holds the counts:
 *
 *   state NULL|READY|PAUSED|PLAYING
 *   caps CAPS
 *   count
 */
#include <gst/gst.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/common/sky.h"

#define WIDTH 320
#define HEIGHT 180
#define FRAME_RATE 15
#define BIRDS 3
#define COMMAND_DESCRIPTOR 3
/* New caps reach the sink within this many frames of the command. */
#define FRAMES_TO_SETTLE 3

typedef struct {
  GstElement *pipeline, *filter, *overlay;
  Sky *sky;

  GMutex lock; /* guards all below */
  guint frames_in, frames_out;
  guint unsettled; /* frames to come whose gaps are due to a command */
  gint64 last_out, longest_gap;
} Driver;

static GstPadProbeReturn
film (GstPad *pad, GstPadProbeInfo *info, gpointer user_data)
{
  Driver *driver = user_data;
  GstBuffer *frame = gst_buffer_make_writable (GST_PAD_PROBE_INFO_BUFFER (info));
  double seconds = (double) GST_BUFFER_PTS (frame) / GST_SECOND;
  const guint8 *luma = sky_film (driver->sky, 0);

  for (int i = 0; i < BIRDS; i++)
    sky_add_bird (driver->sky, sky_locate_bird (i, seconds), seconds);
  gst_buffer_fill (frame, 0, luma, (gsize) WIDTH * HEIGHT);
  GST_PAD_PROBE_INFO_DATA (info) = frame;

  g_mutex_lock (&driver->lock);
  driver->frames_in++;
  g_mutex_unlock (&driver->lock);
  return GST_PAD_PROBE_OK;
}

static GstPadProbeReturn
receive (GstPad *pad, GstPadProbeInfo *info, gpointer user_data)
{
  Driver *driver = user_data;
  gint64 now = g_get_monotonic_time ();

  g_mutex_lock (&driver->lock);
  driver->frames_out++;
  if (driver->unsettled > 0)
    driver->unsettled--;
  else
    driver->longest_gap = MAX (driver->longest_gap, now - driver->last_out);
  driver->last_out = now;
  g_mutex_unlock (&driver->lock);
  return GST_PAD_PROBE_OK;
}

/* Nothing else reads the bus, so nothing may stay on it. */
static GstBusSyncReply
on_message (GstBus *bus, GstMessage *message, gpointer user_data)
{
  if (GST_MESSAGE_TYPE (message) & (GST_MESSAGE_ERROR | GST_MESSAGE_WARNING) &&
      !GST_MESSAGE_TYPE_IS_EXTENDED (message)) {
    gst_printerrln ("driver: %" GST_PTR_FORMAT, message);
    _Exit (EXIT_FAILURE);
  }
  gst_message_unref (message);
  return GST_BUS_DROP;
}

static void
watch_pad (Driver *driver, const char *element_name, const char *pad_name, GstPadProbeCallback see)
{
  g_autoptr (GstElement) element = gst_bin_get_by_name (GST_BIN (driver->pipeline), element_name);
  g_autoptr (GstPad) pad = gst_element_get_static_pad (element, pad_name);

  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_BUFFER, see, driver, NULL);
}

static gboolean
build (Driver *driver, char **elements, GError **error)
{
  g_autofree char *middle = g_strjoinv (" ", elements);
  g_autofree char *description = g_strdup_printf (
      "videotestsrc name=camera is-live=true pattern=black ! "
      "video/x-raw,format=GRAY8,width=%d,height=%d,framerate=%d/1 ! videoscale ! videoconvert ! "
      "capsfilter name=filter caps-change-mode=delayed ! %s ! fakesink name=sink sync=false",
      WIDTH, HEIGHT, FRAME_RATE, middle);

  driver->pipeline = gst_parse_launch_full (description, NULL, GST_PARSE_FLAG_FATAL_ERRORS, error);
  if (!driver->pipeline)
    return FALSE;

  g_autoptr (GstBus) bus = gst_element_get_bus (driver->pipeline);

  gst_bus_set_sync_handler (bus, on_message, NULL, NULL);
  driver->filter = gst_bin_get_by_name (GST_BIN (driver->pipeline), "filter");
  driver->overlay = gst_bin_get_by_name (GST_BIN (driver->pipeline), "overlay");
  driver->sky = sky_new (WIDTH, HEIGHT);
  watch_pad (driver, "camera", "src", film);
  watch_pad (driver, "sink", "sink", receive);
  return TRUE;
}

static void
unsettle (Driver *driver)
{
  g_mutex_lock (&driver->lock);
  driver->unsettled = FRAMES_TO_SETTLE;
  g_mutex_unlock (&driver->lock);
}

static int
get_port (Driver *driver)
{
  int port;

  g_object_get (driver->overlay, "current-port", &port, NULL);
  return port;
}

static gboolean
change_state (Driver *driver, const char *name)
{
  GstState state = GST_STATE_NULL;
  int port = get_port (driver);

  while (!g_str_equal (name, gst_element_state_get_name (state))) {
    if (state++ == GST_STATE_PLAYING)
      return FALSE;
  }
  unsettle (driver);
  if (gst_element_set_state (driver->pipeline, state) == GST_STATE_CHANGE_FAILURE)
    return FALSE;
  /* So that controllers find it again. */
  if (state == GST_STATE_NULL && port > 0)
    g_object_set (driver->overlay, "port", port, NULL);
  return TRUE;
}

static gboolean
obey (Driver *driver, const char *line)
{
  if (g_str_has_prefix (line, "state "))
    return change_state (driver, line + strlen ("state "));
  if (!g_str_has_prefix (line, "caps "))
    return g_str_equal (line, "count");
  unsettle (driver);
  gst_util_set_object_arg (G_OBJECT (driver->filter), "caps", line + strlen ("caps "));
  return TRUE;
}

static void
answer (Driver *driver)
{
  int port = get_port (driver);

  g_mutex_lock (&driver->lock);
  dprintf (COMMAND_DESCRIPTOR,
      "{\"port\":%d,\"in\":%u,\"out\":%u,\"settled\":%s,\"longestGapMs\":%d}\n", port,
      driver->frames_in, driver->frames_out, driver->unsettled > 0 ? "false" : "true",
      (int) (driver->longest_gap / G_TIME_SPAN_MILLISECOND));
  g_mutex_unlock (&driver->lock);
}

int
main (int argc, char **argv)
{
  static Driver driver;
  g_autoptr (GError) error = NULL;
  FILE *commands = fdopen (COMMAND_DESCRIPTOR, "r");
  char line[256];

  gst_init (&argc, &argv);
  if (!commands || !build (&driver, argv + 1, &error)) {
    g_printerr ("driver: %s\n", error ? error->message : "descriptor 3 is not open");
    return EXIT_FAILURE;
  }
  while (fgets (line, sizeof line, commands)) {
    if (!obey (&driver, g_strchomp (line))) {
      g_printerr ("driver: could not obey '%s'\n", line);
      return EXIT_FAILURE;
    }
    answer (&driver);
  }
  gst_element_set_state (driver.pipeline, GST_STATE_NULL);
  return EXIT_SUCCESS;
}
