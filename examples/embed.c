/* Embeds pongoverlay, and paints the court in the colour of whoever leads.
 *
 *   cc embed.c -o embed $(pkg-config --cflags --libs gstreamer-1.0)
 *   ./embed [PORT] &
 *   pongctl play
 */
#include <gst/gst.h>
#include <stdlib.h>

#define LEFT_LEADS 0xff102850
#define RIGHT_LEADS 0xff501018
#define LEVEL 0xff000000

static void
on_score (GstElement *overlay, const GstStructure *fields)
{
  int left = 0, right = 0;

  gst_structure_get_int (fields, "score-left", &left);
  gst_structure_get_int (fields, "score-right", &right);

  guint color = left == right ? LEVEL : left > right ? LEFT_LEADS : RIGHT_LEADS;

  g_object_set (overlay, "court-color", color, NULL);
  g_print ("score %d:%d\n", left, right);
}

static void
on_client (const GstStructure *fields)
{
  gboolean connected = FALSE;

  gst_structure_get_boolean (fields, "connected", &connected);
  g_print ("%s %s\n", gst_structure_get_string (fields, "address"), connected ? "came" : "left");
}

static void
print_error (GstMessage *message)
{
  g_autoptr (GError) error = NULL;

  gst_message_parse_error (message, &error, NULL);
  g_printerr ("embed: %s\n", error->message);
}

/* Returns the exit status. Closing the window is an error too, as glimagesink sees it. */
static int
follow_bus (GstBus *bus, GstElement *overlay)
{
  for (;;) {
    g_autoptr (GstMessage) message = gst_bus_timed_pop (bus, GST_CLOCK_TIME_NONE);

    if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_EOS)
      return EXIT_SUCCESS;
    if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR) {
      print_error (message);
      return EXIT_FAILURE;
    }
    if (gst_message_has_name (message, "pong-score"))
      on_score (overlay, gst_message_get_structure (message));
    else if (gst_message_has_name (message, "pong-client"))
      on_client (gst_message_get_structure (message));
  }
}

static int
run (GstElement *pipeline, const char *wanted_port)
{
  g_autoptr (GstElement) overlay = gst_bin_get_by_name (GST_BIN (pipeline), "pong");
  g_autoptr (GstBus) bus = gst_element_get_bus (pipeline);
  int port, status;

  gst_util_set_object_arg (G_OBJECT (overlay), "port", wanted_port);
  /* If this fails, the bus says why. */
  if (gst_element_set_state (pipeline, GST_STATE_PLAYING) != GST_STATE_CHANGE_FAILURE) {
    g_object_get (overlay, "current-port", &port, NULL);
    g_print ("ws://127.0.0.1:%d\n", port);
  }
  status = follow_bus (bus, overlay);
  gst_element_set_state (pipeline, GST_STATE_NULL);
  return status;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  gst_init (&argc, &argv);

  g_autoptr (GstElement) pipeline = gst_parse_launch (
      "videotestsrc is-live=true ! glupload ! pongoverlay name=pong ! glimagesink sync=false",
      &error);

  if (error) {
    g_printerr ("embed: %s\n", error->message);
    return EXIT_FAILURE;
  }
  return run (pipeline, argc > 1 ? argv[1] : "8765");
}
