#include "tools/pongctl/host/ducks/describe.h"

#include <math.h>

#include "scene/duck/sheet.h"
#include "tools/pongctl/host/view.h"

void
gallery_describe_welcome (gpointer state, gboolean is_operator, json_t *welcome)
{
  json_object_set_new (welcome, "sheet",
      json_pack ("{s:i, s:i}", "width", PONG_SHEET_WIDTH, "height", PONG_SHEET_HEIGHT));
  if (is_operator)
    json_object_set_new (welcome, "settings_schema", settings_describe_schema ());
}

void
gallery_describe_frame (gpointer state, unsigned events, json_t *frame)
{
  static const struct {
    PongHuntEvent flag;
    const char *name;
  } kinds[] = {
    { PONG_HUNT_EVENT_START, "start" },
    { PONG_HUNT_EVENT_SHOT, "shot" },
    { PONG_HUNT_EVENT_HIT, "hit" },
    { PONG_HUNT_EVENT_OVER, "over" },
  };
  const Gallery *gallery = state;
  json_t *names = json_array ();

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++) {
    if (events & kinds[i].flag)
      json_array_append_new (names, json_string (kinds[i].name));
  }
  json_object_set_new (frame, "events", names);
  json_object_set_new (frame, "t", view_round (pong_hunt_time (&gallery->hunt)));
}

static json_t *
describe_color (const Member *player)
{
  return json_sprintf ("#%06x", duck_gun_colors[player->seat]);
}

static json_t *
list_hunters (const Gallery *gallery)
{
  Member *ranked[PONG_HUNT_GUNS];
  guint count = gallery_rank (gallery, ranked);
  json_t *hunters = json_array ();

  for (guint i = 0; i < count; i++) {
    const Member *player = ranked[i];

    json_array_append_new (hunters,
        json_pack ("{s:i, s:s, s:o, s:i, s:b, s:b}", "gun", player->seat, "name", player->name,
            "color", describe_color (player), "score", gallery_get_score (gallery, player), "away",
            roster_is_away (&gallery->roster, player), "face",
            gallery->stands[player->seat].face.rgb != NULL));
  }
  return hunters;
}

static json_t *
list_winners (const Gallery *gallery)
{
  json_t *names = json_array ();

  for (guint gun = 0; gun < PONG_HUNT_GUNS; gun++) {
    if (gallery->stands[gun].winner)
      json_array_append_new (names, json_string (gallery->stands[gun].winner));
  }
  return names;
}

void
gallery_describe (gpointer state, json_t *room)
{
  static const char *const phases[] = {
    [PONG_HUNT_IDLE] = "idle",
    [PONG_HUNT_COUNTDOWN] = "countdown",
    [PONG_HUNT_PLAYING] = "playing",
    [PONG_HUNT_OVER] = "over",
  };
  const Gallery *gallery = state;
  double time_left = pong_hunt_time_left (&gallery->hunt);

  json_object_update_new (room,
      json_pack ("{s:s, s:b, s:i, s:o, s:o?, s:o, s:o}", "phase", phases[gallery->hunt.phase],
          "paused", gallery->hunt.paused, "waiting", gallery_count_waiting (gallery), "winners",
          list_winners (gallery), "time_left",
          time_left < 0 ? NULL : pong_json_number (ceil (time_left)), "settings",
          settings_describe (&gallery->settings), "hunters", list_hunters (gallery)));
}

static int
get_ammo (const Gallery *gallery, const Member *member)
{
  return member_is_playing (member) ? gallery->hunt.guns[member->seat].ammo : 0;
}

void
gallery_describe_you (gpointer state, const Member *member, json_t *you)
{
  json_object_update_new (you,
      json_pack ("{s:o?, s:i, s:i}", "color",
          member_is_playing (member) ? describe_color (member) : NULL, "score",
          gallery_get_score (state, member), "ammo", get_ammo (state, member)));
}

guint
gallery_get_tally (gpointer state, const Member *member)
{
  return gallery_get_score (state, member) * (PONG_HUNT_MAX_MAGAZINE + 1) +
      get_ammo (state, member);
}
