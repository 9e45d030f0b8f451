/* Shrinks the video once a frame to the sizes at which pieces show it, so that they need one
 * sample a pixel and still do not shimmer. */
#pragma once

#include "gst/paint/gl.h"
#include "gst/paint/plane.h"
#include "scene/scene.h"

G_BEGIN_DECLS

/* Every plane's thumbnails, side by side in one texture, since each change of target makes a
 * software renderer wake its threads. Starts zeroed. */
typedef struct {
  PongTexture texture;
  /* Origin and size, in texture coordinates. */
  GLfloat places[GST_VIDEO_MAX_PLANES][PONG_MAX_THUMBNAILS][4];
} PongAtlas;

/* @averaging is the program of shrink.frag, and @sampling that of video.frag. Needs @quads and a
 * framebuffer bound. */
void pong_shrink (GstGLShader *averaging, GstGLShader *sampling, const PongQuads *quads,
    const GstVideoFrame *video, const PongThumbnail thumbnails[PONG_MAX_THUMBNAILS],
    PongAtlas *atlas);

G_END_DECLS
