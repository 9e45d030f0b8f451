/* Tags as the tracker reports them, and places that follow them without trembling. */
#pragma once

#include "net/message.h"
#include "sim/homography.h"

typedef struct {
  int id;
  PongPoint centre;
  PongPoint corners[4]; /* clockwise from its own top left */
} Tag;

/* The tags in a message of the regions topic. */
GArray *tags_read (const json_t *message);

/* Starts zeroed. */
typedef struct {
  gboolean known;
  PongPoint place;
  double seen_at; /* seconds */
} Spot;

void spot_follow (Spot *spot, PongPoint seen, double now);

/* Whether @a is the better candidate for @spot: the nearer, so that a double does not take over. */
gboolean spot_prefers (const Spot *spot, PongPoint a, PongPoint b);

/* Whether a tag at @seen can be the one that @spot follows. While that is merely hidden, as it is
 * if it was seen @since, a double far away is not. */
gboolean spot_takes (const Spot *spot, PongPoint seen, double since);

gboolean spot_was_seen (const Spot *spot, double since);
