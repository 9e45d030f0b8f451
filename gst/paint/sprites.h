/* A game's sheet of sprites as a texture, in one plane's channels. */
#pragma once

#include "gst/paint/gl.h"
#include "scene/sheet.h"

G_BEGIN_DECLS

/* Starts zeroed. */
typedef struct {
  PongTexture texture;
  float color_matrix[16];
  PongPictures pictures; /* those in the texture */
} PongSprites;

/* Uploads only what has changed. */
void pong_sprites_update (PongSprites *sprites, GstGLContext *context, GBytes *sheet,
    const PongPictures *pictures, const GstVideoInfo *info, guint plane);
void pong_sprites_clear (PongSprites *sprites, GstGLContext *context);

G_END_DECLS
