/* The side of a peer that other threads touch: its references and its outbox. */
#include "net/ws-private.h"

#include <string.h>

/* What a close frame has room for. */
#define MAX_REASON_BYTES 123

gpointer
pong_ws_peer_new (gsize size, PongWs *ws, char *name)
{
  PongWsPeer *peer = g_atomic_rc_box_alloc0 (size);

  peer->ws = ws;
  peer->name = name;
  peer->inbox = g_string_new (NULL);
  g_mutex_init (&peer->lock);
  return peer;
}

static void
finalize (gpointer data)
{
  PongWsPeer *peer = data;

  g_mutex_clear (&peer->lock);
  g_clear_error (&peer->error);
  g_string_free (peer->inbox, TRUE);
  g_clear_pointer (&peer->response.body, g_bytes_unref);
  g_free (peer->response.head);
  g_free (peer->dismissal_reason);
  g_free (peer->token);
  g_free (peer->name);
}

PongWsPeer *
pong_ws_peer_ref (PongWsPeer *peer)
{
  return g_atomic_rc_box_acquire (peer);
}

void
pong_ws_peer_unref (PongWsPeer *peer)
{
  g_atomic_rc_box_release_full (peer, finalize);
}

const char *
pong_ws_peer_get_name (PongWsPeer *peer)
{
  return peer->name;
}

const char *
pong_ws_peer_get_token (PongWsPeer *peer)
{
  return peer->token;
}

gpointer
pong_ws_peer_get_data (PongWsPeer *peer)
{
  return g_atomic_pointer_get (&peer->data);
}

void
pong_ws_peer_set_data (PongWsPeer *peer, gpointer data)
{
  g_atomic_pointer_set (&peer->data, data);
}

void
pong_ws_peer_set_error (PongWsPeer *peer, PongWsError code, const char *format, ...)
{
  va_list arguments;

  if (peer->error)
    return;
  va_start (arguments, format);
  peer->error = g_error_new_valist (PONG_WS_ERROR, code, format, arguments);
  va_end (arguments);
}

static void
schedule_locked (PongWsPeer *peer)
{
  if (!peer->ws || peer->woken)
    return;
  peer->woken = TRUE;
  pong_ws_schedule_peer (peer->ws, peer);
}

void
pong_ws_peer_wake (PongWsPeer *peer)
{
  g_mutex_lock (&peer->lock);
  schedule_locked (peer);
  if (peer->ws)
    pong_ws_rouse (peer->ws);
  g_mutex_unlock (&peer->lock);
}

gboolean
pong_ws_peer_acknowledge_wake (PongWsPeer *peer)
{
  gboolean overflowed;

  g_mutex_lock (&peer->lock);
  peer->woken = FALSE;
  overflowed = peer->overflowed;
  g_mutex_unlock (&peer->lock);
  return !overflowed;
}

/* Even an empty message counts, or there would be no end to them. */
static gsize
backlog_share (GBytes *message)
{
  return MAX (g_bytes_get_size (message), 1);
}

static GBytes *
pop_locked (PongWsPeer *peer)
{
  GBytes *message = g_queue_pop_head (&peer->outbox);

  if (message)
    peer->backlog -= backlog_share (message);
  return message;
}

static void
empty_outbox_locked (PongWsPeer *peer)
{
  g_queue_clear_full (&peer->outbox, (GDestroyNotify) g_bytes_unref);
  peer->backlog = 0;
}

static void
push (PongWsPeer *peer, GBytes *message)
{
  g_mutex_lock (&peer->lock);
  if (peer->ws && !peer->overflowed && !peer->dismissal_code) {
    g_queue_push_tail (&peer->outbox, g_bytes_ref (message));
    peer->backlog += backlog_share (message);
    peer->overflowed = peer->backlog > peer->ws->limits.max_backlog;
    if (peer->overflowed)
      empty_outbox_locked (peer);
    schedule_locked (peer);
  }
  g_mutex_unlock (&peer->lock);
}

static void
rouse_if_scheduled (PongWsPeer *peer)
{
  g_mutex_lock (&peer->lock);
  if (peer->ws && peer->woken)
    pong_ws_rouse (peer->ws);
  g_mutex_unlock (&peer->lock);
}

void
pong_ws_send_to_all (PongWsPeer *const *peers, guint count, const char *text)
{
  g_autoptr (GBytes) message = g_bytes_new (text, strlen (text));

  for (guint i = 0; i < count; i++)
    push (peers[i], message);
  /* Only now, so that one turn serves them all. They may belong to several threads. */
  for (guint i = 0; i < count; i++)
    rouse_if_scheduled (peers[i]);
}

void
pong_ws_peer_send (PongWsPeer *peer, const char *text)
{
  pong_ws_send_to_all (&peer, 1, text);
}

/* A browser takes half a character for a protocol error. */
static char *
shorten_reason (const char *reason)
{
  const char *end;

  g_utf8_validate_len (reason, MIN (strlen (reason), MAX_REASON_BYTES), &end);
  return g_strndup (reason, end - reason);
}

void
pong_ws_peer_close (PongWsPeer *peer, guint16 code, const char *reason)
{
  g_return_if_fail (code >= 4000 && code <= 4999);

  g_mutex_lock (&peer->lock);
  if (!peer->dismissal_code) {
    peer->dismissal_code = code;
    peer->dismissal_reason = shorten_reason (reason ? reason : "");
    schedule_locked (peer);
  }
  g_mutex_unlock (&peer->lock);
  rouse_if_scheduled (peer);
}

guint16
pong_ws_peer_get_dismissal (PongWsPeer *peer)
{
  guint16 code;

  g_mutex_lock (&peer->lock);
  code = peer->dismissal_code;
  g_mutex_unlock (&peer->lock);
  return code;
}

GBytes *
pong_ws_peer_pop (PongWsPeer *peer)
{
  GBytes *message;

  g_mutex_lock (&peer->lock);
  message = pop_locked (peer);
  g_mutex_unlock (&peer->lock);
  return message;
}

gsize
pong_ws_peer_get_backlog (PongWsPeer *peer)
{
  gsize backlog;

  g_mutex_lock (&peer->lock);
  backlog = peer->backlog;
  g_mutex_unlock (&peer->lock);
  return backlog;
}

void
pong_ws_peer_detach (PongWsPeer *peer)
{
  g_mutex_lock (&peer->lock);
  peer->ws = NULL;
  empty_outbox_locked (peer);
  g_mutex_unlock (&peer->lock);
}
