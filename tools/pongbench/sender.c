#include "tools/pongbench/sender.h"

#include <gio/gio.h>
#include <math.h>
#include <string.h>

/* An update's number travels as this share of 1. */
#define COUNT_SCALE 1e-12
#define COUNT_EXPONENT "e-12"
#define MAX_UPDATE_BYTES 4096

struct BenchUpdate {
  char *params;     /* a JSON object */
  GPtrArray *names; /* the same as properties */
  GArray *values;
};

struct BenchSender {
  GstElement *overlay;
  const BenchGame *game;
  BenchRoute route;
  char *counter_property;
  gint64 sent;

  PongWs *client;
  PongWsPeer *peer;
  GAsyncQueue *faults; /* strings, from the client's thread */
  GstPad *pad;
};

static char *
name_property (const char *param)
{
  return g_strdelimit (g_strdup (param), "_", '-');
}

static void
add_property (BenchUpdate *update, const char *param, const json_t *json)
{
  GValue value = G_VALUE_INIT;

  if (json_is_array (json))
    g_value_take_string (g_value_init (&value, G_TYPE_STRING), pong_message_encode (json));
  else if (json_is_boolean (json))
    g_value_set_boolean (g_value_init (&value, G_TYPE_BOOLEAN), json_is_true (json));
  else
    g_value_set_double (g_value_init (&value, G_TYPE_DOUBLE), json_number_value (json));
  g_ptr_array_add (update->names, name_property (param));
  g_array_append_val (update->values, value);
}

BenchUpdate *
bench_update_new (const BenchGame *game, double x, gboolean still)
{
  g_autoptr (json_t) params = game->describe (x, still);
  BenchUpdate *update = g_new0 (BenchUpdate, 1);
  const char *name;
  json_t *value;

  update->params = pong_message_encode (params);
  update->names = g_ptr_array_new_with_free_func (g_free);
  update->values = g_array_new (FALSE, FALSE, sizeof (GValue));
  g_array_set_clear_func (update->values, (GDestroyNotify) g_value_unset);
  json_object_foreach (params, name, value)
    add_property (update, name, value);
  return update;
}

void
bench_update_free (BenchUpdate *update)
{
  g_array_unref (update->values);
  g_ptr_array_unref (update->names);
  g_free (update->params);
  g_free (update);
}

static void
note_refusal (PongWsPeer *peer, const char *text, gsize length, gpointer faults)
{
  if (strstr (text, "\"type\":\"error\""))
    g_async_queue_push (faults, g_strdup (text));
}

static void
note_close (PongWsPeer *peer, const GError *error, gpointer faults)
{
  g_async_queue_push (faults, g_strdup (error ? error->message : "it hung up"));
}

static gboolean
open_socket (BenchSender *sender, GError **error)
{
  static const PongWsHandlers handlers = { .message = note_refusal, .closed = note_close };
  static const PongWsLimits limits = { 1, PONG_MAX_MESSAGE_BYTES,
    (gsize) BENCH_SENDER_WINDOW * MAX_UPDATE_BYTES };
  int port;

  g_object_get (sender->overlay, "current-port", &port, NULL);

  g_autofree char *url = g_strdup_printf ("ws://127.0.0.1:%d", port);

  sender->client = pong_ws_new_client (&limits, &handlers, sender->faults, error);
  sender->peer = sender->client ? pong_ws_dial (sender->client, url, NULL, NULL, error) : NULL;
  return sender->peer != NULL;
}

static void
open_pad (BenchSender *sender)
{
  g_autoptr (GstPad) control = gst_element_request_pad_simple (sender->overlay, "control");
  GstSegment segment;

  sender->pad = gst_object_ref_sink (gst_pad_new ("lines", GST_PAD_SRC));
  gst_segment_init (&segment, GST_FORMAT_BYTES);
  gst_pad_set_active (sender->pad, TRUE);
  gst_pad_link (sender->pad, control);
  gst_pad_push_event (sender->pad, gst_event_new_stream_start ("lines"));
  gst_pad_push_event (sender->pad, gst_event_new_segment (&segment));
}

BenchSender *
bench_sender_new (GstElement *overlay, const BenchGame *game, BenchRoute route, GError **error)
{
  BenchSender *sender = g_new0 (BenchSender, 1);

  *sender = (BenchSender){ overlay, game, route, name_property (game->counter),
    .faults = g_async_queue_new_full (g_free) };
  g_object_set (overlay, sender->counter_property, 0.0, NULL);
  if (route == BENCH_BY_PAD)
    open_pad (sender);
  if (route == BENCH_BY_SOCKET && !open_socket (sender, error))
    g_clear_pointer (&sender, bench_sender_free);
  return sender;
}

void
bench_sender_free (BenchSender *sender)
{
  g_clear_pointer (&sender->client, pong_ws_free);
  g_clear_pointer (&sender->peer, pong_ws_peer_unref);
  gst_clear_object (&sender->pad);
  g_async_queue_unref (sender->faults);
  g_free (sender->counter_property);
  g_free (sender);
}

static void
set_properties (BenchSender *sender, const BenchUpdate *update)
{
  g_object_setv (G_OBJECT (sender->overlay), update->names->len,
      (const char **) update->names->pdata, &g_array_index (update->values, GValue, 0));
  g_object_set (sender->overlay, sender->counter_property, sender->sent * COUNT_SCALE, NULL);
}

static void
send_line (BenchSender *sender, const BenchUpdate *update)
{
  char line[MAX_UPDATE_BYTES];
  int length = g_snprintf (line, sizeof line,
      "{\"type\":\"" PONG_MESSAGE_UPDATE "\",\"t\":%" G_GINT64_FORMAT "e-6,"
      "\"params\":{\"%s\":%" G_GINT64_FORMAT COUNT_EXPONENT ",%s}\n",
      g_get_monotonic_time (), sender->game->counter, sender->sent, update->params + strlen ("{"));

  if (sender->peer)
    pong_ws_peer_send (sender->peer, line);
  else if (gst_pad_push (sender->pad, gst_buffer_new_memdup (line, length)) != GST_FLOW_OK)
    g_async_queue_push (sender->faults, g_strdup ("its control pad takes no more"));
}

void
bench_sender_send (BenchSender *sender, const BenchUpdate *update)
{
  sender->sent++;
  (sender->route == BENCH_BY_PROPERTY ? set_properties : send_line) (sender, update);
}

gint64
bench_sender_count_in_flight (BenchSender *sender)
{
  double counter;

  g_object_get (sender->overlay, sender->counter_property, &counter, NULL);
  return sender->sent - llround (counter / COUNT_SCALE);
}

gboolean
bench_sender_check (BenchSender *sender, GError **error)
{
  g_autofree char *fault = g_async_queue_try_pop (sender->faults);

  if (fault)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, "the overlay refused an update: %s", fault);
  return !fault;
}
