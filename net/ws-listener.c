#include "net/ws-listener.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include "net/ws.h"

/* Left alone, the kernel would hold megabytes for each client that does not read. */
#define SEND_BUFFER_BYTES (128 * 1024)
#define KEEPALIVE_SECONDS 10
#define KEEPALIVE_PROBES 3

/* Of a name's addresses, IPv4 is the one that every client can reach. */
static GInetAddress *
resolve (const char *host, GError **error)
{
  g_autoptr (GResolver) resolver = g_resolver_get_default ();
  g_autolist (GInetAddress) addresses = g_resolver_lookup_by_name (resolver, host, NULL, NULL);

  if (!addresses) {
    g_set_error (error, PONG_WS_ERROR, PONG_WS_ERROR_ADDRESS,
        "cannot listen on \"%s\": the name could not be resolved", host);
    return NULL;
  }
  for (GList *link = addresses; link; link = link->next) {
    if (g_inet_address_get_family (link->data) == G_SOCKET_FAMILY_IPV4)
      return g_object_ref (link->data);
  }
  return g_object_ref (addresses->data);
}

static char *
describe_address (gpointer address)
{
  g_autofree char *host = g_inet_address_to_string (g_inet_socket_address_get_address (address));

  return g_strdup_printf (
      strchr (host, ':') ? "[%s]:%u" : "%s:%u", host, g_inet_socket_address_get_port (address));
}

static const char *
describe_errno (int number)
{
  switch (number) {
    case EADDRINUSE:
      return "the port is in use; stop what has it, or choose another";
    case EACCES:
      return "permission denied; choose a port above 1023";
    case EADDRNOTAVAIL:
      return "the address is not on this machine";
    default:
      return g_strerror (number);
  }
}

static gboolean
set_option (int fd, int level, int option, int value)
{
  return setsockopt (fd, level, option, &value, sizeof value) == 0;
}

/* Leaves the cause of a failure in errno. */
static gboolean
listen_on (PongWsListener *listener, GSocketAddress *address)
{
  struct sockaddr_storage native;
  socklen_t size = g_socket_address_get_native_size (address);
  g_autoptr (GSocketAddress) bound = NULL;
  int fd;

  g_socket_address_to_native (address, &native, sizeof native, NULL);
  fd = listener->fd = socket (native.ss_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  if (fd < 0 || !set_option (fd, SOL_SOCKET, SO_REUSEADDR, TRUE) ||
      (native.ss_family == AF_INET6 && !set_option (fd, IPPROTO_IPV6, IPV6_V6ONLY, TRUE)) ||
      bind (fd, (struct sockaddr *) &native, size) < 0 || listen (fd, SOMAXCONN) < 0 ||
      getsockname (fd, (struct sockaddr *) &native, &size) < 0)
    return FALSE;

  bound = g_socket_address_new_from_native (&native, size);
  listener->port = g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound));
  return TRUE;
}

static void
take_spare (PongWsListener *listener)
{
  if (listener->spare_fd < 0)
    listener->spare_fd = open ("/dev/null", O_RDONLY | O_CLOEXEC);
}

static void
clear_fd (int *fd)
{
  if (*fd >= 0)
    close (*fd);
  *fd = -1;
}

gboolean
pong_ws_listener_open (PongWsListener *listener, const char *host, guint16 port,
    gboolean loopback_only, GError **error)
{
  g_autoptr (GInetAddress) ip = resolve (host, error);
  g_autoptr (GSocketAddress) address = ip ? g_inet_socket_address_new (ip, port) : NULL;
  g_autofree char *name = address ? describe_address (address) : NULL;

  *listener = (PongWsListener){ .fd = -1, .spare_fd = -1 };
  if (!ip)
    return FALSE;
  if (loopback_only && !g_inet_address_get_is_loopback (ip)) {
    g_set_error (
        error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED, "%s is not a loopback address", host);
    return FALSE;
  }
  if (!listen_on (listener, address)) {
    const char *cause = describe_errno (errno);

    g_set_error (
        error, PONG_WS_ERROR, PONG_WS_ERROR_ADDRESS, "cannot listen on %s: %s", name, cause);
    return FALSE;
  }
  take_spare (listener);
  return TRUE;
}

/* Left in the queue, the client would hang and poll () would spin. */
static void
turn_away (PongWsListener *listener)
{
  int fd;

  clear_fd (&listener->spare_fd);
  fd = accept4 (listener->fd, NULL, NULL, SOCK_CLOEXEC);
  clear_fd (&fd);
  take_spare (listener);
  /* Another thread took the descriptor. At least spin slowly. */
  if (listener->spare_fd < 0)
    g_usleep (G_TIME_SPAN_MILLISECOND);
}

int
pong_ws_listener_accept (PongWsListener *listener, char **name)
{
  struct sockaddr_storage native;
  socklen_t size = sizeof native;
  g_autoptr (GSocketAddress) address = NULL;
  int fd;

  take_spare (listener);
  fd = accept4 (listener->fd, (struct sockaddr *) &native, &size, SOCK_CLOEXEC | SOCK_NONBLOCK);
  if (fd < 0) {
    if (errno == EMFILE || errno == ENFILE)
      turn_away (listener);
    return -1;
  }
  set_option (fd, IPPROTO_TCP, TCP_NODELAY, TRUE);
  set_option (fd, SOL_SOCKET, SO_KEEPALIVE, TRUE);
  set_option (fd, IPPROTO_TCP, TCP_KEEPIDLE, KEEPALIVE_SECONDS);
  set_option (fd, IPPROTO_TCP, TCP_KEEPINTVL, KEEPALIVE_SECONDS);
  set_option (fd, IPPROTO_TCP, TCP_KEEPCNT, KEEPALIVE_PROBES);
  set_option (fd, SOL_SOCKET, SO_SNDBUF, SEND_BUFFER_BYTES);
  address = g_socket_address_new_from_native (&native, size);
  *name = describe_address (address);
  return fd;
}

void
pong_ws_listener_clear (PongWsListener *listener)
{
  clear_fd (&listener->fd);
  clear_fd (&listener->spare_fd);
}
