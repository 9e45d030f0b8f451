/* The service thread: it owns the libwebsockets context and the list of peers. */
#include "net/ws-private.h"

#include <gio/gio.h>
#include <signal.h>
#include <unistd.h>

/* One read from each socket a turn, and this small, so that a flood cannot starve the others. */
#define READ_BYTES 4096
#define WRITE_BYTES 65536

#define HANDSHAKE_SECONDS 5

/* For libwebsockets' own timeouts. Ours come first, and can name their cause. */
#define BACKSTOP_SECONDS 30

/* libwebsockets finds a socket either at once, in a table as long as "ulimit -n", or by searching
 * a list as long as we ask for. The table is the better deal up to this length. */
#define MAX_TABLE_LENGTH 65536

/* Each turn polls every socket, so a crowd's messages are left to gather between turns. */
#define CROWD_SOCKETS 256
#define TURN_MICROSECONDS_PER_SOCKET 8
#define MAX_TURN_MICROSECONDS 25000

const lws_retry_bo_t pong_ws_no_pings = { 0 };

static void tick (lws_sorted_usec_list_t *timer);

/* Not G_DEFINE_QUARK, whose unlocked cache is a data race. */
GQuark
pong_ws_error_quark (void)
{
  return g_quark_from_static_string ("pong-ws-error-quark");
}

static void
schedule_tick (PongWs *ws)
{
  lws_sul_schedule (ws->context, 0, &ws->tick, tick, ws->tick_length);
}

/* One timer serves all peers, because libwebsockets keeps its timers in a sorted list. */
static void
tick (lws_sorted_usec_list_t *timer)
{
  PongWs *ws = lws_container_of (timer, PongWs, tick);

  for (GList *link = ws->peers.head; link; link = link->next)
    pong_ws_connection_tick (link->data);
  if (ws->peers.length > 0)
    schedule_tick (ws);
}

void
pong_ws_add_peer (PongWs *ws, PongWsPeer *peer)
{
  if (ws->peers.length == 0)
    schedule_tick (ws);
  peer->link.data = pong_ws_peer_ref (peer);
  g_queue_push_tail_link (&ws->peers, &peer->link);
}

void
pong_ws_announce_peer (PongWs *ws, PongWsPeer *peer)
{
  peer->announced = TRUE;
  ws->n_announced++;
}

void
pong_ws_remove_peer (PongWs *ws, PongWsPeer *peer)
{
  g_queue_unlink (&ws->peers, &peer->link);
  pong_ws_peer_detach (peer);
  if (ws->role->clear_peer)
    ws->role->clear_peer (peer);
  if (peer->announced) {
    ws->n_announced--;
    if (ws->handlers.closed)
      ws->handlers.closed (peer, peer->error, ws->user_data);
  }
  pong_ws_peer_unref (peer);

  /* After a timer, lws_service () goes back to sleep; a stop may be waiting for this. */
  if (ws->peers.length == 0)
    lws_cancel_service (ws->context);
}

void
pong_ws_note_progress (PongWs *ws, PongWsPeer *peer)
{
  peer->ticks = 0;
  g_queue_unlink (&ws->peers, &peer->link);
  g_queue_push_tail_link (&ws->peers, &peer->link);
}

void
pong_ws_stage (PongWs *ws, gconstpointer bytes, gsize length)
{
  g_byte_array_append (ws->staged, bytes, length);
}

gboolean
pong_ws_write_staged (PongWs *ws, struct lws *wsi, enum lws_write_protocol kind)
{
  int written = lws_write (wsi, ws->staged->data + LWS_PRE, ws->staged->len - LWS_PRE, kind);

  g_byte_array_set_size (ws->staged, LWS_PRE);
  return written >= 0;
}

void
pong_ws_schedule_peer (PongWs *ws, PongWsPeer *peer)
{
  g_mutex_lock (&ws->lock);
  g_queue_push_tail (&ws->woken, pong_ws_peer_ref (peer));
  g_mutex_unlock (&ws->lock);
}

void
pong_ws_rouse (PongWs *ws)
{
  g_mutex_lock (&ws->lock);
  if (!ws->roused)
    lws_cancel_service (ws->context);
  ws->roused = TRUE;
  g_mutex_unlock (&ws->lock);
}

gboolean
pong_ws_is_stopping (PongWs *ws)
{
  gboolean stopping;

  g_mutex_lock (&ws->lock);
  stopping = ws->stopping;
  g_mutex_unlock (&ws->lock);
  return stopping;
}

static gboolean
find_socket (PongWs *ws, PongWsPeer *peer)
{
  return peer->state == PONG_WS_PEER_CONNECTING && ws->role->connect && ws->role->connect (peer);
}

static void
attend_to_peer (PongWs *ws, PongWsPeer *peer)
{
  /* A dial, which is announced by returning it. */
  if (!peer->link.data) {
    pong_ws_add_peer (ws, peer);
    pong_ws_announce_peer (ws, peer);
    if (ws->n_announced > ws->limits.max_peers)
      pong_ws_connection_close (peer, PONG_WS_CLOSE_TRY_LATER);
  }
  if (!pong_ws_peer_acknowledge_wake (peer))
    pong_ws_connection_close (peer, LWS_CLOSE_STATUS_POLICY_VIOLATION);
  if (pong_ws_peer_get_dismissal (peer))
    pong_ws_connection_close (peer, pong_ws_peer_get_dismissal (peer));

  if (!peer->wsi && !find_socket (ws, peer))
    pong_ws_remove_peer (ws, peer);
  else if (peer->state == PONG_WS_PEER_OPEN)
    lws_callback_on_writable (peer->wsi);
}

static void
attend_to_woken_peers (PongWs *ws)
{
  GQueue woken;
  PongWsPeer *peer;

  g_mutex_lock (&ws->lock);
  woken = ws->woken;
  g_queue_init (&ws->woken);
  ws->roused = FALSE;
  g_mutex_unlock (&ws->lock);

  while ((peer = g_queue_pop_head (&woken))) {
    if (peer->ws)
      attend_to_peer (ws, peer);
    pong_ws_peer_unref (peer);
  }
}

/* A lone speaker in a quiet crowd gains nothing from waiting. */
static gboolean
is_crowded (PongWs *ws)
{
  return ws->peers.length > CROWD_SOCKETS && ws->n_reads > 1;
}

static void
pace (PongWs *ws)
{
  gint64 length = MIN (ws->peers.length * TURN_MICROSECONDS_PER_SOCKET, MAX_TURN_MICROSECONDS);
  gint64 rest = ws->turn_start + length - g_get_monotonic_time ();

  if (is_crowded (ws) && !ws->hurried && rest > 0)
    g_usleep (rest);
  ws->n_reads = 0;
  ws->hurried = FALSE;
  ws->turn_start = g_get_monotonic_time ();
}

static void
serve_one_turn (PongWs *ws)
{
  lws_service (ws->context, 0);
  /* In this order, what is sent during the rest leaves with the very next poll. */
  pace (ws);
  attend_to_woken_peers (ws);
}

static void
close_all_peers (PongWs *ws)
{
  /* A client's last words are worth a wait. A server's stop may be holding up an application. */
  if (!ws->role->connect) {
    ws->tick_length /= 10;
    schedule_tick (ws);
  }
  attend_to_woken_peers (ws);
  for (GList *link = ws->peers.head; link; link = link->next)
    pong_ws_connection_close (link->data, LWS_CLOSE_STATUS_GOINGAWAY);
  while (ws->peers.length > 0)
    serve_one_turn (ws);
}

/* OpenSSL writes without MSG_NOSIGNAL. Blocked, its SIGPIPE ends with this thread. */
static void
block_sigpipe (void)
{
  sigset_t signals;

  sigemptyset (&signals);
  sigaddset (&signals, SIGPIPE);
  pthread_sigmask (SIG_BLOCK, &signals, NULL);
}

static gpointer
serve (gpointer data)
{
  PongWs *ws = data;

  block_sigpipe ();
  while (!pong_ws_is_stopping (ws))
    serve_one_turn (ws);
  close_all_peers (ws);
  lws_sul_cancel (&ws->tick);
  return NULL;
}

gpointer
pong_ws_new (gsize size, const PongWsRole *role, const PongWsLimits *limits,
    const PongWsHandlers *handlers, gpointer user_data)
{
  PongWs *ws = g_malloc0 (size);

  ws->role = role;
  ws->tick_length = LWS_US_PER_SEC / PONG_WS_TICKS_PER_SECOND;
  ws->handshake_seconds = HANDSHAKE_SECONDS;
  ws->staged = g_byte_array_set_size (g_byte_array_new (), LWS_PRE);
  ws->limits = *limits;
  ws->handlers = *handlers;
  ws->user_data = user_data;
  ws->protocols[0] = (struct lws_protocols){
    .name = "pong",
    .callback = role->callback,
    .rx_buffer_size = READ_BYTES,
    .tx_packet_size = WRITE_BYTES,
  };
  g_mutex_init (&ws->lock);
  return ws;
}

/* lws_create_context () logs to stderr, and has the whole process ignore SIGPIPE. */
static struct lws_context *
create_context_discreetly (const struct lws_context_creation_info *info)
{
  static GMutex lock;
  struct lws_context *context;
  struct sigaction action;

  g_mutex_lock (&lock);
  lws_set_log_level (0, NULL);
  sigaction (SIGPIPE, NULL, &action);
  context = lws_create_context (info);
  sigaction (SIGPIPE, &action, NULL);
  g_mutex_unlock (&lock);
  return context;
}

gboolean
pong_ws_create_context (
    PongWs *ws, struct lws_context_creation_info *info, guint max_sockets, GError **error)
{
  guint64 vhost_options = info->options;

  info->user = ws;
  info->protocols = ws->protocols;
  info->uid = info->gid = -1;
  info->retry_and_idle_policy = &pong_ws_no_pings;
  info->timeout_secs = BACKSTOP_SECONDS;
  info->http_proxy_address = ""; /* NULL would mean $http_proxy, even for loopback */
  info->pt_serv_buf_size = info->max_http_header_data = PONG_WS_MAX_HEADER_BYTES;
  info->max_http_header_pool = MIN (max_sockets, G_MAXINT16);
  info->fd_limit_per_thread = sysconf (_SC_OPEN_MAX) > MAX_TABLE_LENGTH ? max_sockets : 0;

  /* Given a TLS option, each context would redo global set-up under the feet of the others. */
  info->options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS;
  ws->context = create_context_discreetly (info);
  info->options = vhost_options;
  ws->vhost = ws->context ? lws_create_vhost (ws->context, info) : NULL;
  if (!ws->vhost)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED,
        "cannot start libwebsockets: out of memory or file descriptors");
  return ws->vhost != NULL;
}

gboolean
pong_ws_start (PongWs *ws, GError **error)
{
  ws->thread = g_thread_try_new ("pong-ws", serve, ws, error);
  return ws->thread != NULL;
}

static void
stop (PongWs *ws)
{
  g_mutex_lock (&ws->lock);
  ws->stopping = TRUE;
  g_mutex_unlock (&ws->lock);
  lws_cancel_service (ws->context);
  g_thread_join (ws->thread);
}

void
pong_ws_free (PongWs *ws)
{
  if (ws->thread)
    stop (ws);
  g_queue_clear_full (&ws->woken, (GDestroyNotify) pong_ws_peer_unref);
  g_clear_pointer (&ws->context, lws_context_destroy);
  ws->role->clear (ws);
  g_byte_array_unref (ws->staged);
  g_mutex_clear (&ws->lock);
  g_free (ws);
}
