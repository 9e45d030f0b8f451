/* Properties given on the command line. */
#pragma once

#include <gst/gst.h>

G_BEGIN_DECLS

/* Sets each NAME=VALUE of @assignments, which may be NULL. Where gst-launch would warn and go on,
 * this fails, so that nothing runs with settings that did not apply. */
gboolean set_properties (GstElement *element, char **assignments, GError **error);

G_END_DECLS
