#include "tools/pongcast/pipeline.h"

#include <string.h>

GstElement *
pipeline_new (GError **error, const char *format, ...)
{
  g_autoptr (GError) failure = NULL;
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *description = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  GstElement *pipeline =
      gst_parse_launch_full (description, NULL, GST_PARSE_FLAG_FATAL_ERRORS, &failure);

  if (pipeline)
    return gst_object_ref_sink (pipeline);
  g_set_error (error, failure->domain, failure->code, "%s%s", failure->message,
      failure->code == GST_PARSE_ERROR_NO_SUCH_ELEMENT
          ? "; install GStreamer's good, bad, ugly and libav plugins"
          : "");
  return NULL;
}

void
pipeline_set (GstElement *pipeline, const char *element, const char *property, const char *value)
{
  g_autoptr (GstElement) found = gst_bin_get_by_name (GST_BIN (pipeline), element);

  gst_util_set_object_arg (G_OBJECT (found), property, value);
}

/* A stock message, such as "Could not write to resource.", leaves the cause to the debug text. */
static void
take_error (GstMessage *message, GError **error)
{
  g_autoptr (GError) fault = NULL;
  g_autofree char *debug = NULL;

  gst_message_parse_error (message, &fault, &debug);

  g_autofree char *stock = fault->domain == GST_RESOURCE_ERROR
      ? gst_error_get_message (fault->domain, fault->code)
      : NULL;
  const char *last_line = debug ? strrchr (debug, '\n') : NULL;
  gboolean use_debug = g_strcmp0 (fault->message, stock) == 0 && last_line && last_line[1];

  g_set_error_literal (
      error, fault->domain, fault->code, use_debug ? last_line + 1 : fault->message);
}

/* Takes every message, so that none piles up. */
gboolean
pipeline_await_end (GstElement *pipeline, GstClockTime timeout, GError **error)
{
  g_autoptr (GstMessage) message = gst_bus_timed_pop_filtered (
      GST_ELEMENT_BUS (pipeline), timeout, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);

  if (message && GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR)
    take_error (message, error);
  return message && GST_MESSAGE_TYPE (message) == GST_MESSAGE_EOS;
}

gboolean
pipeline_play (GstElement *pipeline, GError **error)
{
  if (gst_element_set_state (pipeline, GST_STATE_PLAYING) != GST_STATE_CHANGE_FAILURE)
    return TRUE;
  pipeline_await_end (pipeline, 0, error);
  if (!*error)
    g_set_error_literal (error, GST_CORE_ERROR, GST_CORE_ERROR_STATE_CHANGE, "it would not start");
  return FALSE;
}
