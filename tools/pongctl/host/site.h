/* The pages and shaders that are built into pongctl, as a web site. */
#pragma once

#include "net/ws.h"

/* For PongWsSite. */
GBytes *site_get_file (const char *path, const char **content_type, gpointer user_data);

/* Headers that keep a page to this site, and to @watch_url's unless that is NULL. */
char *site_make_headers (GUri *watch_url);
