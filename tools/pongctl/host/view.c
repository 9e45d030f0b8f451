#include "tools/pongctl/host/view.h"

#include <math.h>

#include "scene/param-json.h"
#include "scene/pong/pong.h"
#include "scene/uniforms.h"

/* A twentieth of a pixel at 4K, in a third of the bytes. */
#define PRECISION 1e5

typedef struct {
  json_t *still, *moving;
} Uniforms;

static json_t *
brief (double number)
{
  return pong_json_number (round (number * PRECISION) / PRECISION);
}

static json_t *
floats_to_json (const float *floats, guint count)
{
  json_t *array = json_array ();

  for (guint i = 0; i < count; i++)
    json_array_append_new (array, brief (floats[i]));
  return array;
}

static void
add_uniform (const char *name, const float *floats, guint count, gpointer user_data)
{
  const Uniforms *uniforms = user_data;
  gboolean moves = g_str_has_prefix (name, "manual_") ||
      (g_str_has_prefix (name, "u_") && !g_str_equal (name, "u_aspect"));

  /* The shader has these as u_bounces. */
  if (!g_str_has_prefix (name, "manual_last_bounce")) {
    json_object_set_new (moves ? uniforms->moving : uniforms->still, name,
        count == 1 ? brief (floats[0]) : floats_to_json (floats, count));
  }
}

/* State that was never pushed is drawn as set, with bounces dated in stream time. */
static void
lay_out (const Show *show, const PongValues *style, PongScene *scene)
{
  g_autoptr (json_t) message = show_get_whole_update (show);
  g_autoptr (json_t) no_faults = json_array ();
  g_autofree gpointer no_motion = g_malloc0 (pong_game.motion_size);
  double aspect = show->game.match.court.aspect;
  PongUpdate update;

  pong_update_read (&update, &pong_game.table, message, no_faults);
  *scene = (PongScene){ .aspect = aspect, .values = *style };
  pong_values_copy (&scene->values, &update.values, &pong_game.table, update.given);
  pong_game.lay_out (no_motion, &(PongFrame){ aspect, aspect, update.t, update.t }, scene);
}

static json_t *
describe_events (const PongMatch *match, unsigned events)
{
  json_t *names = json_array ();

  if ((events & PONG_EVENT_PHASE) && match->phase == PONG_PHASE_PLAYING)
    json_array_append_new (names, json_string ("serve"));
  if (events & PONG_EVENT_WALL)
    json_array_append_new (names, json_string ("wall"));
  if (events & PONG_EVENT_HIT)
    json_array_append_new (names, json_string ("hit"));
  if (events & PONG_EVENT_POINT)
    json_array_append_new (names, json_string ("point"));
  return names;
}

void
view_describe_scene (
    const Show *show, const PongValues *style, unsigned events, json_t **look, json_t **frame)
{
  const PongMatch *match = &show->game.match;
  Uniforms uniforms = { json_object (), json_object () };
  double weight = pong_match_pressure (match).weight;
  PongScene scene;
  float backdrop[3];

  lay_out (show, style, &scene);
  pong_scene_for_each_uniform (&scene, &pong_game.table, add_uniform, &uniforms);
  pong_color_unpack (scene.backdrop_color, backdrop);
  *look = json_pack ("{s:s, s:i, s:o, s:o, s:o}", "type", "look", "pieces", scene.n_pieces,
      "backdrop", floats_to_json (backdrop, 3), "video_opacity", brief (scene.video_opacity),
      "uniforms", uniforms.still);
  *frame = json_pack ("{s:s, s:o, s:o, s:o, s:o}", "type", "frame", "events",
      describe_events (match, events), "paddle_speed",
      brief (show->paused ? 0 : PONG_MAX_PADDLE_SPEED * (1 - weight)), "paddle_sink",
      brief (show->paused ? 0 : PONG_SINKING_SPEED * weight), "uniforms", uniforms.moving);
}

static json_t *
describe_side (const Room *room, PongSide index)
{
  const Side *side = &room->sides[index];
  const char *kind = side->team_size > 0 ? "team" : "computer";

  if (side->member)
    kind = room_is_away (room, side->member) ? "away" : "person";
  return json_pack ("{s:s, s:s, s:i, s:i}", "name", side->name, "kind", kind, "score",
      room->show.game.match.scores[index], "size", side->member ? 1 : side->team_size);
}

json_t *
view_describe_room (const Room *room)
{
  static const char *const phases[] = {
    [PONG_PHASE_IDLE] = "idle",
    [PONG_PHASE_COUNTDOWN] = "countdown",
    [PONG_PHASE_PLAYING] = "playing",
    [PONG_PHASE_POINT] = "point",
    [PONG_PHASE_OVER] = "over",
  };
  const PongMatch *match = &room->show.game.match;
  guint in_teams = room->sides[PONG_LEFT].team_size + room->sides[PONG_RIGHT].team_size;

  return json_pack ("{s:s, s:s, s:b, s:b, s:b, s:i, s:o?, s:i, s:[o, o]}", "type", "room", "phase",
      phases[match->phase], "paused", room->show.paused, "locked", room->locked, "typed_names",
      room->typed_names, "first_to", room->rules.first_to, "winner",
      match->phase == PONG_PHASE_OVER ? json_integer (match->winner) : NULL, "waiting",
      room->queue.length - in_teams, "sides", describe_side (room, PONG_LEFT),
      describe_side (room, PONG_RIGHT));
}

const char *
view_name_status (MemberStatus status)
{
  static const char *const names[] = {
    [MEMBER_QUEUED] = "queued",
    [MEMBER_PLAYING] = "playing",
    [MEMBER_IN_TEAM] = "team",
  };

  return names[status];
}

json_t *
view_describe_you (const Room *room, const Member *member, guint place, const char *reason)
{
  gboolean has_side = member && member->status != MEMBER_QUEUED;

  return json_pack ("{s:s, s:s, s:s?, s:s?, s:o?, s:i, s:o, s:s?}", "type", "you", "status",
      member ? view_name_status (member->status) : "watching", "name", member ? member->name : NULL,
      "key", member ? member->key : NULL, "side", has_side ? json_integer (member->side) : NULL,
      "place", place, "y", brief (has_side ? room->show.game.match.paddles[member->side].y : 0.5),
      "reason", reason);
}
