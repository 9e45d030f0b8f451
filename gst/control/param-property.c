#include "gst/control/param-property.h"

#include <gst/gst.h>

#include "scene/param-json.h"

#define FLAGS (G_PARAM_READWRITE | GST_PARAM_CONTROLLABLE | GST_PARAM_MUTABLE_PLAYING)

static GType
enum_type (const PongParamEnum *choices)
{
  GType type = g_type_from_name (choices->type_name);

  if (!type) {
    type = g_enum_register_static (choices->type_name, choices->values);
    gst_type_mark_as_plugin_api (type, 0);
  }
  return type;
}

GParamSpec *
pong_param_new_spec (const PongParam *param)
{
  g_autofree char *name = g_strdelimit (g_strdup (param->name), "_", '-');
  const char *blurb = param->blurb;

  switch (param->type) {
    case PONG_TYPE_NUMBER:
      return g_param_spec_double (name, name, blurb, param->min, param->max, param->initial, FLAGS);
    case PONG_TYPE_INTEGER:
      return g_param_spec_int (name, name, blurb, param->min, param->max, param->initial, FLAGS);
    case PONG_TYPE_BOOLEAN:
      return g_param_spec_boolean (name, name, blurb, param->initial, FLAGS);
    case PONG_TYPE_ENUM:
      return g_param_spec_enum (
          name, name, blurb, enum_type (param->choices), param->initial, FLAGS);
    case PONG_TYPE_COLOR:
      return g_param_spec_uint (name, name, blurb, param->min, param->max, param->initial, FLAGS);
    case PONG_TYPE_TEXT:
      return g_param_spec_string (name, name, blurb, "", FLAGS & ~GST_PARAM_CONTROLLABLE);
    case PONG_TYPE_LIST:
      return g_param_spec_string (name, name, blurb, "[]", FLAGS & ~GST_PARAM_CONTROLLABLE);
  }
  g_return_val_if_reached (NULL);
}

static json_t *
read_list (PongValues *values, const PongParamTable *table, guint index, const char *text)
{
  g_autoptr (json_t) list = text && *text ? json_loads (text, 0, NULL) : json_array ();

  return pong_values_read (values, table, index, list);
}

static char *
write_list (const PongValues *values, const PongParam *param)
{
  g_autoptr (json_t) list = pong_list_to_json (&values->list[param->slot], param->columns);

  return pong_message_encode (list);
}

json_t *
pong_values_from_gvalue (
    PongValues *values, const PongParamTable *table, guint index, const GValue *value)
{
  const PongParam *param = &table->params[index];
  double *number = &values->number[index];

  switch (param->type) {
    case PONG_TYPE_NUMBER:
      *number = g_value_get_double (value);
      break;
    case PONG_TYPE_INTEGER:
      *number = g_value_get_int (value);
      break;
    case PONG_TYPE_BOOLEAN:
      *number = g_value_get_boolean (value);
      break;
    case PONG_TYPE_ENUM:
      *number = g_value_get_enum (value);
      break;
    case PONG_TYPE_COLOR:
      *number = g_value_get_uint (value);
      break;
    case PONG_TYPE_TEXT:
      if (!pong_values_set_text (values, param, g_value_get_string (value)))
        return json_sprintf ("%s: expected " PONG_TEXT_EXPECTED, param->name);
      break;
    case PONG_TYPE_LIST:
      return read_list (values, table, index, g_value_get_string (value));
  }
  return NULL;
}

void
pong_values_to_gvalue (
    const PongValues *values, const PongParamTable *table, guint index, GValue *value)
{
  double number = values->number[index];

  switch (table->params[index].type) {
    case PONG_TYPE_NUMBER:
      g_value_set_double (value, number);
      break;
    case PONG_TYPE_INTEGER:
      g_value_set_int (value, number);
      break;
    case PONG_TYPE_BOOLEAN:
      g_value_set_boolean (value, number);
      break;
    case PONG_TYPE_ENUM:
      g_value_set_enum (value, number);
      break;
    case PONG_TYPE_COLOR:
      g_value_set_uint (value, number);
      break;
    case PONG_TYPE_TEXT:
      g_value_set_string (value, values->text[table->params[index].slot].given);
      break;
    case PONG_TYPE_LIST:
      g_value_take_string (value, write_list (values, &table->params[index]));
      break;
  }
}
