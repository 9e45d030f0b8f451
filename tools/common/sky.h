/* Generated video of birds over a wooded horizon, as brightness alone. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The sky is brighter than this, and trees and birds are darker. */
#define SKY_DARKEST 110

typedef struct Sky Sky;

/* In shares of the frame. The span is of its width. */
typedef struct {
  double x, y, span;
} SkyBird;

Sky *sky_new (int width, int height);
void sky_free (Sky *sky);

/* Each crosses the frame again and again, at its own height and pace. */
SkyBird sky_locate_bird (int number, double seconds);

/* The scenery, with the camera turned right by @pan pixels. The rows have no padding, and last
 * until the next call. */
guint8 *sky_film (Sky *sky, double pan);

/* Draws on what was last filmed. */
void sky_add_bird (Sky *sky, SkyBird bird, double seconds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Sky, sky_free)

G_END_DECLS
