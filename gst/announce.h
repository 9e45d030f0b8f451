/* What an overlay tells the application: property notifications and element messages. */
#pragma once

#include "gst/control/control.h"
#include "gst/gstpongbaseoverlay.h"

G_BEGIN_DECLS

/* Call both with no lock held. */

void pong_announce_news (GstPongBaseOverlay *overlay, const PongNews *news);

/* A PongClientFunc. */
void pong_announce_client (
    const char *address, gboolean connected, guint clients, gpointer overlay);

G_END_DECLS
