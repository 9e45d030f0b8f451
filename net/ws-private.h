/* What the files behind ws.h share. Unless it says otherwise, a field or function here belongs to
 * the service thread. */
#pragma once

#include <libwebsockets.h>

#include "net/ws-files.h"
#include "net/ws-rate.h"
#include "net/ws.h"

G_BEGIN_DECLS

/* Timeouts count ticks rather than read the clock, so that a process that was itself suspended
 * does not blame its peers for the silence. */
#define PONG_WS_TICKS_PER_SECOND 2

/* Room for all the headers of a handshake. */
#define PONG_WS_MAX_HEADER_BYTES 16384

/* Close codes that libwebsockets does not know. */
#define PONG_WS_CLOSE_TRY_LATER ((enum lws_close_status) 1013)
#define PONG_WS_CLOSE_TOO_FAST ((enum lws_close_status) 4004)

/* What differs between a server and a client. */
typedef struct {
  /* Handles the handshake, and leaves the rest to pong_ws_connection_callback (). */
  lws_callback_function *callback;
  /* Optional. Finds a socket for a peer that has none, or returns FALSE to give the peer up. */
  gboolean (*connect) (PongWsPeer *peer);
  /* Optional. Frees what the role added to a peer, which has closed. */
  void (*clear_peer) (PongWsPeer *peer);
  /* Frees what the role added to @ws, after the thread has ended. */
  void (*clear) (PongWs *ws);
} PongWsRole;

struct _PongWs {
  const PongWsRole *role;
  PongWsLimits limits;
  PongWsHandlers handlers;
  gpointer user_data;

  struct lws_protocols protocols[2];
  struct lws_context *context;
  struct lws_vhost *vhost;
  lws_sorted_usec_list_t tick;
  GThread *thread;

  GQueue peers; /* by arrival or latest HTTP progress, oldest first, each with a reference */
  guint n_announced;
  lws_usec_t tick_length;
  guint handshake_seconds;
  gint64 turn_start;
  guint n_reads;      /* of messages, in this turn */
  gboolean hurried;   /* this turn left clients waiting to be accepted */
  GByteArray *staged; /* what to write next, after room for a frame's header */

  GMutex lock;     /* for the fields below; a peer's lock is taken first */
  GQueue woken;    /* peers to attend to, each with a reference */
  gboolean roused; /* the service thread has been told of them */
  gboolean stopping;
};

typedef enum {
  PONG_WS_PEER_CONNECTING, /* or asking a site for files */
  PONG_WS_PEER_OPEN,
  PONG_WS_PEER_CLOSING, /* sends what is queued and a close frame, then waits for the answer */
  PONG_WS_PEER_DROPPED, /* its socket is about to be closed without a word */
} PongWsPeerState;

struct _PongWsPeer {
  char *name;
  char *token;
  gpointer data; /* atomic */

  GList link;         /* in ws->peers, once its data is set */
  gboolean announced; /* the application knows of it, and is owed a call to closed */
  struct lws *wsi;
  PongWsPeerState state;
  guint ticks; /* since the state changed or, while open, since the last sign of life */
  gboolean ping_due;
  gboolean paused;                  /* not read from until its backlog has left */
  enum lws_close_status close_code; /* to send once the outbox is empty, or 0 */
  PongWsRate rate;
  PongWsResponse response; /* what is left to write of it */
  GString *inbox;
  GError *error;

  GMutex lock;   /* for the fields below */
  PongWs *ws;    /* NULL once closed; only the service thread changes it */
  GQueue outbox; /* of GBytes */
  gsize backlog;
  gboolean overflowed;
  gboolean woken;
  guint16 dismissal_code; /* from pong_ws_peer_close (), or 0; these two are set only once */
  char *dismissal_reason;
};

/* ws.c */

/* libwebsockets' own pings would hang up on a peer that sends but never reads. */
extern const lws_retry_bo_t pong_ws_no_pings;

/* For the creating thread: allocates @size bytes that start with a PongWs. Up to
 * pong_ws_start (), that thread stands in for the service thread. */
gpointer pong_ws_new (gsize size, const PongWsRole *role, const PongWsLimits *limits,
    const PongWsHandlers *handlers, gpointer user_data);
/* @info holds the role's own settings. */
gboolean pong_ws_create_context (
    PongWs *ws, struct lws_context_creation_info *info, guint max_sockets, GError **error);
gboolean pong_ws_start (PongWs *ws, GError **error);
void pong_ws_add_peer (PongWs *ws, PongWsPeer *peer);
void pong_ws_announce_peer (PongWs *ws, PongWsPeer *peer);
void pong_ws_remove_peer (PongWs *ws, PongWsPeer *peer);
/* Restarts the timeout of a peer that is not open, and makes it the last to be pushed out. */
void pong_ws_note_progress (PongWs *ws, PongWsPeer *peer);
/* libwebsockets writes on and before what it sends, so it gets a copy, made of one or more parts.
 */
void pong_ws_stage (PongWs *ws, gconstpointer bytes, gsize length);
gboolean pong_ws_write_staged (PongWs *ws, struct lws *wsi, enum lws_write_protocol kind);
/* From any thread. A scheduled peer may wait until the service thread is roused. */
void pong_ws_schedule_peer (PongWs *ws, PongWsPeer *peer);
void pong_ws_rouse (PongWs *ws);
gboolean pong_ws_is_stopping (PongWs *ws);

/* ws-peer.c */

/* From any thread: allocates @size bytes that start with a PongWsPeer, and takes over @name. */
gpointer pong_ws_peer_new (gsize size, PongWs *ws, char *name);
/* From any thread: has the service thread attend to @peer. */
void pong_ws_peer_wake (PongWsPeer *peer);
/* Lets @peer be woken again. Returns FALSE if its backlog has overflowed. */
gboolean pong_ws_peer_acknowledge_wake (PongWsPeer *peer);
/* The oldest queued message, or NULL. */
GBytes *pong_ws_peer_pop (PongWsPeer *peer);
/* The code given to pong_ws_peer_close (), or 0. */
guint16 pong_ws_peer_get_dismissal (PongWsPeer *peer);
/* From here on, nothing that is done to @peer reaches its PongWs. */
void pong_ws_peer_detach (PongWsPeer *peer);
/* Notes what closed will report. The first cause stands. */
void pong_ws_peer_set_error (PongWsPeer *peer, PongWsError code, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* ws-connection.c */

int pong_ws_connection_callback (
    PongWsPeer *peer, enum lws_callback_reasons reason, const void *in, gsize length);
/* FALSE for a peer that was given up just before its handshake came through. */
gboolean pong_ws_connection_is_wanted (PongWsPeer *peer);
/* The handshake is done. Calls opened, if the peer is announced. */
void pong_ws_connection_open (PongWsPeer *peer);
void pong_ws_connection_close (PongWsPeer *peer, enum lws_close_status code);
void pong_ws_connection_drop (PongWsPeer *peer);
/* Stops reading from a peer whose backlog is high, until that has left. */
void pong_ws_connection_throttle (PongWsPeer *peer);
void pong_ws_connection_set_paused (PongWsPeer *peer, gboolean paused);
/* Leaves the timeout to our ticks: each of libwebsockets' timers makes setting the next slower. */
void pong_ws_connection_cancel_backstop (PongWsPeer *peer);
void pong_ws_connection_tick (PongWsPeer *peer);

/* ws-http.c. These return what libwebsockets wants of a callback: -1 closes. */

int pong_ws_http_serve (PongWsPeer *peer, PongWsFiles *files, const char *path);
/* For LWS_CALLBACK_TIMER. */
int pong_ws_http_resume (PongWsPeer *peer);

G_END_DECLS
