#include "tests/support/rig.h"

#include <gst/app/app.h>
#include <math.h>

#include "tests/support/support.h"

#define PATIENCE (30 * GST_SECOND)

Rig *
rig_new_custom (const char *middle)
{
  g_autofree char *description = g_strdup_printf (
      "appsrc name=source format=time ! %s ! appsink name=sink sync=false caps=video/x-raw",
      middle);
  g_autoptr (GError) error = NULL;
  Rig *rig = g_new0 (Rig, 1);

  gst_init (NULL, NULL);
  rig->pipeline = gst_parse_launch (description, &error);
  ck_assert_msg (!error, "%s", error ? error->message : "");
  rig->source = gst_bin_get_by_name (GST_BIN (rig->pipeline), "source");
  rig->overlay = gst_bin_get_by_name (GST_BIN (rig->pipeline), "overlay");
  rig->sink = gst_bin_get_by_name (GST_BIN (rig->pipeline), "sink");
  return rig;
}

Rig *
rig_new_with (const char *element, const char *properties)
{
  g_autofree char *middle =
      g_strdup_printf ("glupload ! %s name=overlay %s ! gldownload", element, properties);
  Rig *rig = rig_new_custom (middle);

  rig_play (rig);
  return rig;
}

Rig *
rig_new (const char *properties)
{
  return rig_new_with ("pongoverlay", properties);
}

static char *
pop_error (Rig *rig)
{
  g_autoptr (GstMessage) message =
      gst_bus_pop_filtered (GST_ELEMENT_BUS (rig->pipeline), GST_MESSAGE_ERROR);
  g_autoptr (GError) error = NULL;

  if (!message)
    return NULL;
  gst_message_parse_error (message, &error, NULL);
  return g_strdup (error->message);
}

void
rig_play (Rig *rig)
{
  if (gst_element_set_state (rig->pipeline, GST_STATE_PLAYING) == GST_STATE_CHANGE_FAILURE)
    ck_abort_msg ("the pipeline did not start: %s", pop_error (rig));
}

char *
rig_fail_to_start (Rig *rig)
{
  ck_assert_int_eq (
      gst_element_set_state (rig->pipeline, GST_STATE_READY), GST_STATE_CHANGE_FAILURE);
  return pop_error (rig);
}

char *
rig_await_error (Rig *rig)
{
  g_autoptr (GstMessage) message =
      gst_bus_timed_pop_filtered (GST_ELEMENT_BUS (rig->pipeline), PATIENCE, GST_MESSAGE_ERROR);
  g_autoptr (GError) error = NULL;

  ck_assert_msg (message, "no error came");
  gst_element_set_state (rig->pipeline, GST_STATE_NULL);
  gst_message_parse_error (message, &error, NULL);
  return g_strdup (error->message);
}

char *
rig_pop_warnings (Rig *rig)
{
  GString *lines = g_string_new (NULL);
  GstMessage *message;

  while ((message = gst_bus_pop_filtered (GST_ELEMENT_BUS (rig->pipeline), GST_MESSAGE_WARNING))) {
    g_autoptr (GError) warning = NULL;

    gst_message_parse_warning (message, &warning, NULL);
    g_string_append_printf (lines, "%s\n", warning->message);
    gst_message_unref (message);
  }
  return g_string_free (lines, FALSE);
}

void
rig_free (Rig *rig)
{
  g_autofree char *error = pop_error (rig);

  ck_assert_pstr_eq (error, NULL);
  gst_element_set_state (rig->pipeline, GST_STATE_NULL);
  gst_object_unref (rig->source);
  gst_object_unref (rig->overlay);
  gst_object_unref (rig->sink);
  gst_object_unref (rig->pipeline);
  g_free (rig);
}

void
rig_set (Rig *rig, const char *properties)
{
  g_auto (GStrv) words = g_strsplit_set (properties, " =", -1);

  for (GStrv word = words; *word; word += 2)
    gst_util_set_object_arg (G_OBJECT (rig->overlay), word[0], word[1]);
}

guint
rig_get_port (Rig *rig)
{
  int port;

  g_object_get (rig->overlay, "current-port", &port, NULL);
  ck_assert_int_gt (port, 0);
  return port;
}

Picture *
rig_paint (Rig *rig, const Picture *video, double seconds)
{
  g_autoptr (GstCaps) caps = gst_video_info_to_caps (&video->frame.info);
  GstBuffer *buffer = picture_to_buffer (video);

  if (seconds != NO_TIMESTAMP)
    GST_BUFFER_PTS (buffer) = llround (seconds * GST_SECOND);
  gst_app_src_set_caps (GST_APP_SRC (rig->source), caps);
  gst_app_src_push_buffer (GST_APP_SRC (rig->source), buffer);

  g_autoptr (GstSample) sample = gst_app_sink_try_pull_sample (GST_APP_SINK (rig->sink), PATIENCE);

  if (!sample)
    ck_abort_msg ("no frame came out: %s", pop_error (rig));
  return picture_from_sample (sample);
}

Picture *
paint_once (const char *properties, const Picture *video, double seconds)
{
  Rig *rig = rig_new (properties);
  Picture *picture = rig_paint (rig, video, seconds);

  rig_free (rig);
  return picture;
}

GstStructure *
rig_await_message (Rig *rig, const char *name)
{
  for (;;) {
    g_autoptr (GstMessage) message =
        gst_bus_timed_pop_filtered (GST_ELEMENT_BUS (rig->pipeline), PATIENCE, GST_MESSAGE_ELEMENT);

    ck_assert_msg (message, "no %s message came", name);
    if (gst_message_has_name (message, name))
      return gst_structure_copy (gst_message_get_structure (message));
  }
}
