#include "gst/detect/regions.h"

#define META_NAME "GstPongRegionsMeta"

static const GstMetaInfo *
get_meta_info (void)
{
  static const char *no_tags[] = { NULL };
  static const GstMetaInfo *info;

  /* A program that reads the meta has its own copy of this code, beside the plugin's. */
  if (g_once_init_enter (&info)) {
    const GstMetaInfo *known = gst_meta_get_info (META_NAME);

    g_once_init_leave (
        &info, known ? known : gst_meta_register_custom (META_NAME, no_tags, NULL, NULL, NULL));
  }
  return info;
}

static void
set_corners (GstStructure *fields, const PongRegion *region)
{
  GValue corners = G_VALUE_INIT, number = G_VALUE_INIT;

  gst_value_array_init (&corners, 8);
  g_value_init (&number, G_TYPE_DOUBLE);
  for (guint i = 0; i < 8; i++) {
    g_value_set_double (&number, region->corners[i / 2][i % 2]);
    gst_value_array_append_value (&corners, &number);
  }
  gst_structure_set (fields, "angle", G_TYPE_DOUBLE, region->angle, NULL);
  gst_structure_take_value (fields, "corners", &corners);
}

GstStructure *
pong_regions_to_structure (const GArray *regions, GstClockTime time)
{
  GstStructure *structure =
      gst_structure_new (PONG_REGIONS_NAME, "time", G_TYPE_UINT64, time, NULL);
  GValue list = G_VALUE_INIT;

  gst_value_array_init (&list, regions->len);
  for (guint i = 0; i < regions->len; i++) {
    const PongRegion *region = &g_array_index (regions, PongRegion, i);
    GstStructure *fields = gst_structure_new ("region", "label", G_TYPE_STRING, region->label, "id",
        G_TYPE_INT, region->id, "x", G_TYPE_DOUBLE, region->x, "y", G_TYPE_DOUBLE, region->y, "w",
        G_TYPE_DOUBLE, region->w, "h", G_TYPE_DOUBLE, region->h, "confidence", G_TYPE_DOUBLE,
        region->confidence, NULL);
    GValue entry = G_VALUE_INIT;

    if (region->has_corners)
      set_corners (fields, region);
    g_value_take_boxed (g_value_init (&entry, GST_TYPE_STRUCTURE), fields);
    gst_value_array_append_and_take_value (&list, &entry);
  }
  gst_structure_take_value (structure, "regions", &list);
  return structure;
}

void
pong_regions_attach (GstBuffer *buffer, const GstStructure *regions)
{
  GstCustomMeta *meta = gst_buffer_add_custom_meta (buffer, g_type_name (get_meta_info ()->type));

  gst_structure_set (
      gst_custom_meta_get_structure (meta), "found", GST_TYPE_STRUCTURE, regions, NULL);
}

const GstStructure *
pong_regions_next (GstBuffer *buffer, gpointer *state)
{
  GstCustomMeta *meta =
      (GstCustomMeta *) gst_buffer_iterate_meta_filtered (buffer, state, get_meta_info ()->api);
  const GValue *found =
      meta ? gst_structure_get_value (gst_custom_meta_get_structure (meta), "found") : NULL;

  return found ? gst_value_get_structure (found) : NULL;
}

static json_t *
corners_to_json (const GValue *corners)
{
  json_t *points = json_array ();

  for (guint i = 0; i + 1 < gst_value_array_get_size (corners); i += 2) {
    json_array_append_new (points,
        json_pack ("[f, f]", g_value_get_double (gst_value_array_get_value (corners, i)),
            g_value_get_double (gst_value_array_get_value (corners, i + 1))));
  }
  return points;
}

static json_t *
region_to_json (const GstStructure *region)
{
  json_t *object = json_object ();

  for (int i = 0; i < gst_structure_n_fields (region); i++) {
    const char *name = gst_structure_nth_field_name (region, i);
    const GValue *value = gst_structure_get_value (region, name);

    json_object_set_new (object, name,
        G_VALUE_HOLDS_STRING (value)       ? json_string (g_value_get_string (value))
            : G_VALUE_HOLDS_INT (value)    ? json_integer (g_value_get_int (value))
            : G_VALUE_HOLDS_DOUBLE (value) ? json_real (g_value_get_double (value))
                                           : corners_to_json (value));
  }
  return object;
}

json_t *
pong_regions_to_json (const GstStructure *regions)
{
  const GValue *list = gst_structure_get_value (regions, "regions");
  GstClockTime time = GST_CLOCK_TIME_NONE;
  json_t *array = json_array ();

  gst_structure_get_uint64 (regions, "time", &time);
  for (guint i = 0; i < gst_value_array_get_size (list); i++)
    json_array_append_new (
        array, region_to_json (gst_value_get_structure (gst_value_array_get_value (list, i))));
  return json_pack ("{s:o?, s:o}", "time",
      GST_CLOCK_TIME_IS_VALID (time) ? json_real ((double) time / GST_SECOND) : NULL, "regions",
      array);
}
