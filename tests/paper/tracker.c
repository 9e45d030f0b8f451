#include "tests/paper/tracker.h"

#include <gst/app/app.h>
#include <math.h>
#include <string.h>

#include "tests/support/support.h"

Picture *
picture_from_grey (const Grey *grey, const char *format)
{
  g_autofree char *fields =
      g_strdup_printf ("format=%s,width=%d,height=%d", format, grey->width, grey->height);
  Picture *picture = picture_new (fields, (Color){ { 128, 128, 128, 255 } });

  picture_draw_grey (picture, grey->pixels);
  return picture;
}

static Grey *
grey_from_picture (const Picture *picture)
{
  Grey *grey = grey_new (picture->frame.info.width, picture->frame.info.height);

  for (int y = 0; y < grey->height; y++)
    memcpy (&grey->pixels[(gsize) y * grey->width], picture_at (picture, 0, 0, y), grey->width);
  return grey;
}

Grey *
read_jpeg (const char *path, const char *decoder)
{
  g_autofree char *description =
      g_strdup_printf ("filesrc name=file ! %s ! appsink name=sink", decoder);

  gst_init (NULL, NULL);

  g_autoptr (GstElement) pipeline = gst_parse_launch (description, NULL);
  g_autoptr (GstElement) sink = gst_bin_get_by_name (GST_BIN (pipeline), "sink");

  gst_child_proxy_set (GST_CHILD_PROXY (pipeline), "file::location", path, NULL);
  gst_element_set_state (pipeline, GST_STATE_PLAYING);

  g_autoptr (GstSample) sample = gst_app_sink_pull_sample (GST_APP_SINK (sink));

  ck_assert_msg (sample, "could not decode %s", path);

  g_autoptr (Picture) picture = picture_from_sample (sample);

  gst_element_set_state (pipeline, GST_STATE_NULL);
  return grey_from_picture (picture);
}

Rig *
tracker_new (const char *properties)
{
  g_autofree char *middle = g_strconcat ("papertrack name=overlay ", properties, NULL);
  Rig *rig = rig_new_custom (middle);

  rig_play (rig);
  return rig;
}

static Found
read_region (const GstStructure *region)
{
  const GValue *corners = gst_structure_get_value (region, "corners");
  Found found;

  ck_assert (
      gst_structure_get (region, "id", G_TYPE_INT, &found.id, "x", G_TYPE_DOUBLE, &found.centre.x,
          "y", G_TYPE_DOUBLE, &found.centre.y, "angle", G_TYPE_DOUBLE, &found.angle, NULL));
  for (guint i = 0; i < 4; i++) {
    found.corners[i].x = g_value_get_double (gst_value_array_get_value (corners, 2 * i));
    found.corners[i].y = g_value_get_double (gst_value_array_get_value (corners, 2 * i + 1));
  }
  return found;
}

GArray *
read_found (const GstStructure *message)
{
  const GValue *regions = gst_structure_get_value (message, "regions");
  GArray *all = g_array_new (FALSE, FALSE, sizeof (Found));

  for (guint i = 0; i < gst_value_array_get_size (regions); i++) {
    Found found = read_region (gst_value_get_structure (gst_value_array_get_value (regions, i)));

    g_array_append_val (all, found);
  }
  return all;
}

GArray *
track (Rig *rig, const Picture *video, double seconds)
{
  picture_free (rig_paint (rig, video, seconds));

  g_autoptr (GstStructure) message = rig_await_message (rig, "pong-regions");

  return read_found (message);
}

const Found *
find_tag (const GArray *found, int id)
{
  guint i = 0;

  while (i < found->len && g_array_index (found, Found, i).id != id)
    i++;
  ck_assert_msg (i < found->len, "tag %d was not found", id);
  return &g_array_index (found, Found, i);
}

double
pixels_apart (PongPoint a, PongPoint b, const Grey *grey)
{
  return hypot ((a.x - b.x) * grey->width, (a.y - b.y) * grey->height);
}

double
angle_error (const Found *found, const Tabletop *tabletop, const Sheet *sheet)
{
  PongPoint left = tabletop_locate (tabletop, sheet, (PongPoint){ -0.2, 0 });
  PongPoint right = tabletop_locate (tabletop, sheet, (PongPoint){ 0.2, 0 });
  double shown = atan2 ((right.y - left.y) * 9, (right.x - left.x) * 16) * 180 / G_PI;

  return fabs (remainder (found->angle - shown, 360));
}
