#include "gst/paint/painter.h"

#include <string.h>

#include "gst/paint/backdrop.h"
#include "gst/paint/shrinker.h"

struct _PongPainter {
  GstGLContext *context;
  const PongGame *game;
  GstGLShader *shrink, *backdrop, *pieces;
  PongQuads quads;
  GLuint framebuffer;
  PongAtlas atlases[GST_VIDEO_MAX_PLANES];
  PongSwatch swatches[GST_VIDEO_MAX_PLANES];
};

static gboolean
load_programs (PongPainter *painter, GError **error)
{
  GstGLContext *context = painter->context;
  const char *const window[] = { "window.vert", NULL };
  const char *const pieces[] = { "piece.vert", "font.vert", painter->game->vertex_shader, NULL };

  return (painter->shrink = pong_gl_load_program (context, window, "shrink.frag", error)) &&
      (painter->backdrop = pong_gl_load_program (context, window, "backdrop.frag", error)) &&
      (painter->pieces = pong_gl_load_program (context, pieces, "piece.frag", error));
}

PongPainter *
pong_painter_new (GstGLContext *context, const PongGame *game, GError **error)
{
  PongPainter *painter = g_new0 (PongPainter, 1);

  painter->context = gst_object_ref (context);
  painter->game = game;
  pong_quads_init (&painter->quads, context, game->n_pieces);
  context->gl_vtable->GenFramebuffers (1, &painter->framebuffer);
  if (!load_programs (painter, error))
    g_clear_pointer (&painter, pong_painter_free);
  return painter;
}

static void
free_gl_objects (GstGLContext *context, gpointer data)
{
  PongPainter *painter = data;

  for (guint i = 0; i < GST_VIDEO_MAX_PLANES; i++) {
    pong_texture_clear (&painter->atlases[i].texture, context);
    pong_texture_clear (&painter->swatches[i].texture, context);
  }
  context->gl_vtable->DeleteFramebuffers (1, &painter->framebuffer);
  pong_quads_clear (&painter->quads);
  gst_clear_object (&painter->shrink);
  gst_clear_object (&painter->backdrop);
  gst_clear_object (&painter->pieces);
}

void
pong_painter_free (PongPainter *painter)
{
  gst_gl_context_thread_add (painter->context, free_gl_objects, painter);
  gst_object_unref (painter->context);
  g_free (painter);
}

static void
unpack_color (guint32 argb, float rgb[3])
{
  for (guint i = 0; i < 3; i++)
    rgb[i] = ((argb >> (16 - 8 * i)) & 0xff) / 255.0F;
}

static void
convert_color (const float matrix[16], guint32 argb, float channels[4])
{
  float rgb[3];

  unpack_color (argb, rgb);
  for (guint i = 0; i < 4; i++)
    channels[i] =
        matrix[i] * rgb[0] + matrix[4 + i] * rgb[1] + matrix[8 + i] * rgb[2] + matrix[12 + i];
}

/* As font.vert reads it. */
static void
set_text_uniform (GstGLShader *program, const PongParam *param, const PongText *text)
{
  float numbers[GST_ROUND_UP_4 (1 + PONG_MAX_LETTERS)] = { strlen (text->letters) };

  for (guint i = 0; text->letters[i]; i++)
    numbers[1 + i] = text->letters[i];
  gst_gl_shader_set_uniform_4fv (program, param->name, (guint) param->max / 4 + 1, numbers);
}

static void
set_param_uniform (
    GstGLShader *program, const PongParam *param, const PongValues *values, guint index)
{
  float rgb[3];

  if (param->type == PONG_TYPE_TEXT) {
    set_text_uniform (program, param, &values->text[param->slot]);
  } else if (param->type == PONG_TYPE_COLOR) {
    unpack_color (values->number[index], rgb);
    gst_gl_shader_set_uniform_3fv (program, param->name, 1, rgb);
  } else {
    gst_gl_shader_set_uniform_1f (program, param->name, values->number[index]);
  }
}

static void
set_scene_uniforms (PongPainter *painter, const PongScene *scene, const GstVideoInfo *info)
{
  const PongParamTable *table = &painter->game->table;
  GstGLShader *program = painter->pieces;

  gst_gl_shader_use (program);
  gst_gl_shader_set_uniform_1f (program, "u_aspect", scene->aspect);
  gst_gl_shader_set_uniform_2f (program, "u_pixel", 1.0F / info->width, 1.0F / info->height);
  for (guint i = 0; i < table->count; i++)
    set_param_uniform (program, &table->params[i], &scene->values, i);
  for (guint i = 0; i < PONG_MAX_UNIFORMS && scene->uniforms[i].name; i++) {
    const PongUniform *uniform = &scene->uniforms[i];

    gst_gl_shader_set_uniform_4fv (program, uniform->name, uniform->count, uniform->vectors[0]);
  }
}

static void
paint_pieces (PongPainter *painter, const PongAtlas *atlas, const PongPlane *out,
    const float color_matrix[16])
{
  const GstGLFuncs *gl = painter->context->gl_vtable;
  GstGLShader *program = painter->pieces;

  pong_plane_target (out, painter->context);
  gl->BindTexture (GL_TEXTURE_2D, atlas->texture.id);
  gst_gl_shader_use (program);
  /* GStreamer keeps a frame's top row where GL has its bottom one. */
  gst_gl_shader_set_uniform_4f (program, "u_frame", -1, -1, 2 * out->frame[0] / out->size[0],
      2 * out->frame[1] / out->size[1]);
  gst_gl_shader_set_uniform_matrix_4fv (program, "u_rgb_to_plane", 1, FALSE, color_matrix);
  gst_gl_shader_set_uniform_4fv (program, "u_thumbnails", PONG_MAX_THUMBNAILS, atlas->places[0]);

  gl->Enable (GL_BLEND);
  pong_quads_draw (&painter->quads, painter->game->n_pieces);
  gl->Disable (GL_BLEND);
}

static void
paint_plane (PongPainter *painter, const PongScene *scene, const GstVideoFrame *in_frame,
    const GstVideoFrame *out_frame, guint index)
{
  PongPlane in = pong_plane_of (in_frame, index);
  PongPlane out = pong_plane_of (out_frame, index);
  PongAtlas *atlas = &painter->atlases[index];
  PongBackdrop backdrop = { .video_opacity = scene->video_opacity };
  float color_matrix[16];

  pong_plane_color_matrix (&out_frame->info, index, color_matrix);
  convert_color (color_matrix, scene->backdrop_color, backdrop.color);
  pong_backdrop_paint (
      &backdrop, painter->backdrop, &painter->quads, &painter->swatches[index], &in, &out);
  paint_pieces (painter, atlas, &out, color_matrix);
}

void
pong_painter_paint (
    PongPainter *painter, const PongScene *scene, const GstVideoFrame *in, const GstVideoFrame *out)
{
  const GstGLFuncs *gl = painter->context->gl_vtable;

  gl->BindFramebuffer (GL_FRAMEBUFFER, painter->framebuffer);
  gl->ActiveTexture (GL_TEXTURE0);
  gl->BlendEquation (GL_FUNC_ADD);
  gl->BlendFuncSeparate (GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  pong_quads_bind (&painter->quads);
  set_scene_uniforms (painter, scene, &out->info);

  /* All planes first, so that the driver need not finish one before it starts on the next. */
  for (guint i = 0; i < GST_VIDEO_FRAME_N_PLANES (in); i++) {
    PongPlane plane = pong_plane_of (in, i);

    pong_shrink (painter->shrink, &painter->quads, &plane, scene->thumbnails, &painter->atlases[i]);
  }
  for (guint i = 0; i < GST_VIDEO_FRAME_N_PLANES (out); i++)
    paint_plane (painter, scene, in, out, i);

  /* Other elements share the context. */
  pong_quads_unbind (&painter->quads);
  gst_gl_context_clear_shader (painter->context);
  gl->BindTexture (GL_TEXTURE_2D, 0);
  pong_gl_attach (painter->context, 0);
  gl->BindFramebuffer (GL_FRAMEBUFFER, 0);
}
