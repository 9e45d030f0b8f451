#pragma once

#include "gst/paint/painter.h"

G_BEGIN_DECLS

#define GST_TYPE_PONG_CANVAS (gst_pong_canvas_get_type ())
G_DECLARE_DERIVABLE_TYPE (GstPongCanvas, gst_pong_canvas, GST, PONG_CANVAS, GstGLFilter)

struct _GstPongCanvasClass {
  GstGLFilterClass parent_class;

  const PongGame *game;
  /* On the GL thread, with both frames mapped. @in may be @out. */
  void (*paint) (GstPongCanvas *canvas, PongPainter *painter, const GstVideoFrame *in,
      const GstVideoFrame *out);
};

G_END_DECLS
