#include "tests/fuzz/wire.h"

#include <string.h>

struct _PongWs {
  PongWsLimits limits;
  PongWsHandlers handlers;
  gpointer user_data;
  GPtrArray *peers;
};

struct _PongWsPeer {
  PongWs *ws; /* NULL once it has ended */
  gboolean closing;
  char *token;
  gpointer data;
};

static PongWs *last_server;
static PongWsPeer *last_dialled;

G_DEFINE_QUARK (pong_ws_error, pong_ws_error)

PongWs *
pong_ws_new_client (
    const PongWsLimits *limits, const PongWsHandlers *handlers, gpointer user_data, GError **error)
{
  PongWs ws = { *limits, *handlers, user_data,
    g_ptr_array_new_with_free_func ((GDestroyNotify) pong_ws_peer_unref) };

  return g_memdup2 (&ws, sizeof ws);
}

PongWs *
pong_ws_new_server (const char *host, guint16 port, gboolean loopback_only,
    const PongWsLimits *limits, const PongWsHandlers *handlers, gpointer user_data, GError **error)
{
  return last_server = pong_ws_new_client (limits, handlers, user_data, error);
}

PongWs *
pong_ws_new_site (const char *host, guint16 port, const PongWsSite *site,
    const PongWsLimits *limits, const PongWsHandlers *handlers, gpointer user_data, GError **error)
{
  return pong_ws_new_server (host, port, FALSE, limits, handlers, user_data, error);
}

guint16
pong_ws_get_port (PongWs *server)
{
  return 1;
}

void
pong_ws_free (PongWs *ws)
{
  for (guint i = 0; i < ws->peers->len; i++)
    wire_hang_up (ws->peers->pdata[i]);
  g_ptr_array_unref (ws->peers);
  g_free (ws);
}

static PongWsPeer *
open_peer (PongWs *ws, const char *token, gpointer data)
{
  PongWsPeer *peer = g_rc_box_new (PongWsPeer);

  *peer = (PongWsPeer){ .ws = ws, .token = g_strdup (token), .data = data };
  g_ptr_array_add (ws->peers, pong_ws_peer_ref (peer));
  if (ws->handlers.opened)
    ws->handlers.opened (peer, ws->user_data);
  return peer;
}

PongWsPeer *
pong_ws_dial (
    PongWs *client, const char *url, const char *token, gpointer peer_data, GError **error)
{
  return last_dialled = open_peer (client, token, peer_data);
}

PongWsPeer *
pong_ws_peer_ref (PongWsPeer *peer)
{
  return g_rc_box_acquire (peer);
}

static void
clear_peer (gpointer peer)
{
  g_free (((PongWsPeer *) peer)->token);
}

void
pong_ws_peer_unref (PongWsPeer *peer)
{
  g_rc_box_release_full (peer, clear_peer);
}

void
pong_ws_send_to_all (PongWsPeer *const *peers, guint count, const char *text)
{
  g_autoptr (json_t) message = pong_message_parse (text, strlen (text), NULL);

  if (!message || !*pong_message_get_type (message))
    g_error ("'%s' was sent, which is no message", text);
  for (guint i = 0; i < count; i++) {
    if (wire_is_open (peers[i]))
      wire_on_sent (peers[i], message);
  }
}

void
pong_ws_peer_send (PongWsPeer *peer, const char *text)
{
  pong_ws_send_to_all (&peer, 1, text);
}

gsize
pong_ws_peer_get_backlog (PongWsPeer *peer)
{
  return 0;
}

void
pong_ws_peer_close (PongWsPeer *peer, guint16 code, const char *reason)
{
  g_assert_true (code >= 4000 && code <= 4999);
  peer->closing = TRUE;
}

const char *
pong_ws_peer_get_token (PongWsPeer *peer)
{
  return peer->token;
}

const char *
pong_ws_peer_get_name (PongWsPeer *peer)
{
  return "peer";
}

gpointer
pong_ws_peer_get_data (PongWsPeer *peer)
{
  return peer->data;
}

void
pong_ws_peer_set_data (PongWsPeer *peer, gpointer data)
{
  peer->data = data;
}

PongWsPeer *
wire_connect (const char *token)
{
  return open_peer (last_server, token, NULL);
}

PongWsPeer *
wire_get_dialled (void)
{
  return last_dialled;
}

gboolean
wire_is_open (const PongWsPeer *peer)
{
  return peer && peer->ws && !peer->closing;
}

void
wire_say (PongWsPeer *peer, const char *text)
{
  gsize length = strlen (text);

  if (wire_is_open (peer) && length <= peer->ws->limits.max_message &&
      g_utf8_validate (text, -1, NULL))
    peer->ws->handlers.message (peer, text, length, peer->ws->user_data);
  else
    wire_hang_up (peer);
}

void
wire_hang_up (PongWsPeer *peer)
{
  PongWs *ws = peer ? g_steal_pointer (&peer->ws) : NULL;

  if (ws)
    ws->handlers.closed (peer, NULL, ws->user_data);
}
