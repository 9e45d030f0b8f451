#include "tests/birds/watch.h"

#include <math.h>

#include "tests/support/support.h"

Rig *
watcher_new (const char *properties)
{
  g_autofree char *middle = g_strconcat ("birddetect name=overlay ", properties, NULL);
  Rig *rig = rig_new_custom (middle);

  rig_play (rig);
  return rig;
}

Picture *
picture_from_luma (const guint8 *luma, const char *format, int width, int height)
{
  g_autofree char *fields =
      g_strdup_printf ("format=%s,width=%d,height=%d,framerate=30/1", format, width, height);
  Picture *picture = picture_new (fields, (Color){ { 128, 128, 128, 255 } });

  picture_draw_grey (picture, luma);
  return picture;
}

GArray *
read_birds (const GstStructure *found)
{
  const GValue *regions = gst_structure_get_value (found, "regions");
  GArray *birds = g_array_new (FALSE, FALSE, sizeof (PongRegion));

  for (guint i = 0; i < gst_value_array_get_size (regions); i++) {
    const GstStructure *fields = gst_value_get_structure (gst_value_array_get_value (regions, i));
    PongRegion bird = { 0 };

    ck_assert_str_eq (gst_structure_get_string (fields, "label"), "bird");
    ck_assert (gst_structure_get (fields, "id", G_TYPE_INT, &bird.id, "x", G_TYPE_DOUBLE, &bird.x,
        "y", G_TYPE_DOUBLE, &bird.y, "w", G_TYPE_DOUBLE, &bird.w, "h", G_TYPE_DOUBLE, &bird.h,
        "confidence", G_TYPE_DOUBLE, &bird.confidence, NULL));
    g_array_append_val (birds, bird);
  }
  return birds;
}

GArray *
watch (Rig *rig, const Picture *video, double seconds)
{
  picture_free (rig_paint (rig, video, seconds));

  g_autoptr (GstStructure) message = rig_await_message (rig, PONG_REGIONS_NAME);

  return read_birds (message);
}

const PongRegion *
find_bird (const GArray *birds, double x, double y, double slack)
{
  for (guint i = 0; i < birds->len; i++) {
    const PongRegion *bird = &g_array_index (birds, PongRegion, i);

    if (hypot (bird->x - x, bird->y - y) <= slack)
      return bird;
  }
  return NULL;
}
