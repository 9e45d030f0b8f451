/* Duck Hunt's art. */
#pragma once

#include "scene/duck/params.h"
#include "sim/duck.h"

G_BEGIN_DECLS

/* The sprites that follow the duck's poses, as in duck.vert. */
enum {
  DUCK_SPRITE_FLASH = PONG_N_POSES,
  DUCK_SPRITE_CROSSHAIRS, /* one for each gun */
};

/* 0xRRGGBB */
extern const guint32 duck_gun_colors[DUCK_MAX_GUNS];

GBytes *duck_sheet_draw (void);

G_END_DECLS
