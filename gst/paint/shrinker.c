#include "gst/paint/shrinker.h"

#include <math.h>

#define MAX_TAPS 64 /* shrink.frag has room for them */
/* With this many taps, of four texels each, noise keeps under a quarter of its deviation. */
#define ENOUGH_TAPS 5
/* So that a ball that grows does not need a new texture for every frame. */
#define ATLAS_GRAIN 64

/* How one axis of the video is cut into cells, each of which becomes a texel. */
typedef struct {
  int block;  /* texels that one tap averages: 2, or 1 where there is little to shrink */
  int blocks; /* in a cell */
  int first;  /* the video texel at which the first cell starts */
  int count;  /* cells, with one to spare at each end for bilinear sampling */
  double crop_start, crop_size; /* in cells */
} Cut;

static Cut
cut_axis (double frame, double crop, double shown_at)
{
  if (shown_at <= 0)
    return (Cut){ 0 };

  /* Cells of whole blocks keep each tap on a corner. Rounding down keeps the thumbnail sharp. */
  int pairs = (int) (crop / shown_at / 2 + 1e-6);
  Cut cut = { .block = pairs > 0 ? 2 : 1, .blocks = MAX (pairs, 1) };
  int cell = cut.block * cut.blocks;
  double start = frame * (1 - crop) / 2;

  cut.first = (int) floor (start + 1e-6) - cell;
  cut.crop_start = (start - cut.first) / cell;
  cut.crop_size = frame * crop / cell;
  cut.count = (int) ceil (cut.crop_start + cut.crop_size - 1e-6) + 1;
  return cut;
}

static int
count_taps (const Cut cuts[2])
{
  int longer = MAX (cuts[0].blocks, cuts[1].blocks);
  int taps = longer >= ENOUGH_TAPS ? longer : MIN (2 * longer, cuts[0].blocks * cuts[1].blocks);

  return MIN (taps, MAX_TAPS);
}

/* A step that shares no factor with @taps visits every row; near the golden section it also
 * spreads the taps evenly. */
static int
lattice_step (int taps)
{
  int step = (int) ceil (0.38 * taps);

  while (gst_util_greatest_common_divisor (step, taps) != 1)
    step++;
  return step;
}

static void
draw_thumbnail (GstGLShader *averaging, GstGLShader *sampling, const PongQuads *quads,
    const PongPlane *video, const Cut cuts[2])
{
  int taps = count_taps (cuts);
  GstGLShader *program = taps > 1 ? averaging : sampling;
  GLfloat window[4], block_size[2], last_texel[2];

  for (guint axis = 0; axis < 2; axis++) {
    const Cut *cut = &cuts[axis];
    double texel = 1.0 / video->texture_size[axis];
    int cell = cut->block * cut->blocks;

    /* A fragment stands for the middle of its cell; the shader wants the first block's. */
    window[axis] = (cut->first - (cell - cut->block) / 2.0) * texel;
    window[2 + axis] = cut->count * cell * texel;
    block_size[axis] = cut->block * texel;
    last_texel[axis] = (video->size[axis] - 0.5) * texel;
  }
  gst_gl_shader_use (program);
  gst_gl_shader_set_uniform_4fv (program, "u_window", 1, window);
  gst_gl_shader_set_uniform_1f (program, "u_taps", taps);
  gst_gl_shader_set_uniform_2f (
      program, "u_lattice_step", 1.0F / taps, (float) lattice_step (taps) / taps);
  gst_gl_shader_set_uniform_2f (program, "u_blocks", cuts[0].blocks, cuts[1].blocks);
  gst_gl_shader_set_uniform_2fv (program, "u_block_size", 1, block_size);
  gst_gl_shader_set_uniform_2fv (program, "u_last_texel", 1, last_texel);
  pong_quads_draw (quads, 0, 1);
}

void
pong_shrink (GstGLShader *averaging, GstGLShader *sampling, const PongQuads *quads,
    const GstVideoFrame *video, const PongThumbnail thumbnails[PONG_MAX_THUMBNAILS],
    PongAtlas *atlas)
{
  const GstGLFuncs *gl = quads->context->gl_vtable;
  const guint count = GST_VIDEO_FRAME_N_PLANES (video) * PONG_MAX_THUMBNAILS;
  Cut cuts[GST_VIDEO_MAX_PLANES * PONG_MAX_THUMBNAILS][2];
  int width = 0, height = 0;

  for (guint i = 0; i < count; i++) {
    PongPlane plane = pong_plane_of (video, i / PONG_MAX_THUMBNAILS);
    const PongThumbnail *thumbnail = &thumbnails[i % PONG_MAX_THUMBNAILS];

    for (guint axis = 0; axis < 2; axis++)
      cuts[i][axis] =
          cut_axis (plane.frame[axis], thumbnail->crop[axis], thumbnail->shown_at[axis]);
    width += cuts[i][0].count;
    height = MAX (height, cuts[i][1].count);
  }

  pong_texture_fit (&atlas->texture, quads->context, GST_GL_RGBA,
      GST_ROUND_UP_N (MAX (width, 1), ATLAS_GRAIN), GST_ROUND_UP_N (MAX (height, 1), ATLAS_GRAIN));
  pong_gl_attach (quads->context, atlas->texture.id);

  for (int i = 0, x = 0; i < (int) count; x += cuts[i++][0].count) {
    PongPlane plane = pong_plane_of (video, i / PONG_MAX_THUMBNAILS);
    GLfloat *place = atlas->places[i / PONG_MAX_THUMBNAILS][i % PONG_MAX_THUMBNAILS];

    if (cuts[i][0].count == 0)
      continue;
    gl->BindTexture (GL_TEXTURE_2D, plane.texture);
    gl->Viewport (x, 0, cuts[i][0].count, cuts[i][1].count);
    draw_thumbnail (averaging, sampling, quads, &plane, cuts[i]);
    place[0] = (x + cuts[i][0].crop_start) / atlas->texture.size[0];
    place[1] = cuts[i][1].crop_start / atlas->texture.size[1];
    place[2] = cuts[i][0].crop_size / atlas->texture.size[0];
    place[3] = cuts[i][1].crop_size / atlas->texture.size[1];
  }
}
