/* Finds small things that move against the scenery, whatever the camera does. */
#pragma once

#include "gst/detect/luma.h"
#include "gst/detect/sighting.h"

G_BEGIN_DECLS

typedef struct PongMotion PongMotion;

/* It serves frames of one size, in order. */
PongMotion *pong_motion_new (void);
void pong_motion_free (PongMotion *motion);

/* Takes the frame of @view's time, fills in @view's place, and adds PongSighting to @sightings.
 * Returns FALSE if the scene is a new one, as after a cut. */
gboolean pong_motion_find (
    PongMotion *motion, const PongLuma *luma, PongView *view, GArray *sightings);

G_END_DECLS
