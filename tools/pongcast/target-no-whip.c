/* Stands in for WHIP in a build that lacks its libraries. */

#include "tools/pongcast/target.h"

static gboolean
refuse (Target *target, GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
      "this build has no WHIP; run 'tools/setup cast', or configure with -Dwhip=enabled");
  return FALSE;
}

const TargetKind whip_target = { .check = refuse };
