#include "tools/pongctl/host/view.h"

#include <math.h>

#include "scene/param-json.h"
#include "scene/uniforms.h"

/* A twentieth of a pixel at 4K, in a third of the bytes. */
#define PRECISION 1e5

typedef struct {
  json_t *still, *moving;
} Uniforms;

json_t *
view_round (double number)
{
  return pong_json_number (round (number * PRECISION) / PRECISION);
}

static json_t *
floats_to_json (const float *floats, guint count)
{
  json_t *array = json_array ();

  for (guint i = 0; i < count; i++)
    json_array_append_new (array, view_round (floats[i]));
  return array;
}

static void
add_uniform (const char *name, const float *floats, guint count, gpointer user_data)
{
  const Uniforms *uniforms = user_data;
  gboolean moves = g_str_has_prefix (name, "manual_") ||
      (g_str_has_prefix (name, "u_") && !g_str_equal (name, "u_aspect"));

  json_object_set_new (moves ? uniforms->moving : uniforms->still, name,
      count == 1 ? view_round (floats[0]) : floats_to_json (floats, count));
}

/* State that was never pushed is drawn as set, with its times in stream time. */
static void
lay_out (const Hosted *hosted, const PongValues *style, PongScene *scene)
{
  const PongGame *game = hosted->game->scene;
  g_autoptr (json_t) message = hosted->game->get_whole_update (hosted->state);
  g_autoptr (json_t) no_faults = json_array ();
  g_autofree gpointer no_motion = g_malloc0 (game->motion_size);
  double aspect = hosted->game->get_aspect (hosted->state);
  PongUpdate update;

  pong_update_read (&update, &game->table, message, no_faults);
  *scene = (PongScene){ .aspect = aspect, .values = *style };
  pong_values_copy (&scene->values, &update.values, &game->table, update.given);
  game->lay_out (no_motion, &(PongFrame){ aspect, aspect, update.t, update.t }, scene);
}

void
view_describe_scene (
    const Hosted *hosted, const PongValues *style, unsigned events, json_t **look, json_t **frame)
{
  Uniforms uniforms = { json_object (), json_object () };
  PongScene scene;
  float backdrop[3];

  lay_out (hosted, style, &scene);
  pong_scene_for_each_uniform (&scene, &hosted->game->scene->table, add_uniform, &uniforms);
  pong_color_unpack (scene.backdrop_color, backdrop);
  *look = json_pack ("{s:s, s:i, s:o, s:o, s:o}", "type", "look", "pieces", scene.n_pieces,
      "backdrop", floats_to_json (backdrop, 3), "video_opacity", view_round (scene.video_opacity),
      "uniforms", uniforms.still);
  *frame = json_pack ("{s:s, s:o}", "type", "frame", "uniforms", uniforms.moving);
  hosted->game->describe_frame (hosted->state, events, *frame);
}

json_t *
view_describe_welcome (const Hosted *hosted, gboolean is_operator, const char *watch_url)
{
  json_t *welcome = json_pack ("{s:s, s:s, s:s, s:s?}", "type", "welcome", "role",
      is_operator ? "operator" : "player", "game", hosted->game->scene->name, "watch_url",
      watch_url);

  hosted->game->describe_welcome (hosted->state, is_operator, welcome);
  return welcome;
}

json_t *
view_describe_room (const Hosted *hosted)
{
  json_t *room = json_pack ("{s:s, s:b, s:b}", "type", "room", "locked", hosted->roster->locked,
      "typed_names", hosted->roster->typed_names);

  hosted->game->describe_room (hosted->state, room);
  return room;
}

static const char *
name_status (MemberStatus status)
{
  static const char *const names[] = {
    [MEMBER_QUEUED] = "queued",
    [MEMBER_PLAYING] = "playing",
    [MEMBER_IN_TEAM] = "team",
  };

  return names[status];
}

static json_t *
describe_seat (const Member *member)
{
  return member && member->status != MEMBER_QUEUED ? json_integer (member->seat) : json_null ();
}

json_t *
view_describe_you (const Hosted *hosted, const Member *member, guint place, const char *reason)
{
  json_t *you = json_pack ("{s:s, s:s, s:s?, s:s?, s:o, s:i, s:s?}", "type", "you", "status",
      member ? name_status (member->status) : "watching", "name", member ? member->name : NULL,
      "key", member ? member->key : NULL, hosted->game->seat_name, describe_seat (member), "place",
      place, "reason", reason);

  hosted->game->describe_you (hosted->state, member, you);
  return you;
}

json_t *
view_describe_member (const Hosted *hosted, const Member *member)
{
  return json_pack ("{s:i, s:s, s:s, s:o, s:b}", "id", member->id, "name", member->name, "status",
      name_status (member->status), hosted->game->seat_name, describe_seat (member), "away",
      roster_is_away (hosted->roster, member));
}
