/* Grows changed pixels into small things that stand free of their surroundings. */
#pragma once

#include "gst/detect/camera.h"
#include "gst/detect/sighting.h"

G_BEGIN_DECLS

typedef struct {
  int x, y;
  int contrast; /* its brightness, less that of what was there before */
} PongSeed;

typedef struct {
  const PongLuma *now, *before;
  PongShift shift;
  const guint8 *level; /* what exposure has made of each earlier brightness */
  int threshold;       /* the least contrast that counts */
} PongChange;

/* Adds a PongSighting, in pixels, for each such thing. It sorts @seeds, which holds PongSeed. */
void pong_blobs_find (const PongChange *change, GArray *seeds, GArray *sightings);

G_END_DECLS
