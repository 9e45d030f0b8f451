#include "tools/pongctl/overlays.h"

#include <gio/gio.h>

#include "tools/pongctl/alarm.h"

#define RETRY_MS 250
#define RETRY_REFUSED_MS 5000

static const PongWsLimits limits = {
  .max_peers = 256,
  .max_message = (gsize) 1024 * 1024,
  .max_backlog = (gsize) 256 * 1024,
};

typedef struct {
  Overlay overlay;
  Overlays *overlays;
  char *url;
  PongWsPeer *peer;
  guint retry;
} Link;

struct _Overlays {
  Cli *cli;
  PongWs *ws;
  GPtrArray *links;
  const OverlayHandlers *handlers;
  gpointer user_data;
  GAsyncQueue *events; /* from the connections' thread */
  GSource *wake_up;
};

typedef struct {
  Link *link;
  json_t *message; /* NULL when the connection has ended */
  GError *error;
} Event;

static void
event_free (gpointer data)
{
  Event *event = data;

  json_decref (event->message);
  g_clear_error (&event->error);
  g_free (event);
}

static void
queue_event (Overlays *overlays, PongWsPeer *peer, json_t *message, GError *error)
{
  Event event = { pong_ws_peer_get_data (peer), message, error };

  g_async_queue_push (overlays->events, g_memdup2 (&event, sizeof event));
  g_source_set_ready_time (overlays->wake_up, 0);
}

static void
on_message (PongWsPeer *peer, const char *text, gsize length, gpointer overlays)
{
  json_t *message = pong_message_parse (text, length, NULL);

  if (message)
    queue_event (overlays, peer, message, NULL);
}

static void
on_closed (PongWsPeer *peer, const GError *error, gpointer overlays)
{
  queue_event (overlays, peer, NULL,
      error ? g_error_copy (error)
            : g_error_new_literal (PONG_WS_ERROR, PONG_WS_ERROR_CLOSED, "the overlay stopped"));
}

static gboolean
dial (Link *link, GError **error)
{
  const char *token = g_getenv ("PONG_TOKEN");

  g_clear_pointer (&link->peer, pong_ws_peer_unref);
  link->peer =
      pong_ws_dial (link->overlays->ws, link->url, token && *token ? token : NULL, link, error);
  return link->peer != NULL;
}

static gboolean
redial (gpointer data)
{
  Link *link = data;

  link->retry = 0;
  /* The URL and the token passed the first time. */
  dial (link, NULL);
  return G_SOURCE_REMOVE;
}

static gboolean
is_refused (const Overlay *overlay)
{
  return overlay->error && cli_status_of (overlay->error) != STATUS_UNREACHABLE;
}

static const char *
name_element (const char *game)
{
  return g_strcmp0 (game, "ducks") == 0 ? "duckoverlay" : "pongoverlay";
}

static void
wait_unless_hopeless (Overlays *overlays, const Overlay *lost)
{
  g_autofree char *advice = g_strdup_printf (
      "Waiting for a pipeline with %s on that port.", name_element (overlays->handlers->game));

  overlay_warn_lost (lost, advice);
  for (guint i = 0; i < overlays_count (overlays); i++) {
    if (!is_refused (overlays_get (overlays, i)))
      return;
  }
  cli_quit (overlays->cli, cli_status_of (lost->error));
}

static void
lose (Link *link, GError *error)
{
  Overlay *overlay = &link->overlay;
  gboolean is_news = !overlay->error || cli_status_of (overlay->error) != cli_status_of (error);

  overlay->ready = FALSE;
  g_clear_error (&overlay->error);
  overlay->error = error;
  if (is_news && link->overlays->handlers->lost)
    link->overlays->handlers->lost (overlay, link->overlays->user_data);
  else if (is_news)
    wait_unless_hopeless (link->overlays, overlay);
}

static void
replace (json_t **field, const json_t *message, const char *key)
{
  json_decref (*field);
  *field = json_deep_copy (json_object_get (message, key));
}

static void
greet (Link *link, const json_t *hello)
{
  Overlay *overlay = &link->overlay;
  double protocol = json_number_value (json_object_get (hello, "protocol"));
  const char *wanted = link->overlays->handlers->game;
  const char *game = json_string_value (json_object_get (hello, "game"));

  if (protocol != PONG_PROTOCOL_VERSION) {
    lose (link,
        g_error_new (G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
            "it speaks protocol %g, and this pongctl %d", protocol, PONG_PROTOCOL_VERSION));
    return;
  }
  if (wanted && !g_str_equal (wanted, game ? game : "pong")) {
    lose (link,
        g_error_new (G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
            "it is a %s, where a %s is needed; 'pongctl host --game %s' fits this one",
            name_element (game), name_element (wanted), game ? game : "pong"));
    return;
  }
  replace (&overlay->schema, hello, "schema");
  replace (&overlay->params, hello, "params");
  replace (&overlay->video, hello, "video");
  overlay->ready = TRUE;
  if (overlay->error && !link->overlays->handlers->lost)
    cli_warn ("%s: connected", overlay->name);
  g_clear_error (&overlay->error);
  link->overlays->handlers->ready (overlay, link->overlays->user_data);
}

static void
receive (Link *link, json_t *message)
{
  const OverlayHandlers *handlers = link->overlays->handlers;
  const char *type = pong_message_get_type (message);
  const char *reason = json_string_value (json_object_get (message, "reason"));
  const char *id = json_string_value (json_object_get (message, "id"));
  Overlay *overlay = &link->overlay;

  if (g_str_equal (type, "hello")) {
    greet (link, message);
    return;
  }
  if (!overlay->ready)
    return;
  if (g_str_equal (type, "error") && reason)
    cli_warn ("%s: %s%s%s", overlay->name, id ? id : "", id ? ": " : "", reason);
  json_object_update (overlay->params, json_object_get (message, "params"));
  if (json_object_get (message, "video"))
    replace (&overlay->video, message, "video");
  if (handlers->message)
    handlers->message (overlay, message, link->overlays->user_data);
}

static gboolean
handle_events (gpointer data)
{
  Overlays *overlays = data;

  for (int waiting = g_async_queue_length (overlays->events); waiting > 0; waiting--) {
    Event *event = g_async_queue_pop (overlays->events);
    Link *link = event->link;

    if (event->message) {
      receive (link, event->message);
    } else {
      lose (link, g_steal_pointer (&event->error));
      link->retry =
          g_timeout_add (is_refused (&link->overlay) ? RETRY_REFUSED_MS : RETRY_MS, redial, link);
    }
    event_free (event);
  }
  return G_SOURCE_CONTINUE;
}

static void
link_free (gpointer data)
{
  Link *link = data;

  g_clear_handle_id (&link->retry, g_source_remove);
  g_clear_pointer (&link->peer, pong_ws_peer_unref);
  g_free (link->url);
  g_free (link->overlay.name);
  g_clear_error (&link->overlay.error);
  json_decref (link->overlay.schema);
  json_decref (link->overlay.params);
  json_decref (link->overlay.video);
  g_free (link);
}

static void
add_link (Overlays *overlays, const char *url, GError **error)
{
  Link *link = g_new0 (Link, 1);

  link->overlays = overlays;
  link->url = g_strdup (url);
  g_ptr_array_add (overlays->links, link);
  if (dial (link, error))
    link->overlay.name = g_strdup (pong_ws_peer_get_name (link->peer));
}

Overlays *
overlays_new (Cli *cli, const OverlayHandlers *handlers, gpointer user_data)
{
  static const PongWsHandlers ws_handlers = { .message = on_message, .closed = on_closed };
  g_autoptr (Overlays) overlays = g_new0 (Overlays, 1);
  g_autoptr (GError) error = NULL;

  /* Once anyone can see us, we must get to say goodbye. */
  cli_catch_signals (cli);
  overlays->cli = cli;
  overlays->links = g_ptr_array_new_with_free_func (link_free);
  overlays->handlers = handlers;
  overlays->user_data = user_data;
  overlays->events = g_async_queue_new_full (event_free);
  overlays->wake_up = alarm_new (handle_events, overlays);
  overlays->ws = pong_ws_new_client (&limits, &ws_handlers, overlays, &error);
  for (GStrv url = cli->overlays; *url && !error; url++)
    add_link (overlays, *url, &error);
  if (!error)
    return g_steal_pointer (&overlays);
  cli_warn ("%s", error->message);
  cli->status = cli_status_of (error);
  return NULL;
}

void
overlays_free (Overlays *overlays)
{
  g_clear_pointer (&overlays->ws, pong_ws_free);
  alarm_free (overlays->wake_up);
  g_async_queue_unref (overlays->events);
  g_ptr_array_unref (overlays->links);
  g_free (overlays);
}

guint
overlays_count (const Overlays *overlays)
{
  return overlays->links->len;
}

Overlay *
overlays_get (const Overlays *overlays, guint index)
{
  return overlays->links->pdata[index];
}

Overlay *
overlays_find_ready (const Overlays *overlays)
{
  for (guint i = 0; i < overlays_count (overlays); i++) {
    if (overlays_get (overlays, i)->ready)
      return overlays_get (overlays, i);
  }
  return NULL;
}

void
overlays_send (Overlays *overlays, json_t *message)
{
  g_autofree char *text = pong_message_encode (message);

  json_decref (message);
  for (guint i = 0; i < overlays_count (overlays); i++) {
    Link *link = overlays->links->pdata[i];

    if (link->overlay.ready)
      pong_ws_peer_send (link->peer, text);
  }
}

void
overlay_send (Overlay *overlay, json_t *message)
{
  pong_message_send (((Link *) overlay)->peer, message);
}

/* Only a second push makes a controller, so the mode must not change before that one. */
void
overlay_take_control (Overlay *overlay, json_t *update)
{
  json_t *prelude = json_deep_copy (update);

  json_object_del (json_object_get (prelude, "params"), "mode");
  overlay_send (overlay, prelude);
  overlay_send (overlay, update);
}

void
overlay_subscribe (Overlay *overlay, const char *const *topics)
{
  json_t *names = json_array ();

  for (; *topics; topics++)
    json_array_append_new (names, json_string (*topics));
  overlay_send (overlay, json_pack ("{s:s, s:o}", "type", "subscribe", "topics", names));
  overlay_send (overlay, json_pack ("{s:s}", "type", "get"));
}

void
overlay_warn_lost (const Overlay *overlay, const char *advice)
{
  if (g_error_matches (overlay->error, PONG_WS_ERROR, PONG_WS_ERROR_REFUSED))
    advice = "PONG_TOKEN must hold the overlay's token.";
  else if (g_error_matches (overlay->error, PONG_WS_ERROR, PONG_WS_ERROR_TLS))
    advice = "SSL_CERT_FILE can name a private authority's certificate.";
  else if (is_refused (overlay))
    advice = "";
  cli_warn ("%s: %s.%s%s", overlay->name, overlay->error->message, *advice ? " " : "", advice);
}
