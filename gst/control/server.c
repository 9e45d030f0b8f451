#include "gst/control/server.h"

#include <gio/gio.h>

#include "gst/control/access.h"

/* So that a small message cannot draw a large answer. */
#define MAX_ERRORS_A_MESSAGE 16

typedef enum { TOPIC_PARAMS, TOPIC_VIDEO, TOPIC_INPUT, TOPIC_REGIONS } Topic;

static const char *const topic_names[] = {
  [TOPIC_PARAMS] = "params",
  [TOPIC_VIDEO] = "video",
  [TOPIC_INPUT] = "input",
  [TOPIC_REGIONS] = "regions",
};

static const PongWsLimits limits = {
  .max_peers = 64,
  .max_message = PONG_MAX_MESSAGE_BYTES,
  .max_backlog = (gsize) 1024 * 1024,
  /* Simple scripts answer pings only while they read. */
  .may_idle = TRUE,
};

typedef struct {
  PongWsPeer *peer;
  PongSender *sender;
  guint topics;    /* a bit for each */
  gboolean warned; /* of another controller */
} Client;

struct _PongServer {
  PongControl *control;
  const PongParamTable *table;
  char *token;
  PongClientFunc on_client;
  gpointer user_data;
  PongWs *ws;

  GMutex lock; /* guards the clients and their topics; only the server's thread changes them */
  GPtrArray *clients;
};

static json_t *
video_to_json (const PongVideo *video)
{
  if (video->width == 0)
    return json_null ();
  return json_pack (
      "{s:i, s:i, s:f}", "width", video->width, "height", video->height, "aspect", video->aspect);
}

static json_t *
describe_state (PongServer *server, const char *type)
{
  PongState state;

  pong_control_get (server->control, pong_now (), &state);
  return json_pack ("{s:s, s:o, s:o, s:I}", "type", type, "video", video_to_json (&state.video),
      "params", pong_values_to_json (&state.values, server->table, pong_params_all (server->table)),
      "frames", (json_int_t) state.frames);
}

static void
send_hello (PongServer *server, PongWsPeer *peer)
{
  json_t *hello = describe_state (server, "hello");

  json_object_set_new (hello, "game", json_string (pong_control_get_game (server->control)->name));
  json_object_set_new (hello, "protocol", json_integer (PONG_PROTOCOL_VERSION));
  json_object_set_new (
      hello, "schema", pong_params_to_schema (server->table, pong_params_all (server->table)));
  pong_message_send (peer, hello);
}

static void
handle_update (PongServer *server, Client *client, json_t *message, json_t *faults)
{
  PongUpdate update;

  pong_update_read (&update, server->table, message, faults);
  if (!pong_control_push (server->control, client->sender, &update, pong_now ()) &&
      !client->warned) {
    client->warned = TRUE;
    json_array_append_new (faults, json_string ("another controller is pushing a game too"));
  }
}

static void
handle_picture (PongServer *server, Client *client, json_t *message, json_t *faults)
{
  json_t *slot = json_object_get (message, "slot"), *rgb = json_object_get (message, "rgb");
  double number = json_number_value (slot);
  g_autoptr (GBytes) picture = pong_picture_read (rgb);

  if (!json_is_number (slot) || number < 0 || number >= PONG_MAX_PICTURES || number != (int) number)
    json_array_append_new (faults, json_sprintf ("slot: expected 0 to %d", PONG_MAX_PICTURES - 1));
  else if (!picture && !json_is_null (rgb))
    json_array_append_new (faults, json_string ("rgb: expected " PONG_PICTURE_EXPECTED));
  else
    pong_control_set_picture (server->control, client->sender, (guint) number, picture);
}

static guint
read_topic (const json_t *topic, json_t *faults)
{
  const char *name = json_string_value (topic);

  for (guint i = 0; i < G_N_ELEMENTS (topic_names); i++) {
    if (g_strcmp0 (name, topic_names[i]) == 0)
      return 1U << i;
  }
  json_array_append_new (faults,
      name ? json_sprintf ("%s: no such topic", name) : json_string ("topics: expected strings"));
  return 0;
}

static void
handle_subscribe (PongServer *server, Client *client, json_t *message, json_t *faults)
{
  json_t *names = json_object_get (message, "topics");
  guint topics = 0;

  if (!json_is_array (names)) {
    json_array_append_new (faults, json_string ("topics: expected an array"));
    return;
  }
  for (size_t i = 0; i < json_array_size (names); i++)
    topics |= read_topic (json_array_get (names, i), faults);

  g_mutex_lock (&server->lock);
  client->topics = topics;
  g_mutex_unlock (&server->lock);
}

static void
handle (PongServer *server, Client *client, json_t *message, json_t *faults)
{
  const char *type = pong_message_get_type (message);

  if (g_str_equal (type, PONG_MESSAGE_UPDATE))
    handle_update (server, client, message, faults);
  else if (g_str_equal (type, "get"))
    pong_message_send (client->peer, describe_state (server, "state"));
  else if (g_str_equal (type, "subscribe"))
    handle_subscribe (server, client, message, faults);
  else if (g_str_equal (type, "picture") && pong_control_get_game (server->control)->draw_sheet)
    handle_picture (server, client, message, faults);
  else if (*type)
    json_array_append_new (faults, json_sprintf ("%s: no such message type", type));
  else
    json_array_append_new (faults, json_string ("type: expected a string"));
}

static gboolean
is_exact_on_the_wire (double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (text, sizeof text, "%.15g", number);
  return ABS (number) < 1e15 && g_ascii_strtod (text, NULL) == number;
}

/* The message's id, to be given back, or NULL. */
static json_t *
read_id (const json_t *message, json_t *faults)
{
  json_t *id = json_object_get (message, "id");

  if (json_is_number (id) && is_exact_on_the_wire (json_number_value (id)))
    return pong_json_number (json_number_value (id));
  if (json_is_string (id))
    return json_incref (id);
  if (id && !json_is_null (id))
    json_array_append_new (
        faults, json_string ("id: expected a string, or a number of up to 15 digits"));
  return NULL;
}

/* Takes over @reason. @id may be NULL. */
static void
send_error (PongWsPeer *peer, json_t *id, json_t *reason)
{
  pong_message_send (
      peer, json_pack ("{s:s, s:o, s:O*}", "type", "error", "reason", reason, "id", id));
}

static void
send_errors (PongWsPeer *peer, json_t *id, const json_t *faults)
{
  size_t count = json_array_size (faults);

  for (size_t i = 0; i < MIN (count, MAX_ERRORS_A_MESSAGE); i++)
    send_error (peer, id, json_incref (json_array_get (faults, i)));
  if (count > MAX_ERRORS_A_MESSAGE)
    send_error (peer, id, json_sprintf ("and %zu more faults", count - MAX_ERRORS_A_MESSAGE));
}

static void
on_message (PongWsPeer *peer, const char *text, gsize length, gpointer server)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (json_t) message = pong_message_parse (text, length, &error);

  if (!message) {
    send_error (peer, NULL, json_string (error->message));
    return;
  }

  g_autoptr (json_t) faults = json_array ();
  json_t *id = read_id (message, faults);

  handle (server, pong_ws_peer_get_data (peer), message, faults);
  send_errors (peer, id, faults);
  if (id)
    pong_message_send (peer, json_pack ("{s:s, s:o}", "type", "ack", "id", id));
}

static PongWsVerdict
on_admit (const PongWsRequest *request, gpointer user_data)
{
  PongServer *server = user_data;

  return pong_access_check (request, server->token);
}

static void
on_opened (PongWsPeer *peer, gpointer user_data)
{
  PongServer *server = user_data;
  Client *client = g_new0 (Client, 1);

  client->peer = peer;
  client->sender = pong_control_add_sender (server->control);
  pong_ws_peer_set_data (peer, client);
  send_hello (server, peer);

  g_mutex_lock (&server->lock);
  g_ptr_array_add (server->clients, client);
  g_mutex_unlock (&server->lock);
  server->on_client (pong_ws_peer_get_name (peer), TRUE, server->clients->len, server->user_data);
}

static void
on_closed (PongWsPeer *peer, const GError *error, gpointer user_data)
{
  PongServer *server = user_data;
  g_autofree Client *client = pong_ws_peer_get_data (peer);

  g_mutex_lock (&server->lock);
  g_ptr_array_remove_fast (server->clients, client);
  g_mutex_unlock (&server->lock);
  pong_control_remove_sender (server->control, client->sender);
  server->on_client (pong_ws_peer_get_name (peer), FALSE, server->clients->len, server->user_data);
}

PongServer *
pong_server_new (PongControl *control, const char *host, guint16 port, const char *token,
    PongClientFunc on_client, gpointer user_data, GError **error)
{
  static const PongWsHandlers handlers = { on_admit, on_opened, on_message, on_closed };
  g_autoptr (GError) failure = NULL;
  PongServer *server = g_new0 (PongServer, 1);

  server->control = control;
  server->table = &pong_control_get_game (control)->table;
  server->token = token && *token ? g_strdup (token) : NULL;
  server->on_client = on_client;
  server->user_data = user_data;
  g_mutex_init (&server->lock);
  server->clients = g_ptr_array_new ();
  server->ws =
      pong_ws_new_server (host, port, !server->token, &limits, &handlers, server, &failure);
  if (server->ws)
    return server;

  if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED)) {
    g_set_error (error, failure->domain, failure->code,
        "listening on %s would let anyone control the picture; set PONG_TOKEN or the token "
        "property first",
        host);
  } else {
    g_propagate_error (error, g_steal_pointer (&failure));
  }
  pong_server_free (server);
  return NULL;
}

void
pong_server_free (PongServer *server)
{
  g_clear_pointer (&server->ws, pong_ws_free);
  g_ptr_array_unref (server->clients);
  g_mutex_clear (&server->lock);
  g_free (server->token);
  g_free (server);
}

guint16
pong_server_get_port (PongServer *server)
{
  return pong_ws_get_port (server->ws);
}

/* The peers that want @topic, or NULL: then its message need not be built. */
static GPtrArray *
find_subscribers (PongServer *server, Topic topic)
{
  GPtrArray *peers = NULL;

  g_mutex_lock (&server->lock);
  for (guint i = 0; i < server->clients->len; i++) {
    const Client *client = server->clients->pdata[i];

    if (!(client->topics & (1U << topic)))
      continue;
    if (!peers)
      peers = g_ptr_array_new_with_free_func ((GDestroyNotify) pong_ws_peer_unref);
    g_ptr_array_add (peers, pong_ws_peer_ref (client->peer));
  }
  g_mutex_unlock (&server->lock);
  return peers;
}

static void
publish (const GPtrArray *peers, Topic topic, json_t *fields)
{
  g_autoptr (json_t) message = json_pack ("{s:s}", "type", topic_names[topic]);

  json_object_update (message, fields);

  g_autofree char *text = pong_message_encode (message);

  pong_ws_send_to_all ((PongWsPeer **) peers->pdata, peers->len, text);
}

static void
publish_video (PongServer *server, const PongVideo *video)
{
  g_autoptr (GPtrArray) peers = find_subscribers (server, TOPIC_VIDEO);

  if (!peers)
    return;

  g_autoptr (json_t) fields = json_pack ("{s:o}", "video", video_to_json (video));

  publish (peers, TOPIC_VIDEO, fields);
}

static void
publish_params (PongServer *server, const PongValues *values, PongParamSet which)
{
  g_autoptr (GPtrArray) peers = find_subscribers (server, TOPIC_PARAMS);

  if (!peers)
    return;

  g_autoptr (json_t) fields =
      json_pack ("{s:o}", "params", pong_values_to_json (values, server->table, which));

  publish (peers, TOPIC_PARAMS, fields);
}

void
pong_server_publish_news (PongServer *server, const PongNews *news)
{
  if (news->video_changed)
    publish_video (server, &news->state.video);
  if (news->changed)
    publish_params (server, &news->state.values, news->changed);
}

static void
offer (PongServer *server, Topic topic, json_t *fields)
{
  g_autoptr (GPtrArray) peers = find_subscribers (server, topic);

  if (peers)
    publish (peers, topic, fields);
}

void
pong_server_publish_input (PongServer *server, json_t *input)
{
  offer (server, TOPIC_INPUT, input);
}

void
pong_server_publish_regions (PongServer *server, json_t *regions)
{
  offer (server, TOPIC_REGIONS, regions);
}
