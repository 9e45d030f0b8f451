#include "gst/paint/painter.h"

#include "gst/paint/backdrop.h"
#include "gst/paint/shrinker.h"
#include "gst/paint/sprites.h"
#include "scene/uniforms.h"

enum { PROGRAM_TEXTURED, PROGRAM_FLAT, PROGRAM_SHRINK, PROGRAM_VIDEO, PROGRAM_TINT, N_PROGRAMS };

struct _PongPainter {
  GstGLContext *context;
  const PongGame *game;
  GstGLShader *programs[N_PROGRAMS];
  PongQuads quads;
  GLuint framebuffer;
  PongAtlas atlas;
  GBytes *sheet; /* if the game has one, it stands in for the atlas */
  PongSprites sprites[GST_VIDEO_MAX_PLANES];
  PongSwatch swatches[GST_VIDEO_MAX_PLANES];
};

static gboolean
load_programs (PongPainter *painter, GError **error)
{
  const char *game = painter->game->vertex_shader;
  const struct {
    const char *vertex[5], *fragment[4];
  } sources[N_PROGRAMS] = {
    [PROGRAM_TEXTURED] = { { "textured.glsl", "piece.vert", "font.vert", game },
        { "textured.glsl", "precision.glsl", "piece.frag" } },
    [PROGRAM_FLAT] = { { "flat.glsl", "piece.vert", "font.vert", game },
        { "flat.glsl", "precision.glsl", "piece.frag" } },
    [PROGRAM_SHRINK] = { { "window.vert" }, { "precision.glsl", "shrink.frag" } },
    [PROGRAM_VIDEO] = { { "window.vert" }, { "precision.glsl", "video.frag" } },
    [PROGRAM_TINT] = { { "window.vert" }, { "precision.glsl", "tint.frag" } },
  };

  for (guint i = 0; i < N_PROGRAMS; i++) {
    painter->programs[i] =
        pong_gl_load_program (painter->context, sources[i].vertex, sources[i].fragment, error);
    if (!painter->programs[i])
      return FALSE;
  }
  return TRUE;
}

PongPainter *
pong_painter_new (GstGLContext *context, const PongGame *game, GError **error)
{
  PongPainter *painter = g_new0 (PongPainter, 1);

  painter->context = gst_object_ref (context);
  painter->game = game;
  painter->sheet = game->draw_sheet ? game->draw_sheet () : NULL;
  pong_quads_init (&painter->quads, context, game->max_pieces);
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
    pong_sprites_clear (&painter->sprites[i], context);
    pong_texture_clear (&painter->swatches[i].texture, context);
  }
  pong_texture_clear (&painter->atlas.texture, context);
  context->gl_vtable->DeleteFramebuffers (1, &painter->framebuffer);
  pong_quads_clear (&painter->quads);
  for (guint i = 0; i < N_PROGRAMS; i++)
    gst_clear_object (&painter->programs[i]);
}

void
pong_painter_free (PongPainter *painter)
{
  gst_gl_context_thread_add (painter->context, free_gl_objects, painter);
  gst_object_unref (painter->context);
  g_clear_pointer (&painter->sheet, g_bytes_unref);
  g_free (painter);
}

static void
set_uniform (const char *name, const float *floats, guint count, gpointer program)
{
  if (count == 1)
    gst_gl_shader_set_uniform_1fv (program, name, 1, floats);
  else if (count == 3)
    gst_gl_shader_set_uniform_3fv (program, name, 1, floats);
  else
    gst_gl_shader_set_uniform_4fv (program, name, count / 4, floats);
}

static void
set_scene_uniforms (PongPainter *painter, const PongScene *scene, const GstVideoInfo *info)
{
  for (guint i = PROGRAM_TEXTURED; i <= PROGRAM_FLAT; i++) {
    GstGLShader *program = painter->programs[i];

    gst_gl_shader_use (program);
    gst_gl_shader_set_uniform_2f (program, "u_pixel", 1.0F / info->width, 1.0F / info->height);
    pong_scene_for_each_uniform (scene, &painter->game->table, set_uniform, program);
  }
}

static void
paint_pieces (PongPainter *painter, const PongScene *scene, guint index, const PongPlane *out,
    const float color_matrix[16])
{
  const GstGLFuncs *gl = painter->context->gl_vtable;
  const PongAtlas *atlas = &painter->atlas;

  pong_plane_target (out, painter->context);
  gl->BindTexture (
      GL_TEXTURE_2D, painter->sheet ? painter->sprites[index].texture.id : atlas->texture.id);
  gl->BlendFuncSeparate (GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  gl->Enable (GL_BLEND);
  for (const PongRun *run = scene->runs; run < scene->runs + scene->n_runs; run++) {
    GstGLShader *program = painter->programs[run->flat ? PROGRAM_FLAT : PROGRAM_TEXTURED];

    gst_gl_shader_use (program);
    /* GStreamer keeps a frame's top row where GL has its bottom one. */
    gst_gl_shader_set_uniform_4f (program, "u_frame", -1, -1, 2 * out->frame[0] / out->size[0],
        2 * out->frame[1] / out->size[1]);
    gst_gl_shader_set_uniform_matrix_4fv (program, "u_rgb_to_plane", 1, FALSE, color_matrix);
    gst_gl_shader_set_uniform_4fv (
        program, "u_thumbnails", PONG_MAX_THUMBNAILS, atlas->places[index][0]);
    pong_quads_draw (&painter->quads, run->first, run->count);
  }
  gl->Disable (GL_BLEND);
}

static void
paint_plane (PongPainter *painter, const PongScene *scene, const GstVideoFrame *in_frame,
    const GstVideoFrame *out_frame, guint index)
{
  PongPlane in = pong_plane_of (in_frame, index);
  PongPlane out = pong_plane_of (out_frame, index);
  PongBackdrop backdrop = { .video_opacity = scene->video_opacity };
  float color_matrix[16];

  pong_plane_color_matrix (&out_frame->info, index, color_matrix);
  pong_plane_convert_color (color_matrix, scene->backdrop_color, backdrop.color);
  pong_backdrop_paint (&backdrop, painter->programs[PROGRAM_TINT], &painter->quads,
      &painter->swatches[index], &in, &out);
  paint_pieces (painter, scene, index, &out, color_matrix);
}

void
pong_painter_paint (PongPainter *painter, const PongScene *scene, const PongPictures *pictures,
    const GstVideoFrame *in, const GstVideoFrame *out)
{
  const GstGLFuncs *gl = painter->context->gl_vtable;

  gl->BindFramebuffer (GL_FRAMEBUFFER, painter->framebuffer);
  gl->ActiveTexture (GL_TEXTURE0);
  gl->BlendEquation (GL_FUNC_ADD);
  pong_quads_bind (&painter->quads);
  set_scene_uniforms (painter, scene, &out->info);

  if (!painter->sheet) {
    pong_shrink (painter->programs[PROGRAM_SHRINK], painter->programs[PROGRAM_VIDEO],
        &painter->quads, in, scene->thumbnails, &painter->atlas);
  }
  for (guint i = 0; i < GST_VIDEO_FRAME_N_PLANES (out); i++) {
    if (painter->sheet)
      pong_sprites_update (
          &painter->sprites[i], painter->context, painter->sheet, pictures, &out->info, i);
    paint_plane (painter, scene, in, out, i);
  }

  /* Other elements share the context. */
  pong_quads_unbind (&painter->quads);
  gst_gl_context_clear_shader (painter->context);
  gl->BindTexture (GL_TEXTURE_2D, 0);
  pong_gl_attach (painter->context, 0);
  gl->BindFramebuffer (GL_FRAMEBUFFER, 0);
}
