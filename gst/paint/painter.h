/* Paints a game's scene on a video frame, plane by plane, in the video's own format. */
#pragma once

#include <gst/gl/gl.h>

#include "scene/game.h"

G_BEGIN_DECLS

typedef struct _PongPainter PongPainter;

/* On the context's thread. */
PongPainter *pong_painter_new (GstGLContext *context, const PongGame *game, GError **error);

/* From any thread. */
void pong_painter_free (PongPainter *painter);

/* On the context's thread, with both frames mapped for GL. @in may be @out. */
void pong_painter_paint (PongPainter *painter, const PongScene *scene, const PongPictures *pictures,
    const GstVideoFrame *in, const GstVideoFrame *out);

G_END_DECLS
