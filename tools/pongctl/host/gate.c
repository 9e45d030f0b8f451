#include "tools/pongctl/host/gate.h"

#include <gio/gio.h>
#include <sys/resource.h>

#include "tools/pongctl/host/site.h"

/* Pages that are loading, overlays and the like. */
#define SPARE_DESCRIPTORS 256

typedef enum { OPENED, MESSAGE, CLOSED } EventKind;

typedef struct {
  EventKind kind;
  PongWsPeer *peer;
  json_t *message;
} Event;

struct _Gate {
  const HostedGame *game;
  PongWs *ws;
  GMutex lock;
  GArray *events; /* bounded by the limits on clients and on their rate */
};

static void
event_clear (gpointer data)
{
  Event *event = data;

  pong_ws_peer_unref (event->peer);
  json_decref (event->message);
}

static GArray *
new_event_list (void)
{
  GArray *events = g_array_new (FALSE, FALSE, sizeof (Event));

  g_array_set_clear_func (events, event_clear);
  return events;
}

static void
add_event (Gate *gate, EventKind kind, PongWsPeer *peer, json_t *message)
{
  Event event = { kind, pong_ws_peer_ref (peer), message };

  g_mutex_lock (&gate->lock);
  g_array_append_val (gate->events, event);
  g_mutex_unlock (&gate->lock);
}

static void
on_opened (PongWsPeer *peer, gpointer gate)
{
  add_event (gate, OPENED, peer, NULL);
}

static void
on_message (PongWsPeer *peer, const char *text, gsize length, gpointer gate)
{
  g_autoptr (GError) error = NULL;
  json_t *message = pong_message_parse (text, length, &error);

  if (message)
    add_event (gate, MESSAGE, peer, message);
  else
    gate_send_error (peer, error->message);
}

static void
on_closed (PongWsPeer *peer, const GError *error, gpointer gate)
{
  add_event (gate, CLOSED, peer, NULL);
}

static GBytes *
get_file (const char *path, const char **content_type, gpointer gate)
{
  return site_get_file (((Gate *) gate)->game, path, content_type);
}

/* The usual soft limit is 1024. */
static void
raise_descriptor_limit (Door *door)
{
  struct rlimit limit = { 0 };

  getrlimit (RLIMIT_NOFILE, &limit);
  limit.rlim_cur = MAX (
      limit.rlim_cur, MIN (limit.rlim_max, (rlim_t) 4 * door->max_clients + SPARE_DESCRIPTORS));
  setrlimit (RLIMIT_NOFILE, &limit);
  if (limit.rlim_cur < door->max_clients + SPARE_DESCRIPTORS) {
    door->max_clients = limit.rlim_cur / 2;
    cli_warn ("'ulimit -n' leaves room for only %u clients", door->max_clients);
  }
}

Gate *
gate_new (Door *door, const HostedGame *game, GError **error)
{
  static const PongWsHandlers handlers = { NULL, on_opened, on_message, on_closed };
  g_autoptr (GUri) watch_url =
      door->watch_url ? g_uri_parse (door->watch_url, G_URI_FLAGS_ENCODED, NULL) : NULL;
  g_autofree char *headers = site_make_headers (watch_url);
  PongWsSite site = { door->tls_cert, door->tls_key, headers, get_file };
  Gate *gate = g_new0 (Gate, 1);

  raise_descriptor_limit (door);

  PongWsLimits limits = {
    .max_peers = door->max_clients + GATE_SPARE_PEERS,
    .max_message = game->max_message,
    .max_backlog = (gsize) 64 * 1024,
    .max_rate = 60,
  };

  gate->game = game;
  g_mutex_init (&gate->lock);
  gate->events = new_event_list ();
  gate->ws = pong_ws_new_site (door->address, door->port, &site, &limits, &handlers, gate, error);
  if (gate->ws)
    door->port = pong_ws_get_port (gate->ws);
  else
    g_clear_pointer (&gate, gate_free);
  return gate;
}

void
gate_free (Gate *gate)
{
  g_clear_pointer (&gate->ws, pong_ws_free);
  g_array_unref (gate->events);
  g_mutex_clear (&gate->lock);
  g_free (gate);
}

void
gate_hand_over (Gate *gate, const GateHandlers *handlers, gpointer user_data)
{
  g_mutex_lock (&gate->lock);
  g_autoptr (GArray) events = gate->events;
  gate->events = new_event_list ();
  g_mutex_unlock (&gate->lock);

  for (guint i = 0; i < events->len; i++) {
    const Event *event = &g_array_index (events, Event, i);

    if (event->kind == OPENED)
      handlers->opened (event->peer, user_data);
    else if (event->kind == MESSAGE)
      handlers->message (event->peer, event->message, user_data);
    else
      handlers->closed (event->peer, user_data);
  }
}

void
gate_send_error (PongWsPeer *peer, const char *reason)
{
  pong_message_send (peer, json_pack ("{s:s, s:s}", "type", "error", "reason", reason));
}
