#include "tools/pongctl/value.h"

#include <math.h>
#include <string.h>

#define OPAQUE 0xff000000u

static const char *
get_string (const json_t *param, const char *key)
{
  const char *string = json_string_value (json_object_get (param, key));

  return string ? string : "";
}

static gboolean
has_type (const json_t *param, const char *type)
{
  return g_str_equal (get_string (param, "type"), type);
}

const char *
value_get_name (const json_t *param)
{
  return get_string (param, "name");
}

json_t *
value_find_param (const json_t *schema, const char *name, GError **error)
{
  g_autofree char *wire_name = g_strdelimit (g_strdup (name), "-", '_');

  for (size_t i = 0; i < json_array_size (schema); i++) {
    if (g_str_equal (value_get_name (json_array_get (schema, i)), wire_name))
      return json_array_get (schema, i);
  }
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
      "%s: no such parameter; 'pongctl get' lists them", name);
  return NULL;
}

/* Each parser returns NULL for a bad value, and describes a good one in @expected. */

static json_t *
parse_number (const json_t *param, const char *text, GString *expected)
{
  json_t *min = json_object_get (param, "min"), *max = json_object_get (param, "max");
  gboolean whole = has_type (param, "integer");
  char *end;
  double number = g_ascii_strtod (text, &end);

  g_string_append (expected, whole ? "a whole number" : "a number");
  if (min)
    g_string_append_printf (
        expected, " from %g to %g", json_number_value (min), json_number_value (max));
  if (!whole && strchr (text, ','))
    g_string_append (expected, ", with a decimal point");

  if (end == text || *end || !isfinite (number) || (whole && number != floor (number)))
    return NULL;
  if (min && (number < json_number_value (min) || number > json_number_value (max)))
    return NULL;
  return pong_json_number (number);
}

static json_t *
parse_boolean (const char *text, GString *expected)
{
  static const char *const words[] = { "false", "true", "off", "on", "no", "yes", "0", "1" };

  g_string_append (expected, "true or false");
  for (guint i = 0; i < G_N_ELEMENTS (words); i++) {
    if (g_ascii_strcasecmp (text, words[i]) == 0)
      return json_boolean (i % 2);
  }
  return NULL;
}

static json_t *
parse_choice (const json_t *choices, const char *text, GString *expected)
{
  guint64 index;

  for (size_t i = 0; i < json_array_size (choices); i++) {
    const char *choice = json_string_value (json_array_get (choices, i));

    if (!choice)
      return NULL;
    if (g_ascii_strcasecmp (text, choice) == 0)
      return json_integer (i);
    g_string_append_printf (expected, "%s%s", i ? " or " : "", choice);
  }
  if (g_ascii_string_to_unsigned (text, 10, 0, json_array_size (choices) - 1, &index, NULL))
    return json_integer (index);
  return NULL;
}

static json_t *
parse_color (const char *text, GString *expected)
{
  guint64 color;

  g_string_append (expected, "a colour, as #rrggbb or 0xAARRGGBB");
  if (text[0] == '#' && strlen (text) == strlen ("#rrggbb") &&
      g_ascii_string_to_unsigned (text + 1, 16, 0, G_MAXUINT32, &color, NULL))
    return json_integer (OPAQUE | color);
  if (g_ascii_strncasecmp (text, "0x", 2) == 0 &&
      g_ascii_string_to_unsigned (text + 2, 16, 0, G_MAXUINT32, &color, NULL))
    return json_integer (color);
  return NULL;
}

static json_t *
parse_text (const char *text)
{
  /* Far more than an overlay keeps, and well within a message. */
  g_autofree char *valid = g_utf8_make_valid (text, MIN (strlen (text), 4096));

  return json_string (valid);
}

/* The overlay judges its entries. */
static json_t *
parse_list (const char *text, GString *expected)
{
  g_autoptr (json_t) list = json_loads (text, 0, NULL);

  g_string_append (expected, "a JSON array, such as [{\"x\":0.5}]");
  return json_is_array (list) ? g_steal_pointer (&list) : NULL;
}

json_t *
value_parse (const json_t *param, const char *text, GError **error)
{
  g_autoptr (GString) expected = g_string_new (NULL);
  g_autofree char *word = g_strstrip (g_strdup (text));
  json_t *value;

  if (has_type (param, "text"))
    value = parse_text (text);
  else if (has_type (param, "list"))
    value = parse_list (word, expected);
  else if (has_type (param, "boolean"))
    value = parse_boolean (word, expected);
  else if (has_type (param, "enum"))
    value = parse_choice (json_object_get (param, "choices"), word, expected);
  else if (has_type (param, "color"))
    value = parse_color (word, expected);
  else
    value = parse_number (param, word, expected);

  if (!value) {
    g_set_error (
        error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "'%s' is not %s", text, expected->str);
  }
  return value;
}

/* Messages are read with every number as a real, which would print 3 as 3.0. */
static char *
format_list (const json_t *list)
{
  g_autoptr (json_t) copy = json_deep_copy (list);

  for (size_t i = 0; i < json_array_size (copy); i++) {
    json_t *entry = json_array_get (copy, i), *field;
    const char *name;

    json_object_foreach (entry, name, field) {
      if (json_is_real (field))
        json_object_set_new (entry, name, pong_json_number (json_real_value (field)));
    }
  }
  return pong_message_encode (copy);
}

char *
value_format (const json_t *param, const json_t *value)
{
  double number = json_number_value (value);
  guint32 whole = CLAMP (number, 0, G_MAXUINT32);
  const char *choice =
      json_string_value (json_array_get (json_object_get (param, "choices"), whole));

  if (json_is_string (value))
    return g_strdup (json_string_value (value));
  if (json_is_boolean (value))
    return g_strdup (json_is_true (value) ? "true" : "false");
  if (json_is_array (value))
    return format_list (value);
  if (choice)
    return g_strdup (choice);
  if (has_type (param, "color"))
    return g_strdup_printf ("#%06x", whole & ~OPAQUE);
  return g_strdup_printf ("%.15g", number);
}

char *
value_format_assignment (const json_t *param, const json_t *value)
{
  g_autofree char *name = g_strdelimit (g_strdup (value_get_name (param)), "_", '-');
  g_autofree char *text = value_format (param, value);

  return g_strconcat (name, "=", text, NULL);
}
