#include "tools/pongctl/host/host.h"
#include "tools/pongctl/host/view.h"

#define MAX_OPERATORS 16

static void
part_with_member (Client *client)
{
  client->member = NULL;
  client->told.known = FALSE;
}

static void
forget (Host *host, Client *client)
{
  if (client->member)
    room_connect (&host->room, client->member, NULL);
  part_with_member (client);
  host->operators -= client->is_operator;
  g_queue_unlink (&host->clients, &client->link);
  pong_ws_peer_set_data (client->peer, NULL);
  pong_ws_peer_unref (client->peer);
  g_free (client);
}

void
host_send_away (Host *host, Client *client, CloseCode code, const char *reason)
{
  pong_ws_peer_close (client->peer, code, reason);
  forget (host, client);
}

void
host_forget_clients (Host *host)
{
  while (host->clients.head)
    forget (host, host->clients.head->data);
}

void
host_on_dismiss (Member *member, Dismissal why, gpointer host)
{
  Client *client = member->client;

  if (!client)
    return;
  part_with_member (client);
  if (why == DISMISSED_KICKED)
    host_send_away (host, client, CLOSE_KICKED, "removed by the operator");
  else
    pong_message_send (
        client->peer, view_describe_you (NULL, NULL, 0, why == DISMISSED_IDLE ? "idle" : NULL));
}

static void
welcome (Host *host, PongWsPeer *peer, gboolean is_operator, Member *member)
{
  Client *client = g_new0 (Client, 1);

  *client = (Client){ .peer = pong_ws_peer_ref (peer),
    .link.data = client,
    .is_operator = is_operator,
    .member = member,
    .turn = host->arrivals++ };
  host->operators += is_operator;
  g_queue_push_tail_link (&host->clients, &client->link);
  pong_ws_peer_set_data (peer, client);
  pong_message_send (peer,
      json_pack ("{s:s, s:s, s:b, s:s?}", "type", "welcome", "role",
          is_operator ? "operator" : "player", "crowd", host->room.crowd, "watch_url",
          host->door.watch_url));

  if (is_operator) {
    pong_message_send (peer,
        json_pack ("{s:s, s:o, s:o}", "type", "style", "schema", studio_describe_schema (),
            "params", studio_describe_style (host->studio)));
  } else if (member) {
    room_connect (&host->room, member, client);
  } else {
    pong_message_send (peer, view_describe_you (NULL, NULL, 0, NULL));
  }
}

static void
on_opened (PongWsPeer *peer, gpointer user_data)
{
  Host *host = user_data;
  const char *token = pong_ws_peer_get_token (peer);
  gboolean is_operator = secret_matches (host->door.operator_secret, token);
  Member *member = room_find_by_key (&host->room, token);
  gboolean full = is_operator ? host->operators >= MAX_OPERATORS
                              : host->clients.length - host->operators >= host->door.max_clients;

  if (member && member->client)
    host_send_away (host, member->client, CLOSE_REPLACED, "connected again elsewhere");
  if (!is_operator && !member && !secret_matches (host->door.room_code, token))
    pong_ws_peer_close (peer, CLOSE_WRONG_TOKEN, "wrong room code");
  else if (full && !member)
    pong_ws_peer_close (peer, CLOSE_FULL, "the room is full");
  else
    welcome (host, peer, is_operator, member);
}

static void
join (Host *host, Client *client, const json_t *message)
{
  if (client->member)
    return;
  if (host->room.locked)
    gate_send_error (client->peer, "the room is locked");
  else if (g_hash_table_size (host->room.members) >= host->door.max_clients)
    gate_send_error (client->peer, "the room is full");
  else
    client->member =
        room_join (&host->room, client, json_string_value (json_object_get (message, "name")));
}

static void
steer (Host *host, Client *client, const json_t *message)
{
  json_t *y = json_object_get (message, "y");

  if (!json_is_number (y))
    gate_send_error (client->peer, "y: expected a number");
  else if (client->member)
    room_steer (&host->room, client->member, json_number_value (y));
}

static void
on_message (PongWsPeer *peer, json_t *message, gpointer user_data)
{
  Host *host = user_data;
  Client *client = pong_ws_peer_get_data (peer);
  const char *type = pong_message_get_type (message);

  if (!client)
    return;
  if (client->is_operator)
    host_obey (host, client, message);
  else if (g_str_equal (type, "steer"))
    steer (host, client, message);
  else if (g_str_equal (type, "join"))
    join (host, client, message);
  else if (!g_str_equal (type, "leave"))
    gate_send_error (peer, "a player can only join, steer and leave");
  else if (client->member)
    room_dismiss (&host->room, client->member, DISMISSED_GONE);
}

static void
on_closed (PongWsPeer *peer, gpointer host)
{
  Client *client = pong_ws_peer_get_data (peer);

  if (client)
    forget (host, client);
}

void
host_hear_clients (Host *host)
{
  static const GateHandlers handlers = { on_opened, on_message, on_closed };

  gate_hand_over (host->gate, &handlers, host);
}
