/* Keys, mouse and touch from the video window, as the input topic gives them. */
#pragma once

#include <gst/gst.h>

#include "gst/control/control.h"

G_BEGIN_DECLS

/* NULL for any other navigation event. */
json_t *pong_navigation_to_json (GstEvent *event, const PongVideo *video);

G_END_DECLS
