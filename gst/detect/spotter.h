/* Shows a YOLO model one tile at a time, on a thread that gives way to all others. */
#pragma once

#include "gst/detect/sighting.h"
#include "gst/detect/still.h"

G_BEGIN_DECLS

typedef struct PongSpotter PongSpotter;

typedef struct {
  PongBox area;
  GArray *sightings; /* of PongSighting */
  GError *error;
} PongLook;

/* Fails unless the model loads, runs and has a known layout. */
PongSpotter *pong_spotter_new (const char *path, GError **error);
void pong_spotter_free (PongSpotter *spotter);

/* The shorter side of the pictures that the model takes, in pixels. */
int pong_spotter_get_side (const PongSpotter *spotter);

/* Each start needs a finish that succeeds before the next. Neither waits. */
void pong_spotter_start (PongSpotter *spotter, const PongStill *frame, GstVideoRectangle tile);
PongLook *pong_spotter_try_finish (PongSpotter *spotter);

void pong_look_free (PongLook *look);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PongLook, pong_look_free)

G_END_DECLS
