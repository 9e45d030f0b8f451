#include "gst/paint/backdrop.h"

#include <string.h>

/* Few enough to stay in the processor's cache. */
#define SWATCH_ROWS 64

static void
copy_rows (GstGLContext *context, const PongPlane *out, int top, int rows)
{
  context->gl_vtable->BindTexture (GL_TEXTURE_2D, out->texture);
  context->gl_vtable->CopyTexSubImage2D (GL_TEXTURE_2D, 0, 0, top, 0, 0, out->size[0], rows);
}

static void
clear (GstGLContext *context, GLuint texture, const float color[4])
{
  pong_gl_attach (context, texture);
  context->gl_vtable->ClearColor (color[0], color[1], color[2], color[3]);
  context->gl_vtable->Clear (GL_COLOR_BUFFER_BIT);
}

/* llvmpipe clears tile by tile, and texels of several bytes one by one, but copies with memcpy. */
static void
fill_from_swatch (
    GstGLContext *context, PongSwatch *swatch, const PongPlane *out, const float color[4])
{
  if (pong_texture_fit (&swatch->texture, context, out->format, out->size[0], SWATCH_ROWS) ||
      !pong_floats_are_same (swatch->color, color, 4)) {
    memcpy (swatch->color, color, sizeof swatch->color);
    clear (context, swatch->texture.id, color);
  }
  pong_gl_attach (context, swatch->texture.id);
  for (int top = 0; top < out->size[1]; top += SWATCH_ROWS)
    copy_rows (context, out, top, MIN (SWATCH_ROWS, out->size[1] - top));
}

static void
tint (const PongBackdrop *backdrop, GstGLShader *program, const PongQuads *quads)
{
  const GstGLFuncs *gl = program->context->gl_vtable;
  GLfloat opacity = backdrop->video_opacity;

  gst_gl_shader_use (program);
  gst_gl_shader_set_uniform_4fv (program, "u_color", 1, backdrop->color);
  gl->BlendColor (opacity, opacity, opacity, opacity);
  gl->BlendFunc (GL_ONE_MINUS_CONSTANT_COLOR, GL_CONSTANT_COLOR);
  gl->Enable (GL_BLEND);
  pong_quads_draw (quads, 0, 1);
  gl->Disable (GL_BLEND);
}

void
pong_backdrop_paint (const PongBackdrop *backdrop, GstGLShader *program, const PongQuads *quads,
    PongSwatch *swatch, const PongPlane *in, const PongPlane *out)
{
  GstGLContext *context = program->context;

  if (backdrop->video_opacity <= 0) {
    if (pong_gl_is_llvmpipe (context))
      fill_from_swatch (context, swatch, out, backdrop->color);
    else
      clear (context, out->texture, backdrop->color);
    return;
  }
  if (in->texture != out->texture) {
    pong_gl_attach (context, in->texture);
    copy_rows (context, out, 0, out->size[1]);
  }
  if (backdrop->video_opacity < 1) {
    pong_plane_target (out, context);
    tint (backdrop, program, quads);
  }
}
