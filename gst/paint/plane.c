#include "gst/paint/plane.h"

#include <string.h>

#include "gst/paint/gl.h"
#include "scene/uniforms.h"

PongPlane
pong_plane_of (const GstVideoFrame *frame, guint index)
{
  GstGLMemory *memory = GST_GL_MEMORY_CAST (frame->map[index].memory);
  const GstVideoFormatInfo *format = frame->info.finfo;

  /* In every format that we take, a plane's first component has the plane's number. */
  return (PongPlane){
    .texture = gst_gl_memory_get_texture_id (memory),
    .format = gst_gl_memory_get_texture_format (memory),
    .size = { GST_VIDEO_FRAME_COMP_WIDTH (frame, index),
        GST_VIDEO_FRAME_COMP_HEIGHT (frame, index) },
    .texture_size = { gst_gl_memory_get_texture_width (memory),
        gst_gl_memory_get_texture_height (memory) },
    .frame = { (double) GST_VIDEO_FRAME_WIDTH (frame) / (1 << format->w_sub[index]),
        (double) GST_VIDEO_FRAME_HEIGHT (frame) / (1 << format->h_sub[index]) },
  };
}

void
pong_plane_target (const PongPlane *plane, GstGLContext *context)
{
  pong_gl_attach (context, plane->texture);
  context->gl_vtable->Viewport (0, 0, plane->size[0], plane->size[1]);
}

/* What r, g, b and 1 add to @component. */
static void
get_weights (const GstVideoInfo *info, guint component, double weights[4])
{
  int offsets[GST_VIDEO_MAX_COMPONENTS], scales[GST_VIDEO_MAX_COMPONENTS];
  double kr, kb;

  if (GST_VIDEO_INFO_IS_RGB (info)) {
    for (guint i = 0; i < 4; i++)
      weights[i] = i == component;
    return;
  }

  if (!gst_video_color_matrix_get_Kr_Kb (info->colorimetry.matrix, &kr, &kb))
    gst_video_color_matrix_get_Kr_Kb (GST_VIDEO_COLOR_MATRIX_BT601, &kr, &kb);
  gst_video_color_range_offsets (info->colorimetry.range, info->finfo, offsets, scales);

  double kg = 1 - kr - kb;
  const double rows[3][3] = {
    { kr, kg, kb },
    { -0.5 * kr / (1 - kb), -0.5 * kg / (1 - kb), 0.5 },
    { 0.5, -0.5 * kg / (1 - kr), -0.5 * kb / (1 - kr) },
  };

  for (guint i = 0; i < 3; i++)
    weights[i] = rows[component][i] * scales[component] / 255;
  weights[3] = offsets[component] / 255.0;
}

void
pong_plane_color_matrix (const GstVideoInfo *info, guint index, float matrix[16])
{
  memset (matrix, 0, 16 * sizeof *matrix);
  matrix[15] = 1;
  for (guint component = 0; component < 3; component++) {
    guint channel = GST_VIDEO_INFO_COMP_POFFSET (info, component);
    double weights[4];

    if (GST_VIDEO_INFO_COMP_PLANE (info, component) != index)
      continue;
    get_weights (info, component, weights);
    for (guint column = 0; column < 4; column++)
      matrix[4 * column + channel] = weights[column];
  }
}

void
pong_plane_convert_color (const float matrix[16], guint32 argb, float channels[4])
{
  float rgb[3];

  pong_color_unpack (argb, rgb);
  for (guint i = 0; i < 4; i++)
    channels[i] =
        matrix[i] * rgb[0] + matrix[4 + i] * rgb[1] + matrix[8 + i] * rgb[2] + matrix[12 + i];
}
