#include "tools/pongctl/host/host.h"
#include "tools/pongctl/host/view.h"

#define MEMBERS_LISTED 50

/* Each returns what is wrong with its message, or NULL. */
typedef const char *(*Order) (Host *host, json_t *message);

static gboolean
is_on (const json_t *message)
{
  return json_is_true (json_object_get (message, "on"));
}

static Member *
read_member (const Host *host, const json_t *message)
{
  double id = json_number_value (json_object_get (message, "member"));

  return room_find_by_id (&host->room, CLAMP (id, 0, G_MAXUINT));
}

static gboolean
read_side (const json_t *message, PongSide *side)
{
  json_t *value = json_object_get (message, "side");

  *side = json_number_value (value) == PONG_LEFT ? PONG_LEFT : PONG_RIGHT;
  return json_is_number (value) && json_number_value (value) == *side;
}

static const char *
start (Host *host, json_t *message)
{
  room_start (&host->room);
  return NULL;
}

static const char *
pause_match (Host *host, json_t *message)
{
  room_set_paused (&host->room, is_on (message));
  return NULL;
}

static const char *
reset (Host *host, json_t *message)
{
  room_reset (&host->room);
  return NULL;
}

static const char *
lock (Host *host, json_t *message)
{
  host->room.locked = is_on (message);
  /* The stream should not invite people who would be turned away. */
  host->room.show.join_url = host->room.locked ? "" : host->join_url;
  return NULL;
}

static const char *
allow_typed_names (Host *host, json_t *message)
{
  room_allow_typed_names (&host->room, is_on (message));
  return NULL;
}

void
host_change_code (Host *host)
{
  secret_make (host->door.room_code, ROOM_CODE_LETTERS);
  g_free (host->join_url);
  host->join_url = door_get_join_url (&host->door);
  host->room.show.join_url = host->room.locked ? "" : host->join_url;
  door_announce (&host->door);
}

static const char *
new_code (Host *host, json_t *message)
{
  host_change_code (host);
  for (GList *link = host->clients.head, *next; link; link = next) {
    Client *client = link->data;

    next = link->next;
    if (!client->is_operator && !client->member)
      host_send_away (host, client, CLOSE_CODE_CHANGED, "the room code has changed");
  }
  return NULL;
}

static const char *
kick (Host *host, json_t *message)
{
  Member *member = read_member (host, message);

  if (!member)
    return "that player has left";
  room_dismiss (&host->room, member, DISMISSED_KICKED);
  return NULL;
}

static const char *
seat (Host *host, json_t *message)
{
  Member *member = read_member (host, message);
  PongSide side;

  if (host->room.crowd)
    return "a crowd has no seats";
  if (!read_side (message, &side))
    return "side: expected 0 or 1";
  if (!member)
    return "that player has left";
  room_seat (&host->room, side, member);
  return NULL;
}

static const char *
choose_computer (Host *host, json_t *message)
{
  const char *text = json_string_value (json_object_get (message, "player"));
  PongSide side;
  Player player;

  if (!read_side (message, &side))
    return "side: expected 0 or 1";
  if (!text || !player_parse (&player, text, NULL) || player.human)
    return "player: expected a level, a bot or paper";
  room_set_computer (&host->room, side, &player, json_is_true (json_object_get (message, "fixed")));
  return NULL;
}

static const struct {
  const char *type;
  Order order;
  gboolean is_switch;
} orders[] = {
  { "start", start },
  { "pause", pause_match, TRUE },
  { "reset", reset },
  { "lock", lock, TRUE },
  { "typed_names", allow_typed_names, TRUE },
  { "new_code", new_code },
  { "kick", kick },
  { "seat", seat },
  { "computer", choose_computer },
};

static void
set_style (Host *host, Client *client, json_t *message)
{
  g_autoptr (json_t) faults = json_array ();

  studio_set_style (host->studio, message, faults);
  if (json_array_size (faults) > 0)
    gate_send_error (client->peer, json_string_value (json_array_get (faults, 0)));
}

void
host_obey (Host *host, Client *client, json_t *message)
{
  const char *type = pong_message_get_type (message);
  const char *fault = "no such message type";

  if (g_str_equal (type, "style")) {
    set_style (host, client, message);
    return;
  }
  for (guint i = 0; i < G_N_ELEMENTS (orders); i++) {
    if (g_str_equal (type, orders[i].type))
      fault = orders[i].is_switch && !json_is_boolean (json_object_get (message, "on"))
          ? "on: expected true or false"
          : orders[i].order (host, message);
  }
  if (fault)
    gate_send_error (client->peer, fault);
}

static void
list_member (json_t *list, const Room *room, const Member *member)
{
  json_array_append_new (list,
      json_pack ("{s:i, s:s, s:s, s:o?, s:b}", "id", member->id, "name", member->name, "status",
          view_name_status (member->status), "side",
          member->status == MEMBER_QUEUED ? NULL : json_integer (member->side), "away",
          room_is_away (room, member)));
}

json_t *
host_describe_panel (const Host *host)
{
  const Room *room = &host->room;
  json_t *members = json_array (), *computers = json_array (), *choices = json_array ();
  g_auto (GStrv) specs = player_list_computers ();

  for (PongSide i = PONG_LEFT; i < PONG_N_SIDES; i++) {
    const Side *side = &room->sides[i];

    if (side->member)
      list_member (members, room, side->member);
    json_array_append_new (
        computers, json_pack ("{s:s, s:b}", "player", side->computer.spec, "fixed", side->fixed));
  }
  for (GList *link = room->queue.head; link && json_array_size (members) < MEMBERS_LISTED;
       link = link->next)
    list_member (members, room, link->data);
  for (GStrv spec = specs; *spec; spec++)
    json_array_append_new (choices, json_string (*spec));

  return json_pack ("{s:s, s:s, s:i, s:i, s:o, s:o, s:o, s:o}", "type", "panel", "join_url",
      host->join_url, "clients", host->clients.length - host->operators, "member_count",
      g_hash_table_size (room->members), "members", members, "computers", computers, "choices",
      choices, "overlays", studio_describe_overlays (host->studio));
}
