/* Finds birds in a run of frames, by motion, by a model, or by both. */
#pragma once

#include "gst/detect/regions.h"
#include "gst/detect/still.h"

G_BEGIN_DECLS

typedef struct PongBirds PongBirds;

/* @model is the path of an ONNX file, or NULL. */
PongBirds *pong_birds_new (const char *model, gboolean uses_motion, GError **error);
void pong_birds_free (PongBirds *birds);

/* Adds a PongRegion for each bird in @frame, without waiting for the model. If that has broken
 * down, this fails once and goes on without it. */
gboolean pong_birds_find (PongBirds *birds, const PongStill *frame, const PongLuma *luma,
    GArray *regions, GError **error);

G_END_DECLS
