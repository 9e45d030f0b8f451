/* The side of a peer that other threads touch: its references and its outbox. */
#include "net/ws-private.h"

#include <string.h>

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
wake_locked (PongWsPeer *peer)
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
  wake_locked (peer);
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
backlog_share (gsize length)
{
  return MAX (length, 1);
}

static void
push_locked (PongWsPeer *peer, const char *text, gsize length)
{
  PongWsOutgoing *message = g_malloc (sizeof *message + LWS_PRE + length);

  message->link = (GList){ .data = message };
  message->length = length;
  memcpy (message->padded + LWS_PRE, text, length);
  g_queue_push_tail_link (&peer->outbox, &message->link);
  peer->backlog += backlog_share (length);
}

static PongWsOutgoing *
pop_locked (PongWsPeer *peer)
{
  GList *link = g_queue_pop_head_link (&peer->outbox);
  PongWsOutgoing *message = link ? link->data : NULL;

  if (message)
    peer->backlog -= backlog_share (message->length);
  return message;
}

static void
empty_outbox_locked (PongWsPeer *peer)
{
  while (peer->outbox.length > 0)
    g_free (pop_locked (peer));
}

void
pong_ws_peer_send (PongWsPeer *peer, const char *text)
{
  gsize length = strlen (text);

  g_mutex_lock (&peer->lock);
  if (peer->ws && !peer->overflowed) {
    peer->overflowed = peer->backlog + backlog_share (length) > peer->ws->limits.max_backlog;
    if (peer->overflowed)
      empty_outbox_locked (peer);
    else
      push_locked (peer, text, length);
    wake_locked (peer);
  }
  g_mutex_unlock (&peer->lock);
}

PongWsOutgoing *
pong_ws_peer_pop (PongWsPeer *peer)
{
  PongWsOutgoing *message;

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
