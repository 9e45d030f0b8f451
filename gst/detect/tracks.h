/* Follows sightings through the scene, and decides which of them are birds. */
#pragma once

#include "gst/detect/sighting.h"

G_BEGIN_DECLS

typedef struct PongTracks PongTracks;

typedef struct {
  int id;
  PongBox box;
  double confidence;
  double vx, vy; /* through the scene, a second */
} PongTrackedBird;

PongTracks *pong_tracks_new (void);
void pong_tracks_free (PongTracks *tracks);

/* Ends every track. No id is used again. */
void pong_tracks_forget (PongTracks *tracks);

/* Call this for every frame, in order. @sightings holds PongSighting. */
void pong_tracks_add_motion (PongTracks *tracks, const PongView *view, const GArray *sightings);

/* What the model saw in @area of an earlier frame. */
void pong_tracks_add_look (
    PongTracks *tracks, const PongView *view, const PongBox *area, const GArray *sightings);

/* Gives the place of the track that has waited longest for the model, or FALSE if there is none. */
gboolean pong_tracks_pick (PongTracks *tracks, const PongView *view, PongBox *box);

/* A PongTrackedBird for each track that is proven, where it should be in @view. */
GArray *pong_tracks_list_birds (const PongTracks *tracks, const PongView *view);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PongTracks, pong_tracks_free)

G_END_DECLS
