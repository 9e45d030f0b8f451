/* Pong as a hosted game. The state is a Room. */

#include "tools/pongctl/host/hosted.h"

#include "scene/pong/pong.h"
#include "tools/pongctl/host/pong/describe.h"

static gboolean
read_player (Player *player, PongSide side, const Options *options)
{
  const char *text =
      options->pong.players[side] ? options->pong.players[side] : options->pong.computer;

  if (player_parse (player, text ? text : "medium", NULL) && !player->human)
    return TRUE;
  cli_warn ("--%s: '%s' is not a level, a bot or paper; see 'pongctl host --help'",
      options->pong.players[side] ? game_side_name (side) : "computer", text);
  return FALSE;
}

static gpointer
open_room (const Options *options, DismissFunc on_dismiss, gpointer user_data)
{
  guint64 first_to = PONG_DEFAULT_FIRST_TO;
  Player players[PONG_N_SIDES];

  if (!cli_read_integer ("first-to", options->first_to, 1, PONG_MAX_FIRST_TO, &first_to) ||
      !read_player (&players[PONG_LEFT], PONG_LEFT, options) ||
      !read_player (&players[PONG_RIGHT], PONG_RIGHT, options))
    return NULL;

  Room *room = g_new (Room, 1);

  room_init (
      room, &(PongRules){ .first_to = first_to }, options->pong.crowd, on_dismiss, user_data);
  room->show.table.calibration = options->pong.calibration;
  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++)
    room_set_computer (room, side, &players[side], options->pong.players[side] != NULL);
  return room;
}

static void
close_room (gpointer room)
{
  room_clear (room);
  g_free (room);
}

static Roster *
get_roster (gpointer room)
{
  return &((Room *) room)->roster;
}

static unsigned
step (gpointer room)
{
  return room_step (room);
}

static Member *
join (gpointer room, gpointer client, const char *typed_name)
{
  return room_join (room, client, typed_name);
}

static void
reconnect (gpointer room, Member *member, gpointer client)
{
  room_connect (room, member, client);
}

static void
dismiss (gpointer room, Member *member, Dismissal why)
{
  room_dismiss (room, member, why);
}

static const char *
steer (gpointer room, Request *request)
{
  json_t *y = json_object_get (request->message, "y");

  if (!json_is_number (y))
    return "y: expected a number";
  if (request->member)
    room_steer (room, request->member, json_number_value (y));
  return NULL;
}

static void
start (gpointer room)
{
  room_start (room);
}

static void
reset (gpointer room)
{
  room_reset (room);
}

static void
set_paused (gpointer room, gboolean paused)
{
  room_set_paused (room, paused);
}

static void
allow_typed_names (gpointer room, gboolean allowed)
{
  room_allow_typed_names (room, allowed);
}

static Show *
show_of (gpointer room)
{
  return &((Room *) room)->show;
}

static void
set_join_url (gpointer room, const char *url)
{
  show_of (room)->join_url = url;
}

static gboolean
read_side (const json_t *message, PongSide *side)
{
  json_t *value = json_object_get (message, "side");

  *side = json_number_value (value) == PONG_LEFT ? PONG_LEFT : PONG_RIGHT;
  return json_is_number (value) && json_number_value (value) == *side;
}

static const char *
seat (gpointer room, Request *request)
{
  PongSide side;

  if (((Room *) room)->crowd)
    return "a crowd has no seats";
  if (!read_side (request->message, &side))
    return "side: expected 0 or 1";
  if (!request->member)
    return "that player has left";
  room_seat (room, side, request->member);
  return NULL;
}

static const char *
choose_computer (gpointer room, Request *request)
{
  const char *text = json_string_value (json_object_get (request->message, "player"));
  PongSide side;
  Player player;

  if (!read_side (request->message, &side))
    return "side: expected 0 or 1";
  if (!text || !player_parse (&player, text, NULL) || player.human)
    return "player: expected a level, a bot or paper";
  room_set_computer (
      room, side, &player, json_is_true (json_object_get (request->message, "fixed")));
  return NULL;
}

static void
fit (gpointer room, const json_t *style, const json_t *video)
{
  game_fit_court (&show_of (room)->game, style, video);
}

static void
look (gpointer room, const json_t *regions)
{
  show_look_at_table (show_of (room), regions);
}

static json_t *
get_whole_update (gpointer room)
{
  return show_get_whole_update (show_of (room));
}

static void
greet (gpointer room, Overlay *overlay)
{
  overlay_take_control (overlay, get_whole_update (room));
}

static void
push (gpointer room, Overlays *overlays)
{
  json_t *update = show_take_update (show_of (room));

  if (update)
    overlays_send (overlays, update);
}

static void
bid_farewell (gpointer room, Overlays *overlays)
{
  overlays_send (overlays, show_get_farewell (show_of (room)));
}

static double
get_aspect (gpointer room)
{
  return show_of (room)->game.match.court.aspect;
}

const HostedGame hosted_pong = {
  .scene = &pong_game,
  .page = "/index.html",
  .max_message = 1024,
  .seat_name = "side",
  .open = open_room,
  .close = close_room,
  .get_roster = get_roster,
  .step = step,
  .join = join,
  .connect = reconnect,
  .dismiss = dismiss,
  .moves = (const Handler[]){ { "steer", steer }, { NULL } },
  .no_such_move = "a player can only join, steer and leave",
  .start = start,
  .reset = reset,
  .set_paused = set_paused,
  .allow_typed_names = allow_typed_names,
  .set_join_url = set_join_url,
  .orders = (const Handler[]){ { "seat", seat }, { "computer", choose_computer }, { NULL } },
  .fit = fit,
  .look = look,
  .greet = greet,
  .push = push,
  .bid_farewell = bid_farewell,
  .get_whole_update = get_whole_update,
  .get_aspect = get_aspect,
  .describe_welcome = room_describe_welcome,
  .describe_frame = room_describe_frame,
  .describe_room = room_describe,
  .describe_you = room_describe_you,
  .describe_panel = room_describe_panel,
};
