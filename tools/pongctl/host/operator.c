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

  return roster_find_by_id (host->hosted.roster, CLAMP (id, 0, G_MAXUINT));
}

static const char *
start (Host *host, json_t *message)
{
  host->hosted.game->start (host->hosted.state);
  return NULL;
}

static const char *
pause_match (Host *host, json_t *message)
{
  host->hosted.game->set_paused (host->hosted.state, is_on (message));
  return NULL;
}

static const char *
reset (Host *host, json_t *message)
{
  host->hosted.game->reset (host->hosted.state);
  return NULL;
}

/* The stream should not invite people who would be turned away. */
static void
invite (Host *host)
{
  host->hosted.game->set_join_url (
      host->hosted.state, host->hosted.roster->locked ? "" : host->join_url);
}

static const char *
lock (Host *host, json_t *message)
{
  host->hosted.roster->locked = is_on (message);
  invite (host);
  return NULL;
}

static const char *
allow_typed_names (Host *host, json_t *message)
{
  host->hosted.game->allow_typed_names (host->hosted.state, is_on (message));
  return NULL;
}

void
host_change_code (Host *host)
{
  secret_make (host->door.room_code, ROOM_CODE_LETTERS);
  g_free (host->join_url);
  host->join_url = door_get_join_url (&host->door);
  invite (host);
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
  host->hosted.game->dismiss (host->hosted.state, member, DISMISSED_KICKED);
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
  if (host_dispatch (host, client, host->hosted.game->orders, message, read_member (host, message)))
    return;
  for (guint i = 0; i < G_N_ELEMENTS (orders); i++) {
    if (g_str_equal (type, orders[i].type))
      fault = orders[i].is_switch && !json_is_boolean (json_object_get (message, "on"))
          ? SWITCH_EXPECTED
          : orders[i].order (host, message);
  }
  if (fault)
    gate_send_error (client->peer, fault);
}

static void
list_members (json_t *list, const Hosted *hosted, const GQueue *members)
{
  for (GList *link = members->head; link && json_array_size (list) < MEMBERS_LISTED;
       link = link->next)
    json_array_append_new (list, view_describe_member (hosted, link->data));
}

json_t *
host_describe_panel (const Host *host)
{
  const Hosted *hosted = &host->hosted;
  json_t *members = json_array ();

  list_members (members, hosted, &hosted->roster->players);
  list_members (members, hosted, &hosted->roster->queue);

  json_t *panel = json_pack ("{s:s, s:s, s:i, s:i, s:o, s:o}", "type", "panel", "join_url",
      host->join_url, "clients", host->clients.length - host->operators, "member_count",
      g_hash_table_size (hosted->roster->members), "members", members, "overlays",
      studio_describe_overlays (host->studio));

  if (hosted->game->describe_panel)
    hosted->game->describe_panel (hosted->state, panel);
  return panel;
}
