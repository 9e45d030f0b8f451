/**
 * SECTION:element-pongoverlay
 * @title: pongoverlay
 *
 * Paints Pong on every frame, with the video inside the ball. The game plays itself, or shows a
 * match given by properties or pushed over WebSocket, as `pongctl play` does.
 *
 * ## Example launch line
 * |[
 * gst-launch-1.0 videotestsrc is-live=true ! glupload ! pongoverlay port=8765 \
 *   ! glimagesink sync=false
 * ]|
 */

#include "gst/gstpongoverlay.h"

#include "scene/pong/pong.h"

struct _GstPongOverlay {
  GstPongBaseOverlay parent;
};

G_DEFINE_TYPE (GstPongOverlay, gst_pong_overlay, GST_TYPE_PONG_BASE_OVERLAY)
GST_ELEMENT_REGISTER_DEFINE (pongoverlay, "pongoverlay", GST_RANK_NONE, GST_TYPE_PONG_OVERLAY)

static void
gst_pong_overlay_class_init (GstPongOverlayClass *klass)
{
  gst_element_class_set_static_metadata (GST_ELEMENT_CLASS (klass), "Pong overlay",
      "Filter/Effect/Video", "Paints a game of Pong with the video inside the ball",
      "The gst-pong developers");
  gst_pong_base_overlay_class_set_game (GST_PONG_BASE_OVERLAY_CLASS (klass), &pong_game);
}

static void
gst_pong_overlay_init (GstPongOverlay *self)
{
}
