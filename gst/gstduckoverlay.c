/**
 * SECTION:element-duckoverlay
 * @title: duckoverlay
 *
 * Paints Duck Hunt on every frame. By itself it releases a duck at each bird that birddetect finds
 * upstream. `pongctl host --game ducks` adds guns, rules and a scoreboard.
 *
 * ## Example launch line
 * |[
 * gst-launch-1.0 v4l2src ! videoconvert ! birddetect ! glupload ! duckoverlay port=8765 \
 *   ! glimagesink
 * ]|
 */

#include "gst/gstduckoverlay.h"

#include "scene/duck/duck.h"

struct _GstDuckOverlay {
  GstPongBaseOverlay parent;
};

G_DEFINE_TYPE (GstDuckOverlay, gst_duck_overlay, GST_TYPE_PONG_BASE_OVERLAY)
GST_ELEMENT_REGISTER_DEFINE (duckoverlay, "duckoverlay", GST_RANK_NONE, GST_TYPE_DUCK_OVERLAY)

static void
gst_duck_overlay_class_init (GstDuckOverlayClass *klass)
{
  gst_element_class_set_static_metadata (GST_ELEMENT_CLASS (klass), "Duck Hunt overlay",
      "Filter/Effect/Video", "Paints ducks that real birds release, and the hunt for them",
      "The gst-pong developers");
  gst_pong_base_overlay_class_set_game (GST_PONG_BASE_OVERLAY_CLASS (klass), &duck_game);
}

static void
gst_duck_overlay_init (GstDuckOverlay *self)
{
}
