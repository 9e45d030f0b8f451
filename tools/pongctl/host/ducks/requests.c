#include "tools/pongctl/host/ducks/requests.h"

#include "tools/pongctl/host/ducks/gallery.h"

#define POINT_EXPECTED "x and y: expected two numbers"

static gboolean
read_point (const json_t *message, PongPoint *point)
{
  const json_t *x = json_object_get (message, "x"), *y = json_object_get (message, "y");

  *point = (PongPoint){ json_number_value (x), json_number_value (y) };
  return json_is_number (x) && json_is_number (y);
}

static const char *
aim (gpointer state, Request *request)
{
  Gallery *gallery = state;
  PongPoint point;

  if (!read_point (request->message, &point))
    return POINT_EXPECTED;
  if (request->member)
    roster_steer (&gallery->roster, request->member, point.x, point.y);
  return NULL;
}

static const char *
fire (gpointer state, Request *request)
{
  static const char *const results[] = {
    [PONG_SHOT_HIT] = "hit",
    [PONG_SHOT_MISS] = "miss",
    [PONG_SHOT_EMPTY] = "empty",
    [PONG_SHOT_CLOSED] = "closed",
  };
  Gallery *gallery = state;
  const json_t *seen = json_object_get (request->message, "seen");
  gboolean has_point =
      json_object_get (request->message, "x") || json_object_get (request->message, "y");
  PongPoint point;

  if (has_point && !read_point (request->message, &point))
    return POINT_EXPECTED;
  if (seen && !json_is_number (seen))
    return "seen: expected a number";

  PongShot shot = gallery_fire (gallery, request->member,
      seen ? json_number_value (seen)
           : pong_hunt_time (&gallery->hunt) - gallery->settings.stream_delay,
      has_point ? &point : NULL);

  request->answer = json_pack ("{s:s, s:s}", "type", "shot", "result", results[shot]);
  return NULL;
}

static const char *
beat (gpointer gallery, Request *request)
{
  const json_t *on = json_object_get (request->message, "on");

  if (!json_is_boolean (on))
    return SWITCH_EXPECTED;
  gallery_set_beat (gallery, request->member, json_is_true (on));
  return NULL;
}

static const char *
face (gpointer gallery, Request *request)
{
  return gallery_set_face (gallery, request->member, json_object_get (request->message, "rgb"));
}

/* All or nothing. */
static const char *
change_settings (gpointer state, Request *request)
{
  Gallery *gallery = state;
  Settings settings = gallery->settings;
  json_t *changes = json_object_get (request->message, "settings"), *value;
  const char *name;

  if (!json_is_object (changes))
    return "settings: expected an object";
  json_object_foreach (changes, name, value) {
    const char *fault = settings_set (&settings, name, value);

    if (fault)
      return request->scratch = g_strdup_printf ("%s: %s", name, fault);
  }
  gallery_set_settings (gallery, &settings);
  return NULL;
}

const Handler gallery_moves[] = { { "aim", aim }, { "fire", fire }, { "beat", beat },
  { "face", face }, { NULL } };
const Handler gallery_orders[] = { { "settings", change_settings }, { NULL } };
