#include "scene/param-json.h"

#include <math.h>
#include <string.h>

#define OPAQUE 0xff000000u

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
  [PONG_TYPE_LIST] = { "list", "an array of objects" },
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

/* These return what is wrong, or NULL. */

static json_t *
read_row (double *row, const PongParamTable *columns, json_t *object)
{
  const char *name;
  json_t *value;

  if (!json_is_object (object))
    return json_string ("expected an object");
  for (guint i = 0; i < columns->count; i++)
    row[i] = columns->params[i].initial;
  json_object_foreach (object, name, value) {
    int index = pong_params_find (columns, name);

    if (index < 0)
      return json_sprintf ("%s: no such field", name);
    if (!read_number (&columns->params[index], value, &row[index]))
      return describe_wrong_type (&columns->params[index]);
  }
  return NULL;
}

static json_t *
read_list (PongList *list, const PongParam *param, const json_t *array)
{
  if (!json_is_array (array))
    return describe_wrong_type (param);
  if (json_array_size (array) > (size_t) param->max)
    return json_sprintf ("%s: expected at most %d entries", param->name, (int) param->max);
  for (list->count = 0; list->count < json_array_size (array); list->count++) {
    g_autoptr (json_t) fault =
        read_row (list->rows[list->count], param->columns, json_array_get (array, list->count));

    if (fault)
      return json_sprintf ("%s[%u]: %s", param->name, list->count, json_string_value (fault));
  }
  return NULL;
}

json_t *
pong_values_read (PongValues *values, const PongParamTable *table, guint index, const json_t *value)
{
  const PongParam *param = &table->params[index];

  if (param->type == PONG_TYPE_LIST)
    return read_list (&values->list[param->slot], param, value);

  gboolean is_sound = param->type == PONG_TYPE_TEXT
      ? json_is_string (value) && pong_values_set_text (values, param, json_string_value (value))
      : read_number (param, value, &values->number[index]);

  return is_sound ? NULL : describe_wrong_type (param);
}

static void
read_param (PongUpdate *update, const PongParamTable *table, const char *name, const json_t *value,
    json_t *faults)
{
  int index = pong_params_find (table, name);
  json_t *fault = index < 0 ? json_sprintf ("%s: no such parameter", name)
                            : pong_values_read (&update->values, table, index, value);

  if (fault)
    json_array_append_new (faults, fault);
  else if (index >= 0)
    update->given |= PONG_PARAM_BIT (index);
}

void
pong_update_read (PongUpdate *update, const PongParamTable *table, json_t *message, json_t *faults)
{
  json_t *params = json_object_get (message, "params");
  const char *name;
  json_t *value;

  update->given = 0;
  update->timed = pong_message_get_time (message, &update->t);
  if (json_object_get (message, "t") && !update->timed)
    json_array_append_new (faults, json_string ("t: expected " PONG_TIME_EXPECTED));
  if (!json_is_object (params))
    json_array_append_new (faults, json_string ("params: expected an object"));
  json_object_foreach (params, name, value)
    read_param (update, table, name, value, faults);
}

static json_t *
number_to_json (const PongParam *param, double number)
{
  return param->type == PONG_TYPE_BOOLEAN ? json_boolean (number) : pong_json_number (number);
}

json_t *
pong_list_to_json (const PongList *list, const PongParamTable *columns)
{
  json_t *array = json_array ();

  for (guint row = 0; row < list->count; row++) {
    json_t *object = json_object ();

    for (guint i = 0; i < columns->count; i++) {
      json_object_set_new (object, columns->params[i].name,
          number_to_json (&columns->params[i], list->rows[row][i]));
    }
    json_array_append_new (array, object);
  }
  return array;
}

static json_t *
value_to_json (const PongValues *values, const PongParamTable *table, guint index)
{
  const PongParam *param = &table->params[index];

  if (param->type == PONG_TYPE_TEXT)
    return json_string (values->text[param->slot].given);
  if (param->type == PONG_TYPE_LIST)
    return pong_list_to_json (&values->list[param->slot], param->columns);
  return number_to_json (param, values->number[index]);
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

static json_t *
describe_columns (const PongParamTable *columns)
{
  json_t *schema = json_array ();

  for (guint i = 0; i < columns->count; i++) {
    const PongParam *column = &columns->params[i];

    json_array_append_new (
        schema, describe_param (column, number_to_json (column, column->initial)));
  }
  return schema;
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

    const PongParam *param = &table->params[i];
    json_t *entry = describe_param (param, value_to_json (&initial, table, i));

    if (param->columns) {
      json_object_set_new (entry, "entries", pong_json_number (param->max));
      json_object_set_new (entry, "fields", describe_columns (param->columns));
    }
    json_array_append_new (schema, entry);
  }
  return schema;
}
