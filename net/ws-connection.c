/* A connection at either end: messages in and out, timeouts and closing. */
#include "net/ws-private.h"

#include <string.h>

#define PING_SECONDS 4     /* of silence, before a ping */
#define SILENCE_SECONDS 12 /* before the peer counts as gone */
#define CLOSING_SECONDS 1

/* Then the other peers get their turn. */
#define MESSAGES_PER_TURN 64

static const char *
close_reason (enum lws_close_status code)
{
  switch ((int) code) {
    case LWS_CLOSE_STATUS_UNACCEPTABLE_OPCODE:
      return "only text messages are accepted";
    case LWS_CLOSE_STATUS_INVALID_PAYLOAD:
      return "text is not UTF-8";
    case LWS_CLOSE_STATUS_POLICY_VIOLATION:
      return "messages are not being read";
    case LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE:
      return "message is too long";
    case PONG_WS_CLOSE_TRY_LATER:
      return "too many connections";
    case PONG_WS_CLOSE_TOO_FAST:
      return "too many messages";
    default:
      return "";
  }
}

static const char *
explain_close (PongWsPeer *peer, enum lws_close_status code)
{
  return code == pong_ws_peer_get_dismissal (peer) ? peer->dismissal_reason : close_reason (code);
}

static void
note_close_code (PongWsPeer *peer, guint code, const char *reason)
{
  if (code != LWS_CLOSE_STATUS_NORMAL && code != LWS_CLOSE_STATUS_GOINGAWAY)
    pong_ws_peer_set_error (
        peer, PONG_WS_ERROR_CLOSED, "closed with code %u%s%s", code, *reason ? ": " : "", reason);
}

static void
set_state (PongWsPeer *peer, PongWsPeerState state)
{
  peer->state = state;
  peer->ticks = 0;
}

void
pong_ws_connection_set_paused (PongWsPeer *peer, gboolean paused)
{
  if (peer->paused != paused)
    lws_rx_flow_control (peer->wsi, !paused);
  peer->paused = paused;
}

void
pong_ws_connection_cancel_backstop (PongWsPeer *peer)
{
  lws_set_timeout (peer->wsi, NO_PENDING_TIMEOUT, 0);
}

static void
close_socket (PongWsPeer *peer)
{
  lws_set_timeout (peer->wsi, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
}

void
pong_ws_connection_drop (PongWsPeer *peer)
{
  set_state (peer, PONG_WS_PEER_DROPPED);
  if (peer->wsi)
    close_socket (peer);
  else
    pong_ws_peer_wake (peer);
}

gboolean
pong_ws_connection_is_wanted (PongWsPeer *peer)
{
  return peer->state == PONG_WS_PEER_CONNECTING && !peer->error;
}

void
pong_ws_connection_open (PongWsPeer *peer)
{
  set_state (peer, PONG_WS_PEER_OPEN);
  pong_ws_rate_init (&peer->rate, &peer->ws->limits, lws_get_socket_fd (peer->wsi));
  lws_callback_on_writable (peer->wsi);
  if (peer->announced && peer->ws->handlers.opened)
    peer->ws->handlers.opened (peer, peer->ws->user_data);
}

void
pong_ws_connection_close (PongWsPeer *peer, enum lws_close_status code)
{
  if (peer->state > PONG_WS_PEER_OPEN)
    return;
  note_close_code (peer, code, explain_close (peer, code));
  if (peer->state == PONG_WS_PEER_CONNECTING) {
    pong_ws_connection_drop (peer);
    return;
  }
  set_state (peer, PONG_WS_PEER_CLOSING);
  peer->close_code = code;
  /* Bytes left unread would turn the close into a reset. */
  pong_ws_connection_set_paused (peer, FALSE);
  lws_callback_on_writable (peer->wsi);
}

void
pong_ws_connection_throttle (PongWsPeer *peer)
{
  if (peer->state == PONG_WS_PEER_OPEN &&
      pong_ws_peer_get_backlog (peer) > peer->ws->limits.max_backlog / 4)
    pong_ws_connection_set_paused (peer, TRUE);
}

static gboolean
has_waited (PongWsPeer *peer, guint seconds)
{
  return peer->ticks > seconds * PONG_WS_TICKS_PER_SECOND;
}

static void
check_for_life (PongWsPeer *peer)
{
  if (peer->ws->limits.may_idle && !peer->paused)
    return;
  if (peer->ticks == PING_SECONDS * PONG_WS_TICKS_PER_SECOND) {
    peer->ping_due = TRUE;
    lws_callback_on_writable (peer->wsi);
  }
  if (!has_waited (peer, SILENCE_SECONDS))
    return;

  if (peer->paused) {
    pong_ws_connection_close (peer, LWS_CLOSE_STATUS_POLICY_VIOLATION);
  } else {
    pong_ws_peer_set_error (
        peer, PONG_WS_ERROR_UNREACHABLE, "no sign of life for %d s", SILENCE_SECONDS);
    pong_ws_connection_drop (peer);
  }
}

void
pong_ws_connection_tick (PongWsPeer *peer)
{
  if (!peer->wsi)
    return;
  peer->ticks++;

  if (peer->state == PONG_WS_PEER_OPEN) {
    if (pong_ws_rate_count_bytes (&peer->rate))
      check_for_life (peer);
    else
      pong_ws_connection_close (peer, PONG_WS_CLOSE_TOO_FAST);
  } else if (peer->state != PONG_WS_PEER_CONNECTING) {
    if (has_waited (peer, CLOSING_SECONDS))
      close_socket (peer);
  } else if (has_waited (peer, peer->ws->handshake_seconds)) {
    pong_ws_peer_set_error (
        peer, PONG_WS_ERROR_UNREACHABLE, "no answer within %u s", peer->ws->handshake_seconds);
    close_socket (peer);
  }
}

/* Unlike GLib, RFC 6455 takes U+0000 for a character like any other. */
static gboolean
is_utf8 (const GString *text)
{
  for (const char *run = text->str; run < text->str + text->len; run += strlen (run) + 1) {
    if (!g_utf8_validate (run, -1, NULL))
      return FALSE;
  }
  return TRUE;
}

static void
deliver (PongWsPeer *peer)
{
  PongWs *ws = peer->ws;

  if (!is_utf8 (peer->inbox))
    pong_ws_connection_close (peer, LWS_CLOSE_STATUS_INVALID_PAYLOAD);
  else if (ws->handlers.message)
    ws->handlers.message (peer, peer->inbox->str, peer->inbox->len, ws->user_data);
  g_string_truncate (peer->inbox, 0);
}

static void
receive (PongWsPeer *peer, const char *piece, gsize length)
{
  gsize room = peer->ws->limits.max_message - peer->inbox->len;

  if (peer->state != PONG_WS_PEER_OPEN || pong_ws_peer_get_dismissal (peer))
    return;
  peer->ticks = 0;

  if (lws_frame_is_binary (peer->wsi)) {
    pong_ws_connection_close (peer, LWS_CLOSE_STATUS_UNACCEPTABLE_OPCODE);
  } else if (length > room || lws_remaining_packet_payload (peer->wsi) > room - length) {
    pong_ws_connection_close (peer, LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE);
  } else if (lws_remaining_packet_payload (peer->wsi) == 0 &&
      !pong_ws_rate_count_frame (&peer->rate)) {
    pong_ws_connection_close (peer, PONG_WS_CLOSE_TOO_FAST);
  } else {
    g_string_append_len (peer->inbox, piece, length);
    if (lws_is_final_fragment (peer->wsi))
      deliver (peer);
  }
}

static void
receive_pong (PongWsPeer *peer)
{
  if (peer->state != PONG_WS_PEER_OPEN)
    return;
  peer->ticks = 0;
  if (!pong_ws_rate_count_frame (&peer->rate))
    pong_ws_connection_close (peer, PONG_WS_CLOSE_TOO_FAST);
}

/* A stranger's words end up in logs and terminals. */
static char *
printable (const guint8 *bytes, gsize length)
{
  char *text = g_strndup ((const char *) bytes, length);

  for (char *c = text; *c; c++)
    *c = g_ascii_isprint (*c) ? *c : '?';
  return text;
}

static void
receive_close (PongWsPeer *peer, const guint8 *payload, gsize length)
{
  if (peer->state == PONG_WS_PEER_OPEN && length >= 2) {
    g_autofree char *reason = printable (payload + 2, length - 2);
    guint code = payload[0] << 8 | payload[1];

    /* libwebsockets has overwritten a code that it does not know. */
    if (g_str_equal (reason, close_reason (PONG_WS_CLOSE_TRY_LATER)))
      code = PONG_WS_CLOSE_TRY_LATER;
    note_close_code (peer, code, reason);
  }
  set_state (peer, PONG_WS_PEER_CLOSING);
  peer->close_code = 0;
}

/* The functions that write return what libwebsockets wants of a callback: -1 closes. */

static int
write_ping (PongWsPeer *peer)
{
  /* libwebsockets does not report the answer to an empty ping. */
  guint8 padded[LWS_PRE + 1] = { 0 };

  peer->ping_due = FALSE;
  lws_callback_on_writable (peer->wsi);
  return lws_write (peer->wsi, padded + LWS_PRE, 1, LWS_WRITE_PING) < 0 ? -1 : 0;
}

static int
write_close (PongWsPeer *peer)
{
  const char *reason = explain_close (peer, peer->close_code);

  lws_close_reason (peer->wsi, peer->close_code, (guint8 *) reason, strlen (reason));
  peer->close_code = 0;
  return -1;
}

static int
write_messages (PongWsPeer *peer)
{
  /* What a full socket did not take stays with libwebsockets: one message at most. */
  for (int i = 0; i < MESSAGES_PER_TURN && !lws_partial_buffered (peer->wsi); i++) {
    g_autoptr (GBytes) message = pong_ws_peer_pop (peer);

    if (!message) {
      pong_ws_connection_set_paused (peer, FALSE);
      return peer->close_code ? write_close (peer) : 0;
    }
    pong_ws_stage (peer->ws, g_bytes_get_data (message, NULL), g_bytes_get_size (message));
    if (!pong_ws_write_staged (peer->ws, peer->wsi, LWS_WRITE_TEXT))
      return -1;
    /* We are not listening, so taking our bytes is the only sign of life that it can give. */
    if (peer->paused)
      peer->ticks = 0;
  }
  lws_callback_on_writable (peer->wsi);
  return 0;
}

static int
write_next (PongWsPeer *peer)
{
  if (peer->state != PONG_WS_PEER_OPEN && !peer->close_code)
    return 0;
  return peer->ping_due ? write_ping (peer) : write_messages (peer);
}

static void
lose_socket (PongWsPeer *peer)
{
  peer->wsi = NULL;
  if (peer->state == PONG_WS_PEER_CONNECTING) {
    /* There may be another address to try. */
    pong_ws_peer_wake (peer);
    return;
  }
  if (peer->state == PONG_WS_PEER_OPEN)
    pong_ws_peer_set_error (peer, PONG_WS_ERROR_UNREACHABLE, "the connection broke");
  pong_ws_remove_peer (peer->ws, peer);
}

int
pong_ws_connection_callback (
    PongWsPeer *peer, enum lws_callback_reasons reason, const void *in, gsize length)
{
  switch (reason) {
    case LWS_CALLBACK_RECEIVE:
    case LWS_CALLBACK_CLIENT_RECEIVE:
      peer->ws->n_reads++;
      receive (peer, in, length);
      return 0;
    case LWS_CALLBACK_RECEIVE_PONG:
    case LWS_CALLBACK_CLIENT_RECEIVE_PONG:
      receive_pong (peer);
      return 0;
    case LWS_CALLBACK_SERVER_WRITEABLE:
    case LWS_CALLBACK_CLIENT_WRITEABLE:
      return write_next (peer);
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
      receive_close (peer, in, length);
      return 0;
    case LWS_CALLBACK_WSI_DESTROY:
      lose_socket (peer);
      return 0;
    default:
      return 0;
  }
}
