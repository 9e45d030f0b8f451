/* WebSocket, for servers and clients: the only code that touches libwebsockets.
 *
 * A PongWs serves its connections on a thread of its own, and calls every handler there. It needs
 * no main loop, prints nothing and leaves the process's signal handlers as they were.
 *
 * A handshake may take 5 s. A peer that is silent for 4 s is pinged, and after 12 s it is dropped;
 * any message counts as an answer.
 *
 * Over 256 busy connections are served in batches, which delays a message by up to 8 ms for
 * each thousand, and 25 ms at most.
 */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define PONG_WS_ERROR (pong_ws_error_quark ())

typedef enum {
  PONG_WS_ERROR_ADDRESS,     /* a bad host or URL, or a port that cannot be bound */
  PONG_WS_ERROR_UNREACHABLE, /* nobody answered, or the connection broke: worth another try */
  PONG_WS_ERROR_REFUSED,     /* the server turned down the token or the origin */
  PONG_WS_ERROR_TLS,         /* the server's certificate did not check out, or cannot be loaded */
  PONG_WS_ERROR_CLOSED,      /* either end closed with a code that the message names */
} PongWsError;

typedef struct _PongWs PongWs;
typedef struct _PongWsPeer PongWsPeer;

/* What a client said in its handshake. Each field is NULL if it was not given. */
typedef struct {
  const char *origin; /* "null" if there were several */
  const char *token;  /* from "Authorization: Bearer", or else from "?token=" */
} PongWsRequest;

typedef enum {
  PONG_WS_ADMIT,
  PONG_WS_REFUSE_TOKEN,  /* HTTP 401 */
  PONG_WS_REFUSE_ORIGIN, /* HTTP 403 */
} PongWsVerdict;

/* Any of these may be NULL. */
typedef struct {
  /* Servers only. */
  PongWsVerdict (*admit) (const PongWsRequest *request, gpointer user_data);
  void (*opened) (PongWsPeer *peer, gpointer user_data);
  /* One whole text message: valid UTF-8, with a NUL after its @length bytes. */
  void (*message) (PongWsPeer *peer, const char *text, gsize length, gpointer user_data);
  /* Once for each peer that was opened or dialled. @error is NULL after a normal close. */
  void (*closed) (PongWsPeer *peer, const GError *error, gpointer user_data);
} PongWsHandlers;

/* A server stops reading from a peer while over a quarter of max_backlog waits for it, so a client
 * that reads its replies is not dropped for asking quickly. */
typedef struct {
  guint max_peers;   /* one more is closed with 1013 */
  gsize max_message; /* bytes; a longer message closes its connection with 1009 */
  gsize max_backlog; /* bytes waiting for one peer; beyond that it is dropped, with 1008 */
  /* A server's silent peer is not pinged: only TCP keepalive tells if it is gone. */
  gboolean may_idle;
  /* Messages a second from one peer, with a burst of twice that; 0 for no limit. One more closes
   * with 4004. Each fragment and pong counts as a message; pings count by their bytes. */
  guint max_rate;
} PongWsLimits;

typedef struct {
  const char *tls_cert, *tls_key; /* PEM files (full chain); both NULL for plain HTTP */
  const char *headers;            /* added to every file's response, each ending in CRLF */
  /* On the service thread. @path is decoded and has no query. Returns a reference, or NULL for 404,
   * and sets @content_type to a static string. */
  GBytes *(*get_file) (const char *path, const char **content_type, gpointer user_data);
} PongWsSite;

GQuark pong_ws_error_quark (void);

/* Listens on @host (an IPv4 or IPv6 address, or a name) and on no other address: "::" is IPv6
 * only, and a name stands for its first IPv4 address if it has one.
 * @port 0 takes any free port. With @loopback_only, any other address is
 * G_IO_ERROR_PERMISSION_DENIED, so that the caller can say what would allow it. */
PongWs *pong_ws_new_server (const char *host, guint16 port, gboolean loopback_only,
    const PongWsLimits *limits, const PongWsHandlers *handlers, gpointer user_data, GError **error);

/* Like pong_ws_new_server () on any address, and it also serves files on the same port. It copies
 * what it needs of @site.
 *
 * Beside its peers it holds up to 8192 HTTP connections, or as many as the limit on descriptors
 * leaves room for (raise that before this call, not after); one more replaces the one that has been
 * still for longest. Each has 10 s to make a request or to take more of a file. */
PongWs *pong_ws_new_site (const char *host, guint16 port, const PongWsSite *site,
    const PongWsLimits *limits, const PongWsHandlers *handlers, gpointer user_data, GError **error);

guint16 pong_ws_get_port (PongWs *server);

PongWs *pong_ws_new_client (
    const PongWsLimits *limits, const PongWsHandlers *handlers, gpointer user_data, GError **error);

/* Starts to connect to a ws:// or wss:// URL; the outcome comes as opened or closed. Fails at once
 * only for a URL (ADDRESS) or token (REFUSED) that can never work, and during pong_ws_free ()
 * (CLOSED). @token may be NULL. Returns a reference, which handlers may see before the caller. */
PongWsPeer *pong_ws_dial (
    PongWs *client, const char *url, const char *token, gpointer peer_data, GError **error);

/* Gives queued messages up to 1.5 s to leave, closes every connection, calls closed for each and
 * joins the thread. Not from a handler. */
void pong_ws_free (PongWs *ws);

/* The calls below work from any thread, and on a peer that has closed. */

PongWsPeer *pong_ws_peer_ref (PongWsPeer *peer);
void pong_ws_peer_unref (PongWsPeer *peer);

/* Queues a copy of a text message. It never waits for the network. What is sent to a dialled peer
 * before it opens leaves once it has. */
void pong_ws_peer_send (PongWsPeer *peer, const char *text);

/* Sends one text to many peers, with one copy and one wake-up. */
void pong_ws_send_to_all (PongWsPeer *const *peers, guint count, const char *text);

/* The bytes that are queued and not yet with the network. */
gsize pong_ws_peer_get_backlog (PongWsPeer *peer);

/* Gives what is queued a second to leave, then closes with @code (4000-4999) and @reason, cut to
 * 123 bytes. No further message of the peer is delivered, and none is queued for it. The error at
 * both ends reads "closed with code CODE: REASON". */
void pong_ws_peer_close (PongWsPeer *peer, guint16 code, const char *reason);

/* The token that a server's peer gave in its handshake, or NULL. */
const char *pong_ws_peer_get_token (PongWsPeer *peer);

/* The other end, as "address:port" for a server's peer and as the URL for a dialled one, less
 * its user and query. Errors do not repeat it. */
const char *pong_ws_peer_get_name (PongWsPeer *peer);

gpointer pong_ws_peer_get_data (PongWsPeer *peer);
void pong_ws_peer_set_data (PongWsPeer *peer, gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PongWs, pong_ws_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PongWsPeer, pong_ws_peer_unref)

G_END_DECLS
