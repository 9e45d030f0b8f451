#include "scene/param-json.h"

#include <math.h>
#include <string.h>

#define OPAQUE 0xff000000u
/* Beyond this many seconds a double no longer tells milliseconds apart. */
#define MAX_CLOCK 1e12

static const struct {
  const char *name;
  const char *expected;
} types[] = {
  [PONG_TYPE_NUMBER] = { "number", "a number" },
  [PONG_TYPE_INTEGER] = { "integer", "a number" },
  [PONG_TYPE_BOOLEAN] = { "boolean", "true, false, 0 or 1" },
  [PONG_TYPE_ENUM] = { "enum", "a number or one of" },
  [PONG_TYPE_COLOR] = { "color", "\"#rrggbb\" or a number" },
  [PONG_TYPE_TEXT] = { "text", PONG_TEXT_EXPECTED },
};

static const char *const group_names[] = {
  [PONG_GROUP_GAME] = "game",
  [PONG_GROUP_STYLE] = "style",
  [PONG_GROUP_AUTO] = "auto",
};

static gboolean
read_color (const char *text, double *number)
{
  guint64 rgb;

  if (strlen (text) != strlen ("#rrggbb") || text[0] != '#' ||
      !g_ascii_string_to_unsigned (text + 1, 16, 0, 0xffffff, &rgb, NULL))
    return FALSE;
  *number = OPAQUE | rgb;
  return TRUE;
}

static gboolean
read_choice (const PongParamEnum *choices, const char *text, double *number)
{
  for (const GEnumValue *choice = choices->values; choice->value_nick; choice++) {
    if (g_str_equal (choice->value_nick, text)) {
      *number = choice->value;
      return TRUE;
    }
  }
  return FALSE;
}

static gboolean
read_number (const PongParam *param, const json_t *value, double *number)
{
  if (json_is_number (value)) {
    double clamped = CLAMP (json_number_value (value), param->min, param->max);

    *number = param->type == PONG_TYPE_NUMBER ? clamped : round (clamped);
    return TRUE;
  }
  if (param->type == PONG_TYPE_BOOLEAN && json_is_boolean (value)) {
    *number = json_is_true (value);
    return TRUE;
  }
  if (param->type == PONG_TYPE_COLOR && json_is_string (value))
    return read_color (json_string_value (value), number);
  if (param->type == PONG_TYPE_ENUM && json_is_string (value))
    return read_choice (param->choices, json_string_value (value), number);
  return FALSE;
}

static json_t *
describe_wrong_type (const PongParam *param)
{
  g_autoptr (GString) text = g_string_new (param->name);

  g_string_append_printf (text, ": expected %s", types[param->type].expected);
  for (guint i = 0; param->choices && param->choices->values[i].value_nick; i++)
    g_string_append_printf (text, "%s \"%s\"", i ? "," : "", param->choices->values[i].value_nick);
  return json_string (text->str);
}

static void
read_param (PongUpdate *update, const PongParamTable *table, const char *name, const json_t *value,
    json_t *faults)
{
  for (guint i = 0; i < table->count; i++) {
    const PongParam *param = &table->params[i];

    if (!g_str_equal (param->name, name))
      continue;
    if (param->type == PONG_TYPE_TEXT ? json_is_string (value) &&
                pong_values_set_text (&update->values, param, json_string_value (value))
                                      : read_number (param, value, &update->values.number[i]))
      update->given |= PONG_PARAM_BIT (i);
    else
      json_array_append_new (faults, describe_wrong_type (param));
    return;
  }
  json_array_append_new (faults, json_sprintf ("%s: no such parameter", name));
}

void
pong_update_read (PongUpdate *update, const PongParamTable *table, json_t *message, json_t *faults)
{
  json_t *params = json_object_get (message, "params");
  json_t *t = json_object_get (message, "t");
  const char *name;
  json_t *value;

  update->given = 0;
  update->t = json_number_value (t);
  update->timed = json_is_number (t) && fabs (update->t) <= MAX_CLOCK;
  if (t && !update->timed)
    json_array_append_new (faults, json_string ("t: expected a number of seconds, up to 1e12"));
  if (!json_is_object (params))
    json_array_append_new (faults, json_string ("params: expected an object"));
  json_object_foreach (params, name, value)
    read_param (update, table, name, value, faults);
}

static json_t *
value_to_json (const PongValues *values, const PongParamTable *table, guint index)
{
  const PongParam *param = &table->params[index];

  if (param->type == PONG_TYPE_TEXT)
    return json_string (values->text[param->slot].given);
  if (param->type == PONG_TYPE_BOOLEAN)
    return json_boolean (values->number[index]);
  return pong_json_number (values->number[index]);
}

json_t *
pong_values_to_json (const PongValues *values, const PongParamTable *table, PongParamSet which)
{
  json_t *object = json_object ();

  for (guint i = 0; i < table->count; i++) {
    if (which & PONG_PARAM_BIT (i))
      json_object_set_new (object, table->params[i].name, value_to_json (values, table, i));
  }
  return object;
}

static json_t *
choices_to_json (const PongParamEnum *choices)
{
  json_t *names = json_array ();

  for (const GEnumValue *choice = choices->values; choice->value_nick; choice++)
    json_array_append_new (names, json_string (choice->value_nick));
  return names;
}

static json_t *
describe_param (const PongParam *param, json_t *initial)
{
  json_t *entry = json_pack ("{s:s, s:s, s:s, s:o, s:s}", "name", param->name, "group",
      group_names[param->group], "type", types[param->type].name, "default", initial, "blurb",
      param->blurb);
  gboolean is_quantity = param->type == PONG_TYPE_NUMBER || param->type == PONG_TYPE_INTEGER;

  if (is_quantity && param->max < G_MAXDOUBLE) {
    json_object_set_new (entry, "min", pong_json_number (param->min));
    json_object_set_new (entry, "max", pong_json_number (param->max));
  }
  if (param->type == PONG_TYPE_TEXT && param->max > 0)
    json_object_set_new (entry, "letters", pong_json_number (param->max));
  if (param->choices)
    json_object_set_new (entry, "choices", choices_to_json (param->choices));
  return entry;
}

json_t *
pong_params_to_schema (const PongParamTable *table, PongParamSet which)
{
  json_t *schema = json_array ();
  PongValues initial;

  pong_values_init (&initial, table);
  for (guint i = 0; i < table->count; i++) {
    if (!(which & PONG_PARAM_BIT (i)))
      continue;
    json_array_append_new (
        schema, describe_param (&table->params[i], value_to_json (&initial, table, i)));
  }
  return schema;
}
