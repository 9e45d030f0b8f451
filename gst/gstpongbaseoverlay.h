#pragma once

#include "gst/gstpongcanvas.h"

G_BEGIN_DECLS

#define GST_TYPE_PONG_BASE_OVERLAY (gst_pong_base_overlay_get_type ())
G_DECLARE_DERIVABLE_TYPE (
    GstPongBaseOverlay, gst_pong_base_overlay, GST, PONG_BASE_OVERLAY, GstPongCanvas)

struct _GstPongBaseOverlayClass {
  GstPongCanvasClass parent_class;

  /*< private >*/
  GParamSpec *param_specs[PONG_MAX_PARAMS];
};

/* Call it from class_init. It installs a property for each of the game's parameters. */
void gst_pong_base_overlay_class_set_game (GstPongBaseOverlayClass *klass, const PongGame *game);

G_END_DECLS
