/* What pages may ask of Duck Hunt. The state is a Gallery. */
#pragma once

#include "tools/pongctl/host/hosted.h"

extern const Handler gallery_moves[], gallery_orders[];
