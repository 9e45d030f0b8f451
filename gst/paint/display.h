/* GL on a machine with no screen. */
#pragma once

#include <gst/gl/gl.h>

G_BEGIN_DECLS

/* If the filter's display gives no context, finds one that does and hands it to the whole
 * pipeline. A display that works is left alone. Call it on the way to READY. */
gboolean pong_display_ensure_works (GstGLBaseFilter *filter, GError **error);

G_END_DECLS
