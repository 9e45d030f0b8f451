/* One short exchange with each overlay, with no waiting for any that is down. */
#pragma once

#include "tools/pongctl/cli.h"
#include "tools/pongctl/overlays.h"

/* Called when @overlay has said hello. It may leave a message in @request, which is then sent, and
 * the errand lasts until the overlay has taken it. */
typedef Status (*ErrandFunc) (Cli *cli, Overlay *overlay, json_t **request, gpointer user_data);

/* Returns the first failure, after every overlay has had its turn. */
Status errand_run (Cli *cli, ErrandFunc func, gpointer user_data);
