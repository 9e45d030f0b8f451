#include "tools/pongctl/host/pong/describe.h"

#include "tools/pongctl/host/view.h"

void
room_describe_welcome (gpointer state, gboolean is_operator, json_t *welcome)
{
  const Room *room = state;

  json_object_set_new (welcome, "crowd", json_boolean (room->crowd));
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
room_describe_frame (gpointer state, unsigned events, json_t *frame)
{
  const Room *room = state;
  const Show *show = &room->show;
  double weight = pong_match_pressure (&show->game.match).weight;
  json_t *uniforms = json_object_get (frame, "uniforms"), *value;
  const char *name;
  void *next;

  /* The shader has these as u_bounces. */
  json_object_foreach_safe (uniforms, next, name, value) {
    if (g_str_has_prefix (name, "manual_last_bounce"))
      json_object_del (uniforms, name);
  }
  json_object_update_new (frame,
      json_pack ("{s:o, s:o, s:o}", "events", describe_events (&show->game.match, events),
          "paddle_speed", view_round (show->paused ? 0 : PONG_MAX_PADDLE_SPEED * (1 - weight)),
          "paddle_sink", view_round (show->paused ? 0 : PONG_SINKING_SPEED * weight)));
}

static json_t *
describe_side (const Room *room, PongSide index)
{
  const Side *side = &room->sides[index];
  const char *kind = side->team_size > 0 ? "team" : "computer";

  if (side->member)
    kind = roster_is_away (&room->roster, side->member) ? "away" : "person";
  return json_pack ("{s:s, s:s, s:i, s:i}", "name", side->name, "kind", kind, "score",
      room->show.game.match.scores[index], "size", side->member ? 1 : side->team_size);
}

void
room_describe (gpointer state, json_t *message)
{
  static const char *const phases[] = {
    [PONG_PHASE_IDLE] = "idle",
    [PONG_PHASE_COUNTDOWN] = "countdown",
    [PONG_PHASE_PLAYING] = "playing",
    [PONG_PHASE_POINT] = "point",
    [PONG_PHASE_OVER] = "over",
  };
  const Room *room = state;
  const PongMatch *match = &room->show.game.match;
  guint in_teams = room->sides[PONG_LEFT].team_size + room->sides[PONG_RIGHT].team_size;

  json_object_update_new (message,
      json_pack ("{s:s, s:b, s:i, s:o?, s:i, s:[o, o]}", "phase", phases[match->phase], "paused",
          room->show.paused, "first_to", room->rules.first_to, "winner",
          match->phase == PONG_PHASE_OVER ? json_integer (match->winner) : NULL, "waiting",
          room->roster.queue.length - in_teams, "sides", describe_side (room, PONG_LEFT),
          describe_side (room, PONG_RIGHT)));
}

void
room_describe_you (gpointer state, const Member *member, json_t *you)
{
  const Room *room = state;
  gboolean has_side = member && member->status != MEMBER_QUEUED;

  json_object_set_new (
      you, "y", view_round (has_side ? room->show.game.match.paddles[member->seat].y : 0.5));
}

void
room_describe_panel (gpointer state, json_t *panel)
{
  const Room *room = state;
  json_t *computers = json_array (), *choices = json_array ();
  g_auto (GStrv) specs = player_list_computers ();

  for (const Side *side = room->sides; side < room->sides + PONG_N_SIDES; side++) {
    json_array_append_new (
        computers, json_pack ("{s:s, s:b}", "player", side->computer.spec, "fixed", side->fixed));
  }
  for (GStrv spec = specs; *spec; spec++)
    json_array_append_new (choices, json_string (*spec));
  json_object_set_new (panel, "computers", computers);
  json_object_set_new (panel, "choices", choices);
}
