#include "gst/paint/sprites.h"

#include <string.h>

#include "gst/paint/plane.h"

/* @pixels are RGB or RGBA, by @depth; with none, @area becomes clear. */
static void
upload (const PongSprites *sprites, GstGLContext *context, GstVideoRectangle area, GBytes *pixels,
    gsize depth)
{
  gsize count = (gsize) area.w * area.h;
  g_autofree guint8 *texels = g_malloc0_n (count, 4);
  const guint8 *pixel = pixels ? g_bytes_get_data (pixels, NULL) : NULL;

  for (gsize i = 0; pixel && i < count; i++, pixel += depth) {
    float channels[4];

    pong_plane_convert_color (sprites->color_matrix, GST_READ_UINT24_BE (pixel), channels);
    for (guint channel = 0; channel < 3; channel++)
      texels[4 * i + channel] = (guint8) CLAMP (255 * channels[channel] + 0.5F, 0, 255);
    texels[4 * i + 3] = depth == 4 ? pixel[3] : 255;
  }
  context->gl_vtable->BindTexture (GL_TEXTURE_2D, sprites->texture.id);
  context->gl_vtable->TexSubImage2D (
      GL_TEXTURE_2D, 0, area.x, area.y, area.w, area.h, GL_RGBA, GL_UNSIGNED_BYTE, texels);
}

static void
upload_sheet (PongSprites *sprites, GstGLContext *context, GBytes *sheet)
{
  pong_texture_fit (&sprites->texture, context, GST_GL_RGBA, PONG_SHEET_WIDTH, PONG_SHEET_HEIGHT);
  upload (
      sprites, context, (GstVideoRectangle){ 0, 0, PONG_SHEET_WIDTH, PONG_SHEET_HEIGHT }, sheet, 4);
  context->gl_vtable->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  context->gl_vtable->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  pong_pictures_clear (&sprites->pictures);
}

void
pong_sprites_update (PongSprites *sprites, GstGLContext *context, GBytes *sheet,
    const PongPictures *pictures, const GstVideoInfo *info, guint plane)
{
  float matrix[16];

  pong_plane_color_matrix (info, plane, matrix);
  if (!pong_floats_are_same (matrix, sprites->color_matrix, G_N_ELEMENTS (matrix))) {
    memcpy (sprites->color_matrix, matrix, sizeof matrix);
    upload_sheet (sprites, context, sheet);
  }
  for (int i = 0; i < PONG_MAX_PICTURES; i++) {
    GstVideoRectangle area = { i * PONG_PICTURE_SIDE, PONG_SPRITE_SIDE, PONG_PICTURE_SIDE,
      PONG_PICTURE_SIDE };

    if (pictures->slots[i] == sprites->pictures.slots[i])
      continue;
    pong_pictures_set (&sprites->pictures, i, pictures->slots[i]);
    upload (sprites, context, area, pictures->slots[i], 3);
  }
}

void
pong_sprites_clear (PongSprites *sprites, GstGLContext *context)
{
  pong_texture_clear (&sprites->texture, context);
  pong_pictures_clear (&sprites->pictures);
}
