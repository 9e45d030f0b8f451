/* What lies under the pieces. It is the only step that touches every pixel, so it runs a shader
 * only for a court that is partly clear. */
#pragma once

#include "gst/paint/gl.h"
#include "gst/paint/plane.h"

G_BEGIN_DECLS

typedef struct {
  float color[4]; /* in the plane's channels */
  double video_opacity;
} PongBackdrop;

/* A few rows of one plane's colour, kept from frame to frame. Starts zeroed. */
typedef struct {
  PongTexture texture;
  float color[4];
} PongSwatch;

/* @program is that of tint.frag. @in may be @out. Needs @quads and a framebuffer bound. */
void pong_backdrop_paint (const PongBackdrop *backdrop, GstGLShader *program,
    const PongQuads *quads, PongSwatch *swatch, const PongPlane *in, const PongPlane *out);

G_END_DECLS
