#include "tools/pongctl/host/ducks/settings.h"

#include <math.h>

static const char *const modes[] = {
  [PONG_HUNT_FREE] = "free",
  [PONG_HUNT_TIMED] = "timed",
  [PONG_HUNT_FIRST_TO] = "first",
};

typedef struct {
  const char *name;
  glong offset;
  gboolean is_int;
  double min, max;
  const char *fault, *blurb;
} Number;

#define NUMBER(name, field, is_int, min, max, what, blurb)                                         \
  {                                                                                                \
    name, G_STRUCT_OFFSET (Settings, field), is_int, min, max,                                     \
        "expected " what " from " G_STRINGIFY (min) " to " G_STRINGIFY (max), blurb                \
  }
#define WHOLE(name, field, min, max, blurb)                                                        \
  NUMBER (name, field, TRUE, min, max, "a whole number", blurb)
#define SPAN(name, field, min, max, blurb) NUMBER (name, field, FALSE, min, max, "seconds", blurb)

static const Number numbers[] = {
  WHOLE ("seconds", rules.seconds, 10, 600, "Length of a timed round"),
  WHOLE ("first_to", rules.first_to, 1, 99, "The score that wins"),
  WHOLE ("magazine", rules.magazine, 1, PONG_HUNT_MAX_MAGAZINE, "Rounds in a full gun"),
  SPAN ("reload", rules.reload, 1, 30, "Seconds until a round comes back"),
  SPAN ("stream_delay", stream_delay, 0, PONG_MAX_REWIND_SECONDS,
      "Seconds by which the stream is late, for those who have not measured it"),
  SPAN ("max_rewind", rules.max_rewind, 0, PONG_MAX_REWIND_SECONDS,
      "Seconds that a shot may reach back; 0 turns rewinding off"),
};

static json_t *
get_number (const Settings *settings, const Number *number)
{
  return pong_json_number (number->is_int ? G_STRUCT_MEMBER (int, settings, number->offset)
                                          : G_STRUCT_MEMBER (double, settings, number->offset));
}

static const char *
set_number (Settings *settings, const Number *number, const json_t *value)
{
  double given = json_is_number (value) ? json_number_value (value) : NAN;

  if (!(given >= number->min && given <= number->max) || (number->is_int && given != floor (given)))
    return number->fault;
  if (number->is_int)
    G_STRUCT_MEMBER (int, settings, number->offset) = given;
  else
    G_STRUCT_MEMBER (double, settings, number->offset) = given;
  return NULL;
}

static const char *
set_mode (Settings *settings, const json_t *value)
{
  for (PongHuntMode mode = 0; mode < G_N_ELEMENTS (modes); mode++) {
    if (g_strcmp0 (json_string_value (value), modes[mode]) == 0) {
      settings->rules.mode = mode;
      return NULL;
    }
  }
  return "expected free, timed or first";
}

const char *
settings_set (Settings *settings, const char *name, const json_t *value)
{
  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++) {
    if (g_str_equal (name, numbers[i].name))
      return set_number (settings, &numbers[i], value);
  }
  if (g_str_equal (name, "mode"))
    return set_mode (settings, value);
  if (!g_str_equal (name, "cameras"))
    return "no such setting";
  if (!json_is_boolean (value))
    return "expected true or false";
  settings->cameras = json_is_true (value);
  return NULL;
}

json_t *
settings_describe (const Settings *settings)
{
  json_t *all =
      json_pack ("{s:s, s:b}", "mode", modes[settings->rules.mode], "cameras", settings->cameras);

  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    json_object_set_new (all, numbers[i].name, get_number (settings, &numbers[i]));
  return all;
}

static json_t *
add_entry (json_t *schema, const char *name, const char *type, json_t *initial, const char *blurb)
{
  json_t *entry = json_pack ("{s:s, s:s, s:s, s:o, s:s}", "name", name, "group", "settings", "type",
      type, "default", initial, "blurb", blurb);

  json_array_append_new (schema, entry);
  return entry;
}

json_t *
settings_describe_schema (void)
{
  const Settings initial = DEFAULT_SETTINGS;
  json_t *schema = json_array (), *choices = json_array ();

  for (guint i = 0; i < G_N_ELEMENTS (modes); i++)
    json_array_append_new (choices, json_string (modes[i]));
  json_object_set_new (
      add_entry (schema, "mode", "enum", json_integer (initial.rules.mode), "How a round ends"),
      "choices", choices);
  for (const Number *number = numbers; number < numbers + G_N_ELEMENTS (numbers); number++) {
    json_t *entry = add_entry (schema, number->name, number->is_int ? "integer" : "number",
        get_number (&initial, number), number->blurb);

    json_object_set_new (entry, "min", pong_json_number (number->min));
    json_object_set_new (entry, "max", pong_json_number (number->max));
  }
  add_entry (schema, "cameras", "boolean", json_boolean (initial.cameras),
      "Players may put their faces on the stream");
  return schema;
}
