/* One source, the program, and its targets. */
#pragma once

#include "tools/pongcast/options.h"

typedef struct _Broadcast Broadcast;

/* No file is touched until all else has been found in order. @options must outlive it. */
Broadcast *broadcast_start (const Options *options, GError **error);

/* Finishes the files. Returns FALSE if anything failed for good; that has been said. */
gboolean broadcast_stop (Broadcast *broadcast);

/* FALSE once there is nothing to send, or nowhere to send it. */
gboolean broadcast_can_go_on (Broadcast *broadcast);

/* Frame rate and bitrate since the last call, and the state of each link. */
char *broadcast_take_status (Broadcast *broadcast);
