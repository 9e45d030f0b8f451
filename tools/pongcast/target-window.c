/* A window, whose keys and mouse reach the game. */

#include "tools/common/output.h"
#include "tools/pongcast/target.h"

static gboolean
check (Target *target, GError **error)
{
  if (g_getenv ("DISPLAY") || g_getenv ("WAYLAND_DISPLAY"))
    return TRUE;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
      "there is no display for a window; give a file, such as pong.mp4, or a URL");
  return FALSE;
}

static GstElement *
build (Target *target, GError **error)
{
  return target_pipeline_new (target,
      "max-buffers=2 leaky-type=downstream ! videoconvert name=sink ! videoscale ! autovideosink "
      "sync=false",
      NULL, error);
}

/* Sinks report a closed window as an error. */
static LinkFate
finish (Target *target, GstElement *pipeline, const GError *fault)
{
  if (fault && link_get_state (&target->link) != LINK_LIVE)
    return LINK_FAIL;
  if (fault)
    cli_print ("window: closed");
  return LINK_END;
}

const TargetKind window_target = { MEDIA_PICTURE, GST_CLOCK_TIME_NONE, check, NULL, build, NULL,
  finish };
