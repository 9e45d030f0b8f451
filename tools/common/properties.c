#include "tools/common/properties.h"

static gboolean
refuse (const char *assignment, const char *reason, GError **error)
{
  g_set_error (error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_SETTINGS, "%s: %s", assignment, reason);
  return FALSE;
}

/* Text is taken as it is, and a colour may be written as pongctl takes it. */
static gboolean
parse_value (GValue *value, const char *text)
{
  gboolean is_color = G_VALUE_HOLDS_UINT (value) &&
      g_regex_match_simple ("^#[0-9a-fA-F]{6}$", text, G_REGEX_RAW, 0);
  g_autofree char *argb = is_color ? g_strconcat ("0xff", text + 1, NULL) : NULL;

  if (!G_VALUE_HOLDS_STRING (value))
    return gst_value_deserialize (value, argb ? argb : text);
  g_value_set_string (value, text);
  return TRUE;
}

static gboolean
set_property (GstElement *element, const char *assignment, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (assignment, "=", 2);
  g_auto (GValue) value = G_VALUE_INIT;
  GParamSpec *spec;

  if (g_strv_length (parts) != 2)
    return refuse (assignment, "expected NAME=VALUE", error);
  spec = g_object_class_find_property (G_OBJECT_GET_CLASS (element), parts[0]);
  if (!spec || !(spec->flags & G_PARAM_WRITABLE))
    return refuse (assignment, "no such property can be set", error);

  g_value_init (&value, spec->value_type);
  if (!parse_value (&value, parts[1]) || g_param_value_validate (spec, &value))
    return refuse (assignment, "wrong type or out of range", error);
  g_object_set_property (G_OBJECT (element), spec->name, &value);
  return TRUE;
}

gboolean
set_properties (GstElement *element, char **assignments, GError **error)
{
  for (; assignments && *assignments; assignments++) {
    if (!set_property (element, *assignments, error))
      return FALSE;
  }
  return TRUE;
}
