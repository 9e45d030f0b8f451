/* A sheet of sprites: a row of a game's own art, and under it a row of pictures that a controller
 * sends. Those are bare pixels, so that no image decoder ever meets a stranger's data. */
#pragma once

#include "net/message.h"

G_BEGIN_DECLS

#define PONG_SPRITE_SIDE 16
#define PONG_PICTURE_SIDE 48
#define PONG_MAX_PICTURES 8
#define PONG_PICTURE_BYTES ((gsize) 3 * PONG_PICTURE_SIDE * PONG_PICTURE_SIDE)
#define PONG_PICTURE_EXPECTED "null, or base64 of 48 by 48 RGB pixels"

/* In RGBA, top row first, with straight alpha. */
#define PONG_SHEET_WIDTH (PONG_MAX_PICTURES * PONG_PICTURE_SIDE)
#define PONG_SHEET_HEIGHT (PONG_SPRITE_SIDE + PONG_PICTURE_SIDE)

/* Starts zeroed. */
typedef struct {
  GBytes *slots[PONG_MAX_PICTURES]; /* each NULL, or of PONG_PICTURE_BYTES */
} PongPictures;

/* The pixels in a JSON string, or NULL unless it is base64 of exactly PONG_PICTURE_BYTES. */
GBytes *pong_picture_read (const json_t *base64);

/* @picture may be NULL. */
void pong_pictures_set (PongPictures *pictures, guint slot, GBytes *picture);
void pong_pictures_clear (PongPictures *pictures);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PongPictures, pong_pictures_clear)

G_END_DECLS
