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
  double seen_at;      /* seconds */
  gboolean has_double; /* a second candidate was in view then */
  PongPoint double_place;
} Spot;

/* Follows the nearest of @candidates, which are PongPoint. While the spot's own tag is merely
 * hidden, as it is if it was seen @since, a double that lay beside it does not take over. */
void spot_look (Spot *spot, GArray *candidates, double now, double since);

gboolean spot_was_seen (const Spot *spot, double since);
