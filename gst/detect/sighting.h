/* Something that may be a bird, as seen in one frame. */
#pragma once

#include <glib.h>
#include <math.h>

G_BEGIN_DECLS

/* By its centre. Unless said otherwise, lengths are in the frame's longer sides. */
typedef struct {
  double x, y, w, h;
} PongBox;

typedef struct {
  PongBox box;
  double confidence;
  double evidence; /* 1 if a few like it prove a bird; less if it is faint, or in clutter */
} PongSighting;

/* When a frame was taken, and where its top left corner then lay in the scene. */
typedef struct {
  double seconds;
  double x, y;
} PongView;

static inline gboolean
pong_box_contains (const PongBox *box, double x, double y)
{
  return fabs (x - box->x) <= box->w / 2 && fabs (y - box->y) <= box->h / 2;
}

G_END_DECLS
