/* A flock's dealings with messages and parameters, for the element and the host alike. */
#pragma once

#include "net/message.h"
#include "scene/param.h"
#include "sim/flock.h"

G_BEGIN_DECLS

/* Shows @flock each bird in @regions, the array of a regions message. */
void duck_flock_see_regions (PongFlock *flock, const json_t *regions, double aspect);

/* The ducks that show, as the value of the ducks parameter. */
PongList duck_flock_to_list (const PongFlock *flock, double aspect);
json_t *duck_flock_to_json (const PongFlock *flock, double aspect);

PongDuck duck_from_row (const double *row);

G_END_DECLS
