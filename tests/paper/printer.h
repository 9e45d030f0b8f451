/* The pages of `pongctl sheets`, rasterised. */
#pragma once

#include "tools/common/paper-game.h"

/* @paper is a4 or letter. */
PaperGame *print_sheets (const char *paper);
