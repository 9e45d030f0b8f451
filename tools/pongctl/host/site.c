#include "tools/pongctl/host/site.h"

#include <gio/gio.h>

static const struct {
  const char *suffix, *content_type;
} types[] = {
  { ".html", "text/html; charset=utf-8" },
  { ".js", "text/javascript; charset=utf-8" },
  { ".css", "text/css; charset=utf-8" },
  { ".svg", "image/svg+xml" },
  { ".rgba", "application/octet-stream" },
  { ".wav", "audio/wav" },
  { "", "text/plain; charset=utf-8" },
};

GBytes *
site_get_file (const HostedGame *game, const char *path, const char **content_type)
{
  guint type = 0;

  if (g_str_equal (path, "/"))
    path = game->page;
  else if (g_str_equal (path, "/operator"))
    path = "/operator.html";

  g_autofree char *resource = g_strconcat (
      g_str_has_prefix (path, "/shaders/") ? "/gst-pong" : "/gst-pong/web", path, NULL);

  while (!g_str_has_suffix (path, types[type].suffix))
    type++;
  *content_type = types[type].content_type;
  if (g_str_equal (path, "/sheet.rgba") && game->scene->draw_sheet)
    return game->scene->draw_sheet ();
  return g_resources_lookup_data (resource, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

char *
site_make_headers (GUri *watch_url)
{
  g_autofree char *origin = watch_url
      ? g_uri_join (G_URI_FLAGS_NONE, g_uri_get_scheme (watch_url), NULL,
            g_uri_get_host (watch_url), g_uri_get_port (watch_url), "", NULL, NULL)
      : g_strdup ("");

  /* Older Safaris do not count a site's own WebSocket as 'self'. */
  return g_strdup_printf (
      "Content-Security-Policy: default-src 'self'; connect-src 'self' ws: wss: %s; "
      "base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r\n"
      "Referrer-Policy: no-referrer\r\n",
      origin);
}
