/* Finds what was built or installed together with this program. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* @path leads from this program's folder. NULL if nothing is there. */
char *find_sibling (const char *path);

/* Prefers our own pong plugin to any that GStreamer finds, and fails if there is none at all. */
gboolean load_own_plugin (GError **error);

G_END_DECLS
