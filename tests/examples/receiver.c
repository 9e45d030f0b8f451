#include "tests/examples/receiver.h"

#include "tests/examples/doc-lines.h"
#include "tests/examples/shell.h"
#include "tests/support/support.h"

#define FFMPEG "exec ffmpeg -nostdin -hide_banner "

/* PORT stands for a free one. */
static const struct {
  const char *pattern, *replacement, *input;
  gboolean over_tcp;
} routes[] = {
  { "rtmp://[^/]+", "rtmp://127.0.0.1:PORT", "-listen 1 -i rtmp://127.0.0.1:PORT/app/KEY", TRUE },
  { "srt://\\S+", "srt://127.0.0.1:PORT", "-i 'srt://127.0.0.1:PORT?mode=listener'" },
  /* UDP has no end, so this one counts frames. */
  { "udpsink host=\\S+ port=\\d+", "udpsink host=127.0.0.1 port=PORT",
      "-analyzeduration 100000 -i 'udp://127.0.0.1:PORT?localaddr=127.0.0.1' -threads 1 "
      "-frames:v 2" },
};

static guint
find_free_port (gboolean over_tcp)
{
  g_autoptr (GSocket) socket = g_socket_new (G_SOCKET_FAMILY_IPV4,
      over_tcp ? G_SOCKET_TYPE_STREAM : G_SOCKET_TYPE_DATAGRAM, G_SOCKET_PROTOCOL_DEFAULT, NULL);
  g_autoptr (GSocketAddress) any = g_inet_socket_address_new_from_string ("127.0.0.1", 0);

  ck_assert (g_socket_bind (socket, any, FALSE, NULL));

  g_autoptr (GSocketAddress) bound = g_socket_get_local_address (socket, NULL);

  return g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound));
}

static GSubprocess *
start_route (gsize route, char **line)
{
  g_autofree char *port = g_strdup_printf ("%u", find_free_port (routes[route].over_tcp));
  g_autofree char *command = g_strconcat (FFMPEG, routes[route].input, " -f null -", NULL);

  line_replace (line, routes[route].pattern, routes[route].replacement);
  line_replace (line, "PORT", port);
  line_replace (&command, "PORT", port);

  GSubprocess *receiver = shell_start (command);

  /* It takes one caller only, so a trial connection would use it up. */
  shell_run ("until ss -Hln%c 'sport = %s' | grep -q .; do kill -0 %s || exit; sleep 0.05; done",
      routes[route].over_tcp ? 't' : 'u', port, g_subprocess_get_identifier (receiver));
  return receiver;
}

GSubprocess *
receiver_start_for (char **line)
{
  for (gsize i = 0; i < G_N_ELEMENTS (routes); i++) {
    if (line_matches (*line, routes[i].pattern))
      return start_route (i, line);
  }
  return NULL;
}

char *
receiver_finish (GSubprocess *receiver)
{
  g_auto (Outcome) outcome = finish_program (receiver);

  return g_steal_pointer (&outcome.err);
}

char *
receiver_read_file (const char *path)
{
  return shell_output (FFMPEG "-i %s -f null - 2>&1", path);
}
