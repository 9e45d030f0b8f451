#include "gst/navigation.h"

static const char *const forwarded[] = { "key-press", "key-release", "mouse-move",
  "mouse-button-press", "mouse-button-release", "touch-down", "touch-motion", "touch-up", NULL };

/* The fields are read by name, since GStreamer 1.20 has no calls for touch. */
json_t *
pong_navigation_to_json (GstEvent *event, const PongVideo *video)
{
  const GstStructure *fields = gst_event_get_structure (event);
  const char *name = fields ? gst_structure_get_string (fields, "event") : NULL;
  double x, y;
  int button;
  guint finger;

  if (!name || !g_strv_contains (forwarded, name) || video->width == 0)
    return NULL;

  json_t *input = json_pack ("{s:s}", "event", name);

  /* jansson leaves out a key that is missing or not UTF-8, and a number that is not finite. */
  json_object_set_new (input, "key", json_string (gst_structure_get_string (fields, "key")));
  if (gst_structure_get_double (fields, "pointer_x", &x) &&
      gst_structure_get_double (fields, "pointer_y", &y)) {
    json_object_set_new (input, "x", json_real (x / video->width));
    json_object_set_new (input, "y", json_real (y / video->height));
  }
  if (gst_structure_get_int (fields, "button", &button) && button > 0)
    json_object_set_new (input, "button", json_integer (button));
  if (gst_structure_get_uint (fields, "identifier", &finger))
    json_object_set_new (input, "finger", json_integer (finger));
  return input;
}
