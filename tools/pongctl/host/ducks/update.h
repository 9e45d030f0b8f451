/* Duck Hunt as an overlay is to see it. */
#pragma once

#include "tools/pongctl/host/ducks/gallery.h"

/* The update that is due after this step, or NULL. */
json_t *gallery_take_update (Gallery *gallery);

/* All that the host owns but faces, for an overlay that has just connected. */
json_t *gallery_get_whole_update (const Gallery *gallery);

/* The update that hands an overlay back to auto mode. */
json_t *gallery_get_farewell (void);
