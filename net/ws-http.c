/* A plain HTTP exchange on a site's socket, without blocking.
 *
 * libwebsockets spins if input arrives while a response waits for room, and stops reporting room
 * if it is told not to read. So a socket that is full is paused, and tried again on a timer. */
#include <string.h>

#include "net/ws-private.h"
#include "net/ws-request.h"

/* One TLS record, and less than a socket takes once it has room. */
#define PIECE_BYTES 16384

#define RETRY_MICROSECONDS (10 * LWS_US_PER_MS)
#define STALLED_RETRY_MICROSECONDS (250 * LWS_US_PER_MS)

/* The head leaves in one packet with the start of the body. */
static gboolean
write_piece (PongWsPeer *peer)
{
  g_autofree char *head = g_steal_pointer (&peer->response.head);
  g_autoptr (GBytes) body = g_steal_pointer (&peer->response.body);
  gsize left = body ? g_bytes_get_size (body) : 0;
  gsize length = MIN (left, PIECE_BYTES);

  if (head)
    pong_ws_stage (peer->ws, head, strlen (head));
  if (body)
    pong_ws_stage (peer->ws, g_bytes_get_data (body, NULL), length);
  if (length < left)
    peer->response.body = g_bytes_new_from_bytes (body, length, left - length);
  pong_ws_note_progress (peer->ws, peer);
  return pong_ws_write_staged (peer->ws, peer->wsi, LWS_WRITE_HTTP);
}

static int
await_next_request (PongWsPeer *peer)
{
  pong_ws_connection_set_paused (peer, FALSE);
  if (lws_http_transaction_completed (peer->wsi))
    return -1;
  pong_ws_connection_cancel_backstop (peer);
  return 0;
}

static void
await_room (PongWsPeer *peer)
{
  /* Paused, libwebsockets would never send the rest of a piece. */
  pong_ws_connection_set_paused (peer, !lws_partial_buffered (peer->wsi));
  lws_set_timer_usecs (
      peer->wsi, peer->ticks > 1 ? STALLED_RETRY_MICROSECONDS : RETRY_MICROSECONDS);
}

int
pong_ws_http_resume (PongWsPeer *peer)
{
  if (!pong_ws_connection_is_wanted (peer))
    return -1;
  while (!lws_send_pipe_choked (peer->wsi)) {
    if (!peer->response.head && !peer->response.body)
      return await_next_request (peer);
    if (!write_piece (peer))
      return -1;
  }
  await_room (peer);
  return 0;
}

int
pong_ws_http_serve (PongWsPeer *peer, PongWsFiles *files, const char *path)
{
  struct lws *wsi = peer->wsi;

  if (!pong_ws_request_is_get (wsi) && !pong_ws_request_is_head (wsi)) {
    pong_ws_request_refuse (
        wsi, "405 Method Not Allowed", "Allow: GET, HEAD\r\n", "Only GET and HEAD are allowed.");
    return -1;
  }
  if (pong_ws_request_has_body (wsi)) {
    pong_ws_request_refuse (wsi, "400 Bad Request", "", "A request cannot have a body.");
    return -1;
  }
  peer->response = pong_ws_files_answer (files, wsi, path);
  pong_ws_connection_cancel_backstop (peer);
  return pong_ws_http_resume (peer);
}
