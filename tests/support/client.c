#include "tests/support/client.h"

#include <check.h>
#include <string.h>

struct _TestClient {
  PongWs *ws;
  PongWsPeer *peer;
  GAsyncQueue *events;
};

typedef struct {
  enum { OPENED, MESSAGE, CLOSED } kind;
  char *text;
  GError *error;
} Event;

static void
event_free (Event *event)
{
  g_free (event->text);
  g_clear_error (&event->error);
  g_free (event);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Event, event_free)

static void
push_event (TestClient *client, Event event)
{
  g_async_queue_push (client->events, g_memdup2 (&event, sizeof event));
}

static Event *
pop_event (TestClient *client)
{
  Event *event = g_async_queue_timeout_pop (client->events, TEST_WAIT_SECONDS * G_TIME_SPAN_SECOND);

  ck_assert_msg (event, "nothing came from the server in %d s", TEST_WAIT_SECONDS);
  return event;
}

static void
on_opened (PongWsPeer *peer, gpointer client)
{
  push_event (client, (Event){ OPENED });
}

static void
on_message (PongWsPeer *peer, const char *text, gsize length, gpointer client)
{
  push_event (client, (Event){ MESSAGE, .text = g_strdup (text) });
}

static void
on_closed (PongWsPeer *peer, const GError *error, gpointer client)
{
  push_event (client, (Event){ CLOSED, .error = error ? g_error_copy (error) : NULL });
}

TestClient *
test_client_dial (const char *url, const char *token, GError **error)
{
  /* Wide, so that a test meets the server's limits and not these. */
  static const PongWsLimits limits = { 1, .max_message = 1 << 24, .max_backlog = 1 << 28 };
  static const PongWsHandlers handlers = { NULL, on_opened, on_message, on_closed };
  g_autoptr (TestClient) client = g_new0 (TestClient, 1);
  g_autoptr (Event) event = NULL;

  client->events = g_async_queue_new_full ((GDestroyNotify) event_free);
  client->ws = pong_ws_new_client (&limits, &handlers, client, NULL);
  ck_assert_ptr_nonnull (client->ws);
  client->peer = pong_ws_dial (client->ws, url, token, NULL, error);
  if (!client->peer)
    return NULL;

  event = pop_event (client);
  if (event->kind == OPENED)
    return g_steal_pointer (&client);
  g_propagate_error (error, g_steal_pointer (&event->error));
  return NULL;
}

TestClient *
test_client_connect (guint port)
{
  g_autofree char *url = g_strdup_printf ("ws://127.0.0.1:%u", port);
  g_autoptr (GError) error = NULL;
  TestClient *client = test_client_dial (url, NULL, &error);

  ck_assert_msg (client, "%s: %s", url, error ? error->message : "");
  return client;
}

void
test_client_send (TestClient *client, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  pong_ws_peer_send (client->peer, g_strdelimit (text, "'", '"'));
}

char *
test_client_receive_text (TestClient *client)
{
  g_autoptr (Event) event = pop_event (client);

  ck_assert_msg (event->kind == MESSAGE, "the connection closed: %s",
      event->error ? event->error->message : "normally");
  return g_steal_pointer (&event->text);
}

json_t *
test_client_receive (TestClient *client)
{
  g_autofree char *text = test_client_receive_text (client);
  json_t *message = pong_message_parse (text, strlen (text), NULL);

  ck_assert_msg (message, "not a JSON object: %.200s", text);
  return message;
}

json_t *
test_client_await (TestClient *client, const char *type)
{
  gint64 deadline = test_deadline ();

  for (;;) {
    g_autoptr (json_t) message = test_client_receive (client);

    if (g_str_equal (pong_message_get_type (message), type))
      return g_steal_pointer (&message);
    ck_assert_msg (g_get_monotonic_time () < deadline, "no \"%s\" message came", type);
  }
}

GError *
test_client_await_close (TestClient *client)
{
  gint64 deadline = test_deadline ();

  for (;;) {
    g_autoptr (Event) event = pop_event (client);

    if (event->kind == CLOSED)
      return g_steal_pointer (&event->error);
    ck_assert_msg (g_get_monotonic_time () < deadline, "the connection stayed open");
  }
}

PongWsPeer *
test_client_get_peer (TestClient *client)
{
  return client->peer;
}

void
test_client_free (TestClient *client)
{
  g_clear_pointer (&client->ws, pong_ws_free);
  g_clear_pointer (&client->peer, pong_ws_peer_unref);
  g_async_queue_unref (client->events);
  g_free (client);
}
