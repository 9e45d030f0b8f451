#include "net/ws-rate.h"

#include <linux/tcp.h>
#include <netinet/in.h>
#include <sys/socket.h>

#define BURST_SECONDS 2
/* Ample for a frame's header, TLS, and a ping beside it. */
#define OVERHEAD_BYTES 256

static guint64
get_bytes_received (int fd)
{
  struct tcp_info info = { 0 };
  socklen_t size = sizeof info;

  return getsockopt (fd, IPPROTO_TCP, TCP_INFO, &info, &size) == 0 ? info.tcpi_bytes_received : 0;
}

void
pong_ws_rate_init (PongWsRate *rate, const PongWsLimits *limits, int fd)
{
  *rate = (PongWsRate){ .limits = limits, .fd = fd, .bytes_counted = get_bytes_received (fd) };
}

static gboolean
spend (PongWsRate *rate, gint64 *due, gint64 messages)
{
  gint64 now = g_get_monotonic_time ();

  *due = MAX (*due, now) + messages * G_TIME_SPAN_SECOND / rate->limits->max_rate;
  return *due - now <= BURST_SECONDS * G_TIME_SPAN_SECOND;
}

gboolean
pong_ws_rate_count_frame (PongWsRate *rate)
{
  return rate->limits->max_rate == 0 || spend (rate, &rate->frames_due, 1);
}

gboolean
pong_ws_rate_count_bytes (PongWsRate *rate)
{
  guint64 before = rate->bytes_counted;

  if (rate->limits->max_rate == 0)
    return TRUE;
  rate->bytes_counted = get_bytes_received (rate->fd);
  return rate->bytes_counted <= before ||
      spend (rate, &rate->bytes_due,
          (rate->bytes_counted - before) / (rate->limits->max_message + OVERHEAD_BYTES));
}
