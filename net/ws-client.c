/* The client: from a URL to an open connection. */
#include <gio/gio.h>
#include <string.h>

#include "net/ws-private.h"
#include "net/ws-tls.h"
#include "net/ws-url.h"

#define MAX_TOKEN 4096
#define HTTP_SWITCHING_PROTOCOLS 101

typedef struct {
  PongWs ws;
  PongWsTls tls;
} Client;

typedef struct {
  PongWsPeer peer;
  PongWsUrl *url;
  char *authorization;

  /* libwebsockets would look the name up on the service thread, and stall every other peer. */
  GThread *lookup; /* returns the addresses */
  PongWsTls *tls;
  GCancellable *cancellable;
  gint lookup_done; /* atomic */

  GList *addresses; /* yet to be tried */
  gboolean reached; /* one of them took the TCP connection, so its answer is final */
} Dial;

static gpointer
look_up (gpointer data)
{
  Dial *dial = data;
  g_autoptr (GResolver) resolver = g_resolver_get_default ();
  GList *addresses = g_resolver_lookup_by_name (resolver, dial->url->host, dial->cancellable, NULL);

  if (dial->url->secure)
    pong_ws_tls_load_system_store (dial->tls);
  g_atomic_int_set (&dial->lookup_done, TRUE);
  pong_ws_peer_wake (&dial->peer);
  return addresses;
}

static gboolean
start_lookup (Dial *dial)
{
  dial->lookup = g_thread_try_new ("pong-ws-lookup", look_up, dial, NULL);
  if (!dial->lookup)
    pong_ws_peer_set_error (&dial->peer, PONG_WS_ERROR_UNREACHABLE, "cannot start a thread");
  return dial->lookup != NULL;
}

static void
join_lookup (Dial *dial)
{
  if (dial->lookup)
    dial->addresses = g_thread_join (g_steal_pointer (&dial->lookup));
}

static struct lws *
connect_to (Dial *dial, GInetAddress *ip)
{
  g_autofree char *address = g_inet_address_to_string (ip);
  PongWs *ws = dial->peer.ws;
  /* check_certificate_name () stands in for the check that is skipped. */
  int tls_flags = dial->url->secure ? LCCSCF_USE_SSL | LCCSCF_SKIP_SERVER_CERT_HOSTNAME_CHECK : 0;
  struct lws_client_connect_info info = {
    .context = ws->context,
    .vhost = ws->vhost,
    .address = address,
    .port = dial->url->port,
    .host = dial->url->authority,
    .path = dial->url->target,
    /* A redirect would take the token elsewhere. */
    .ssl_connection = tls_flags | LCCSCF_HTTP_NO_FOLLOW_REDIRECT,
    .alpn = "http/1.1",
    .retry_and_idle_policy = &pong_ws_no_pings,
    .opaque_user_data = dial,
  };

  return lws_client_connect_via_info (&info);
}

static gboolean
try_addresses (Dial *dial)
{
  PongWsPeer *peer = &dial->peer;

  while (!peer->wsi && !dial->reached && dial->addresses) {
    g_autoptr (GInetAddress) ip = dial->addresses->data;

    dial->addresses = g_list_delete_link (dial->addresses, dial->addresses);
    g_clear_error (&peer->error);
    peer->ticks = 0;
    peer->wsi = connect_to (dial, ip);
  }
  if (!peer->wsi)
    pong_ws_peer_set_error (peer, PONG_WS_ERROR_UNREACHABLE,
        dial->reached ? "the WebSocket handshake failed"
                      : "cannot connect: nothing listens there, or there is no route");
  return peer->wsi != NULL;
}

static gboolean
connect_peer (PongWsPeer *peer)
{
  Dial *dial = (Dial *) peer;

  if (!g_atomic_int_get (&dial->lookup_done))
    return dial->lookup || start_lookup (dial);
  if (dial->lookup) {
    join_lookup (dial);
    if (!dial->addresses)
      pong_ws_peer_set_error (peer, PONG_WS_ERROR_UNREACHABLE,
          "the name \"%s\" could not be resolved", dial->url->host);
  }
  return try_addresses (dial);
}

static gboolean
check_certificate_name (Dial *dial, struct lws *wsi)
{
  if (!dial->url->secure || pong_ws_tls_certificate_names (lws_get_ssl (wsi), dial->url->host))
    return TRUE;
  pong_ws_peer_set_error (
      &dial->peer, PONG_WS_ERROR_TLS, "the server's certificate is not for %s", dial->url->host);
  return FALSE;
}

static gboolean
append_authorization (Dial *dial, struct lws *wsi, guint8 **cursor, gsize room)
{
  return !dial->authorization ||
      lws_add_http_header_by_name (wsi,
          (const guint8 *) "Authorization:", (const guint8 *) dial->authorization,
          strlen (dial->authorization), cursor, *cursor + room) == 0;
}

static void
note_status (Dial *dial, guint status)
{
  PongWsPeer *peer = &dial->peer;

  if (status == HTTP_STATUS_UNAUTHORIZED)
    pong_ws_peer_set_error (
        peer, PONG_WS_ERROR_REFUSED, "the token is missing or wrong (HTTP 401)");
  else if (status == HTTP_STATUS_FORBIDDEN)
    pong_ws_peer_set_error (
        peer, PONG_WS_ERROR_REFUSED, "this client or origin is not allowed (HTTP 403)");
  else if (status != HTTP_SWITCHING_PROTOCOLS)
    pong_ws_peer_set_error (
        peer, PONG_WS_ERROR_UNREACHABLE, "the server answered HTTP %u, not WebSocket", status);
}

static void
note_tls_failure (Dial *dial, const SSL *session)
{
  const char *fault = pong_ws_tls_get_certificate_fault (session);

  if (fault)
    pong_ws_peer_set_error (
        &dial->peer, PONG_WS_ERROR_TLS, "the server's certificate is not trusted: %s", fault);
  else if (!SSL_is_init_finished (session))
    pong_ws_peer_set_error (&dial->peer, PONG_WS_ERROR_UNREACHABLE,
        "the TLS handshake failed: is this a ws:// server?");
}

static int
callback (struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in, size_t length)
{
  Dial *dial = wsi ? lws_get_opaque_user_data (wsi) : NULL;

  if (!dial)
    return 0;

  switch (reason) {
    case LWS_CALLBACK_WSI_CREATE:
      dial->reached = TRUE;
      return 0;
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER:
      /* Nothing of the request has left yet. */
      return check_certificate_name (dial, wsi) && append_authorization (dial, wsi, in, length)
          ? 0
          : -1;
    case LWS_CALLBACK_ESTABLISHED_CLIENT_HTTP:
      note_status (dial, lws_http_client_http_response (wsi));
      return 0;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
      if (lws_get_ssl (wsi))
        note_tls_failure (dial, lws_get_ssl (wsi));
      return 0;
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
      if (!pong_ws_connection_is_wanted (&dial->peer))
        return -1;
      pong_ws_connection_open (&dial->peer);
      return 0;
    default:
      return pong_ws_connection_callback (&dial->peer, reason, in, length);
  }
}

static void
clear_peer (PongWsPeer *peer)
{
  Dial *dial = (Dial *) peer;

  g_cancellable_cancel (dial->cancellable);
  join_lookup (dial);
  g_resolver_free_addresses (dial->addresses);
  g_object_unref (dial->cancellable);
  pong_ws_url_free (dial->url);
  g_free (dial->authorization);
}

static void
clear (PongWs *ws)
{
  pong_ws_tls_clear (&((Client *) ws)->tls);
}

PongWs *
pong_ws_new_client (
    const PongWsLimits *limits, const PongWsHandlers *handlers, gpointer user_data, GError **error)
{
  static const PongWsRole role = {
    .callback = callback,
    .connect = connect_peer,
    .clear_peer = clear_peer,
    .clear = clear,
  };
  Client *client = pong_ws_new (sizeof *client, &role, limits, handlers, user_data);
  g_autoptr (PongWs) ws = &client->ws;
  struct lws_context_creation_info info = {
    .port = CONTEXT_PORT_NO_LISTEN,
    .options = LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT,
  };

  if (!pong_ws_tls_init (&client->tls, error))
    return NULL;
  info.provided_client_ssl_ctx = client->tls.context;
  if (!pong_ws_create_context (ws, &info, limits->max_peers + 1, error) ||
      !pong_ws_start (ws, error))
    return NULL;
  return g_steal_pointer (&ws);
}

static gboolean
check_token (const char *token, GError **error)
{
  gsize length = 0;

  while (token[length] && !g_ascii_iscntrl (token[length]))
    length++;
  if (!token[length] && length <= MAX_TOKEN)
    return TRUE;
  g_set_error (error, PONG_WS_ERROR, PONG_WS_ERROR_REFUSED,
      "a token cannot have control characters or more than %d bytes", MAX_TOKEN);
  return FALSE;
}

PongWsPeer *
pong_ws_dial (
    PongWs *client, const char *url, const char *token, gpointer peer_data, GError **error)
{
  g_autoptr (PongWsUrl) parsed = pong_ws_url_parse (url, error);
  Dial *dial;

  if (!parsed || (token && !check_token (token, error)))
    return NULL;
  /* Or a closed handler that dials again would keep pong_ws_free () from ever returning. */
  if (pong_ws_is_stopping (client)) {
    g_set_error_literal (error, PONG_WS_ERROR, PONG_WS_ERROR_CLOSED, "the client is stopping");
    return NULL;
  }

  dial = pong_ws_peer_new (sizeof *dial, client, g_strdup (parsed->name));
  dial->peer.data = peer_data;
  dial->url = g_steal_pointer (&parsed);
  dial->authorization = token && *token ? g_strconcat ("Bearer ", token, NULL) : NULL;
  dial->tls = &((Client *) client)->tls;
  dial->cancellable = g_cancellable_new ();
  pong_ws_peer_wake (&dial->peer);
  return &dial->peer;
}
