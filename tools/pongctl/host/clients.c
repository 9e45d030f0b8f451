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
    host->hosted.game->connect (host->hosted.state, client->member, NULL);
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
host_on_dismiss (Member *member, Dismissal why, gpointer user_data)
{
  Host *host = user_data;
  Client *client = member->client;

  if (!client)
    return;
  part_with_member (client);
  if (why == DISMISSED_KICKED)
    host_send_away (host, client, CLOSE_KICKED, "removed by the operator");
  else
    pong_message_send (client->peer,
        view_describe_you (&host->hosted, NULL, 0, why == DISMISSED_IDLE ? "idle" : NULL));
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
  pong_message_send (
      peer, view_describe_welcome (&host->hosted, is_operator, host->door.watch_url));

  if (is_operator) {
    pong_message_send (peer,
        json_pack ("{s:s, s:o, s:o}", "type", "style", "schema",
            studio_describe_schema (host->studio), "params", studio_describe_style (host->studio)));
  } else if (member) {
    host->hosted.game->connect (host->hosted.state, member, client);
  } else {
    pong_message_send (peer, view_describe_you (&host->hosted, NULL, 0, NULL));
  }
}

static void
on_opened (PongWsPeer *peer, gpointer user_data)
{
  Host *host = user_data;
  const char *token = pong_ws_peer_get_token (peer);
  gboolean is_operator = secret_matches (host->door.operator_secret, token);
  Member *member = roster_find_by_key (host->hosted.roster, token);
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
  if (host->hosted.roster->locked)
    gate_send_error (client->peer, "the room is locked");
  else if (g_hash_table_size (host->hosted.roster->members) >= host->door.max_clients)
    gate_send_error (client->peer, "the room is full");
  else
    client->member = host->hosted.game->join (
        host->hosted.state, client, json_string_value (json_object_get (message, "name")));
}

static void
leave (Host *host, Client *client)
{
  if (client->member)
    host->hosted.game->dismiss (host->hosted.state, client->member, DISMISSED_GONE);
}

gboolean
host_dispatch (Host *host, Client *client, const Handler *handlers, json_t *message, Member *member)
{
  while (handlers->type && !g_str_equal (handlers->type, pong_message_get_type (message)))
    handlers++;
  if (!handlers->type)
    return FALSE;

  Request request = { message, member };
  const char *fault = handlers->handle (host->hosted.state, &request);

  if (fault)
    gate_send_error (client->peer, fault);
  if (request.answer)
    pong_message_send (client->peer, request.answer);
  g_free (request.scratch);
  return TRUE;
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
  else if (g_str_equal (type, "join"))
    join (host, client, message);
  else if (g_str_equal (type, "leave"))
    leave (host, client);
  else if (!host_dispatch (host, client, host->hosted.game->moves, message, client->member))
    gate_send_error (peer, host->hosted.game->no_such_move);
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
