/* One plane of a video frame in GL memory: where it lies, and how it stores a colour. */
#pragma once

#include <gst/gl/gl.h>

G_BEGIN_DECLS

typedef struct {
  guint texture;
  GstGLFormat format;
  int size[2];         /* texels that hold picture */
  int texture_size[2]; /* GLES 2 keeps the rows' padding in the texture */
  double frame[2];     /* the frame's size in texels: half a texel short in odd 4:2:0 */
} PongPlane;

/* @frame is mapped for GL. */
PongPlane pong_plane_of (const GstVideoFrame *frame, guint index);

/* Makes @plane the target of the bound framebuffer, and its viewport. */
void pong_plane_target (const PongPlane *plane, GstGLContext *context);

/* The column-major matrix that takes (r, g, b, 1) to the channels of plane @index. */
void pong_plane_color_matrix (const GstVideoInfo *info, guint index, float matrix[16]);

/* @argb in the channels of the plane that @matrix is for. */
void pong_plane_convert_color (const float matrix[16], guint32 argb, float channels[4]);

G_END_DECLS
