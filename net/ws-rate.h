/* Tells when a peer sends faster than PongWsLimits.max_rate. */
#pragma once

#include "net/ws.h"

G_BEGIN_DECLS

/* The times are those at which a peer that kept to the rate would have sent as much. */
typedef struct {
  const PongWsLimits *limits;
  int fd;
  gint64 frames_due;
  gint64 bytes_due;
  guint64 bytes_counted;
} PongWsRate;

void pong_ws_rate_init (PongWsRate *rate, const PongWsLimits *limits, int fd);

/* These return FALSE if the peer is over the limit. */

gboolean pong_ws_rate_count_frame (PongWsRate *rate);

/* libwebsockets does not report pings or empty pongs, so a flood of them shows only as more bytes
 * on the socket than the longest messages would account for. To be called now and then. */
gboolean pong_ws_rate_count_bytes (PongWsRate *rate);

G_END_DECLS
