#include "tools/pongctl/host/door.h"

#include <gio/gio.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <string.h>

#include "scene/qr.h"

#define QUIET_ZONE 3

static gboolean
check_url (const char *option, const char *text, gboolean is_base)
{
  g_autoptr (GUri) url =
      text ? g_uri_parse (text, G_URI_FLAGS_ENCODED | G_URI_FLAGS_NON_DNS, NULL) : NULL;
  const char *host = url ? g_uri_get_host (url) : NULL;

  if (!text)
    return TRUE;
  /* The host's name ends up in a header. */
  if (!host || !*host || host[strspn (host, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".-_:")] ||
      !g_str_is_ascii (text) ||
      !g_strv_contains ((const char *[]){ "http", "https", NULL }, g_uri_get_scheme (url))) {
    cli_warn ("--%s: '%s' is not an http:// or https:// URL in ASCII", option, text);
    return FALSE;
  }
  if (g_uri_get_userinfo (url) ||
      (is_base && (g_uri_get_query (url) || g_uri_get_fragment (url)))) {
    cli_warn ("--%s: every player sees this URL, so give it without a password%s", option,
        is_base ? ", '?' or '#'" : "");
    return FALSE;
  }
  if (is_base && strlen (text) + strlen ("/#") + ROOM_CODE_LETTERS > PONG_MAX_TEXT_BYTES) {
    cli_warn ("--%s: too long for the QR code, which holds %d bytes", option, PONG_MAX_TEXT_BYTES);
    return FALSE;
  }
  return TRUE;
}

gboolean
door_check (const Door *door)
{
  if (!door->tls_cert != !door->tls_key) {
    cli_warn ("--tls-cert and --tls-key go together");
    return FALSE;
  }
  return check_url ("public-url", door->public_url, TRUE) &&
      check_url ("watch-url", door->watch_url, FALSE);
}

/* Containers' and virtual machines' bridges lead to no phone. */
static gboolean
is_virtual (const char *interface)
{
  static const char *const prefixes[] = { "docker", "br-", "virbr", "lxc", "lxd", "podman", "cni" };

  for (guint i = 0; i < G_N_ELEMENTS (prefixes); i++) {
    if (g_str_has_prefix (interface, prefixes[i]))
      return TRUE;
  }
  return FALSE;
}

static char *
find_lan_address (GSocketFamily family)
{
  struct ifaddrs *interfaces = NULL;
  char *found = NULL;

  getifaddrs (&interfaces);
  for (const struct ifaddrs *next = interfaces; next && !found; next = next->ifa_next) {
    if (!next->ifa_addr || next->ifa_addr->sa_family != family || is_virtual (next->ifa_name) ||
        (next->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK | IFF_POINTOPOINT)) != IFF_RUNNING)
      continue;

    g_autoptr (GSocketAddress) socket_address =
        g_socket_address_new_from_native (next->ifa_addr, sizeof (struct sockaddr_in6));
    GInetAddress *address =
        g_inet_socket_address_get_address (G_INET_SOCKET_ADDRESS (socket_address));

    if (!g_inet_address_get_is_link_local (address))
      found = g_inet_address_to_string (address);
  }
  freeifaddrs (interfaces);
  return found ? found : g_strdup (family == G_SOCKET_FAMILY_IPV4 ? "127.0.0.1" : "::1");
}

static char *
find_own_address (const Door *door)
{
  g_autoptr (GInetAddress) address = g_inet_address_new_from_string (door->address);

  if (address && g_inet_address_get_is_any (address))
    return find_lan_address (g_inet_address_get_family (address));
  return g_strdup (door->address);
}

static char *
make_url (const Door *door, const char *page, const char *fragment)
{
  g_autofree char *host = find_own_address (door);
  g_autofree char *own = g_uri_join (
      G_URI_FLAGS_NONE, door->tls_cert ? "https" : "http", NULL, host, door->port, "", NULL, NULL);
  const char *base = door->public_url ? door->public_url : own;

  return g_strconcat (base, g_str_has_suffix (base, "/") ? "" : "/", page, "#", fragment, NULL);
}

char *
door_get_join_url (const Door *door)
{
  return make_url (door, "", door->room_code);
}

/* Two rows a line. The light modules are the ink, which suits a dark terminal and any log. */
static void
print_qr (const char *url)
{
  static const char *const blocks[] = { "█", "▄", "▀", " " };
  PongText code;

  pong_qr_set (&code, url);

  int end = pong_qr_get_size (&code) + QUIET_ZONE;

  for (int y = -QUIET_ZONE; y < end; y += 2) {
    g_autoptr (GString) line = g_string_new (NULL);

    for (int x = -QUIET_ZONE; x < end; x++)
      g_string_append (
          line, blocks[pong_qr_is_dark (&code, x, y) + 2 * pong_qr_is_dark (&code, x, y + 1)]);
    cli_print_white_on_black (line->str);
  }
}

static gboolean
is_local_only (const Door *door)
{
  g_autofree char *own = find_own_address (door);
  g_autoptr (GInetAddress) address = g_inet_address_new_from_string (own);

  return !door->public_url &&
      (address ? g_inet_address_get_is_loopback (address) : g_str_equal (own, "localhost"));
}

void
door_announce (const Door *door)
{
  g_autofree char *join_url = door_get_join_url (door);
  g_autofree char *operator_url = make_url (door, "operator", door->operator_secret);

  cli_print ("Players:  %s", join_url);
  print_qr (join_url);
  cli_print ("Operator: %s", operator_url);
  if (is_local_only (door))
    cli_warn ("only this machine can join; --lan lets in phones on your network");
}
