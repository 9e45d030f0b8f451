/* The server: who gets in. */
#include <fcntl.h>
#include <gio/gio.h>
#include <unistd.h>

#include "net/ws-identity.h"
#include "net/ws-listener.h"
#include "net/ws-private.h"
#include "net/ws-request.h"

#define MIN_STRANGERS 64
#define MIN_ACCEPTS_PER_TURN 16
#define PEERS_PER_ACCEPT 16
/* A browser opens up to six connections for files, and one for its WebSocket. */
#define MAX_SITE_STRANGERS 8192
/* For the rest of the process, and for sockets that are being dropped. */
#define RESERVED_DESCRIPTORS 128
/* Phones share a crowded network, and may have TLS to negotiate. */
#define SITE_HANDSHAKE_SECONDS 10
/* The longest name that libwebsockets can match. */
#define MAX_SUBPROTOCOL 63

typedef struct {
  PongWs ws;
  PongWsListener listener;
  guint max_strangers; /* sockets that have not been let in as peers */
  PongWsFiles *files;  /* a site's */
  SSL_CTX *tls;        /* belongs to libwebsockets */
  /* libwebsockets only accepts the name of one of our protocols, so we rename ours to suit. */
  char subprotocol[MAX_SUBPROTOCOL + 1];
} Server;

/* Only the first subprotocol matters, and libwebsockets would refuse a long list. */
static const struct lws_token_limits header_limits = {
  .token_limit[WSI_TOKEN_PROTOCOL] = MAX_SUBPROTOCOL,
};

/* The newcomer wins, or idle sockets could keep real clients out. */
static void
drop_oldest_stranger (PongWs *ws)
{
  for (GList *link = ws->peers.head; link; link = link->next) {
    PongWsPeer *peer = link->data;

    if (!peer->announced && peer->state != PONG_WS_PEER_DROPPED) {
      pong_ws_connection_drop (peer);
      return;
    }
  }
}

static gboolean
accept_client (Server *server)
{
  PongWs *ws = &server->ws;
  char *name = NULL;
  int fd = pong_ws_listener_accept (&server->listener, &name);
  g_autoptr (PongWsPeer) peer = NULL;

  if (fd < 0)
    return FALSE;
  peer = pong_ws_peer_new (sizeof *peer, ws, name);
  if (pong_ws_is_stopping (ws)) {
    close (fd);
    return FALSE;
  }
  if (ws->peers.length - ws->n_announced >= server->max_strangers)
    drop_oldest_stranger (ws);

  /* This closes the socket if it fails. */
  peer->wsi = lws_adopt_socket_vhost (ws->vhost, fd);
  if (!peer->wsi)
    return FALSE;
  lws_set_opaque_user_data (peer->wsi, peer);
  pong_ws_connection_cancel_backstop (peer);
  pong_ws_add_peer (ws, peer);
  return TRUE;
}

/* A turn's length grows with the peers, so at a fixed count a crowd would come in ever slower. */
static guint
count_accepts_per_turn (guint peers)
{
  return MAX (MIN_ACCEPTS_PER_TURN, peers / PEERS_PER_ACCEPT);
}

static void
accept_clients (Server *server)
{
  for (guint left = count_accepts_per_turn (server->ws.n_announced); left > 0; left--) {
    if (!accept_client (server))
      return;
  }
  server->ws.hurried = TRUE;
}

static void
refuse_plain_http (struct lws *wsi)
{
  pong_ws_request_refuse (wsi, "426 Upgrade Required", "Upgrade: websocket\r\n",
      "This is a WebSocket server. Connect with a ws:// URL.");
}

static int
answer_http (Server *server, PongWsPeer *peer, const char *path)
{
  if (server->files)
    return pong_ws_http_serve (peer, server->files, path);
  refuse_plain_http (peer->wsi);
  return -1;
}

static gboolean
admit (PongWs *ws, PongWsPeer *peer)
{
  struct lws *wsi = peer->wsi;
  g_autofree char *origin = pong_ws_request_get_origin (wsi);
  g_autofree char *token = pong_ws_request_get_token (wsi);
  PongWsRequest request = { .origin = origin, .token = token };
  PongWsVerdict verdict =
      ws->handlers.admit ? ws->handlers.admit (&request, ws->user_data) : PONG_WS_ADMIT;

  if (verdict == PONG_WS_REFUSE_TOKEN)
    pong_ws_request_refuse (
        wsi, "401 Unauthorized", "WWW-Authenticate: Bearer\r\n", "The token is missing or wrong.");
  else if (verdict == PONG_WS_REFUSE_ORIGIN)
    pong_ws_request_refuse (wsi, "403 Forbidden", "", "This origin is not allowed.");
  else
    peer->token = g_steal_pointer (&token);
  return verdict == PONG_WS_ADMIT;
}

static gboolean
confirm_upgrade (Server *server, PongWsPeer *peer, const char *upgrade)
{
  struct lws *wsi = peer->wsi;
  g_autofree char *subprotocol = pong_ws_request_get_subprotocol (wsi);

  if (g_ascii_strcasecmp (upgrade, "websocket") != 0) {
    refuse_plain_http (wsi);
    return FALSE;
  }
  if (subprotocol)
    g_strlcpy (server->subprotocol, subprotocol, sizeof server->subprotocol);
  return admit (&server->ws, peer);
}

/* One client too many still gets its handshake: a web page can read a close code, but not an HTTP
 * status. */
static void
welcome (PongWs *ws, PongWsPeer *peer)
{
  if (ws->n_announced < ws->limits.max_peers)
    pong_ws_announce_peer (ws, peer);
  pong_ws_connection_open (peer);
  if (!peer->announced)
    pong_ws_connection_close (peer, PONG_WS_CLOSE_TRY_LATER);
}

static Server *
get_server (struct lws *wsi)
{
  return lws_context_user (lws_get_context (wsi));
}

static int
callback (struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in, size_t length)
{
  PongWsPeer *peer = wsi ? lws_get_opaque_user_data (wsi) : NULL;

  if (reason == LWS_CALLBACK_RAW_RX_FILE)
    accept_clients (get_server (wsi));
  if (reason == LWS_CALLBACK_OPENSSL_LOAD_EXTRA_SERVER_VERIFY_CERTS)
    get_server (wsi)->tls = user;
  if (!peer)
    return 0;

  switch (reason) {
    case LWS_CALLBACK_HTTP:
      return answer_http ((Server *) peer->ws, peer, in);
    case LWS_CALLBACK_TIMER:
      return pong_ws_http_resume (peer);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
      return confirm_upgrade ((Server *) peer->ws, peer, in) ? 0 : -1;
    case LWS_CALLBACK_ESTABLISHED:
      if (!pong_ws_connection_is_wanted (peer))
        return -1;
      welcome (peer->ws, peer);
      return 0;
    case LWS_CALLBACK_RECEIVE:
      pong_ws_connection_callback (peer, reason, in, length);
      /* Only servers do this: if both ends waited for the other to read, neither would. */
      pong_ws_connection_throttle (peer);
      return 0;
    default:
      return pong_ws_connection_callback (peer, reason, in, length);
  }
}

static void
clear (PongWs *ws)
{
  Server *server = (Server *) ws;

  pong_ws_listener_clear (&server->listener);
  g_clear_pointer (&server->files, pong_ws_files_free);
}

static gboolean
watch_listener (Server *server, GError **error)
{
  /* A copy, because libwebsockets closes what it adopts. */
  lws_sock_file_fd_type copy = { .filefd = fcntl (server->listener.fd, F_DUPFD_CLOEXEC, 0) };

  if (copy.filefd >= 0 &&
      lws_adopt_descriptor_vhost (server->ws.vhost, LWS_ADOPT_RAW_FILE_DESC, copy, NULL, NULL))
    return TRUE;
  g_set_error_literal (
      error, G_IO_ERROR, G_IO_ERROR_FAILED, "cannot listen: out of memory or file descriptors");
  return FALSE;
}

static Server *
server_new (const PongWsLimits *limits, const PongWsHandlers *handlers, gpointer user_data)
{
  static const PongWsRole role = { .callback = callback, .clear = clear };
  Server *server = pong_ws_new (sizeof *server, &role, limits, handlers, user_data);

  server->ws.protocols[0].name = server->subprotocol;
  return server;
}

static gboolean
create_context (Server *server, gboolean secure, GError **error)
{
  /* The strangers dropped in a turn keep their sockets until its end. */
  guint max_peers = server->ws.limits.max_peers;
  guint max_sockets = max_peers + server->max_strangers + 2 * count_accepts_per_turn (max_peers);
  struct lws_context_creation_info info = {
    .port = CONTEXT_PORT_NO_LISTEN_SERVER,
    .token_limits = &header_limits,
    .alpn = "http/1.1",
  };

  if (secure)
    info.options = LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT | LWS_SERVER_OPTION_CREATE_VHOST_SSL_CTX;
  return pong_ws_create_context (&server->ws, &info, max_sockets, error) &&
      watch_listener (server, error);
}

PongWs *
pong_ws_new_server (const char *host, guint16 port, gboolean loopback_only,
    const PongWsLimits *limits, const PongWsHandlers *handlers, gpointer user_data, GError **error)
{
  Server *server = server_new (limits, handlers, user_data);
  g_autoptr (PongWs) ws = &server->ws;

  server->max_strangers = MAX (limits->max_peers, MIN_STRANGERS);
  if (!pong_ws_listener_open (&server->listener, host, port, loopback_only, error) ||
      !create_context (server, FALSE, error) || !pong_ws_start (ws, error))
    return NULL;
  return g_steal_pointer (&ws);
}

/* Those who load pages must not use up the descriptors of those who have loaded them. */
static guint
count_room_for_strangers (guint max_peers)
{
  gint64 descriptors = sysconf (_SC_OPEN_MAX) - RESERVED_DESCRIPTORS;
  gint64 room = MAX (descriptors - max_peers, descriptors / 2);

  return CLAMP (room, MIN_STRANGERS, MAX_SITE_STRANGERS);
}

PongWs *
pong_ws_new_site (const char *host, guint16 port, const PongWsSite *site,
    const PongWsLimits *limits, const PongWsHandlers *handlers, gpointer user_data, GError **error)
{
  Server *server = server_new (limits, handlers, user_data);
  g_autoptr (PongWs) ws = &server->ws;
  gboolean secure = site->tls_cert || site->tls_key;

  ws->handshake_seconds = SITE_HANDSHAKE_SECONDS;
  server->max_strangers = count_room_for_strangers (limits->max_peers);
  server->files = pong_ws_files_new (site, user_data);
  if (!pong_ws_listener_open (&server->listener, host, port, FALSE, error) ||
      !create_context (server, secure, error) ||
      (secure && !pong_ws_identity_load (server->tls, site->tls_cert, site->tls_key, error)) ||
      !pong_ws_start (ws, error))
    return NULL;
  return g_steal_pointer (&ws);
}

guint16
pong_ws_get_port (PongWs *server)
{
  return ((Server *) server)->listener.port;
}
