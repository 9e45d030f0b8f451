/* The pages and shaders that are built into pongctl, as a web site. */
#pragma once

#include "tools/pongctl/host/hosted.h"

/* As PongWsSite wants it. */
GBytes *site_get_file (const HostedGame *game, const char *path, const char **content_type);

/* Headers that keep a page to this site, and to @watch_url's unless that is NULL. */
char *site_make_headers (GUri *watch_url);
