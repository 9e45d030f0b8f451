#include "gst/gstbirddetect.h"
#include "gst/gstduckoverlay.h"
#include "gst/gstpapertrack.h"
#include "gst/gstpongoverlay.h"

#define PACKAGE "gst-pong"

static gboolean
plugin_init (GstPlugin *plugin)
{
  gboolean registered = GST_ELEMENT_REGISTER (pongoverlay, plugin);

  registered |= GST_ELEMENT_REGISTER (birddetect, plugin);
  registered |= GST_ELEMENT_REGISTER (duckoverlay, plugin);
#ifdef HAVE_PAPER
  registered |= GST_ELEMENT_REGISTER (papertrack, plugin);
#endif
  return registered;
}

GST_PLUGIN_DEFINE (GST_VERSION_MAJOR, GST_VERSION_MINOR, pong, "Playable games inside live video",
    plugin_init, PONG_VERSION, "LGPL", PACKAGE, "Unknown package origin")
