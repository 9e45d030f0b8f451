/* What a detector has found in one frame, and how that travels downstream. */
#pragma once

#include <gst/gst.h>

#include "net/message.h"

G_BEGIN_DECLS

#define PONG_REGIONS_NAME "pong-regions"

/* Places are shares of the frame, so they outlast scaling. */
typedef struct {
  const char *label; /* static */
  int id;
  double x, y, w, h; /* a box, by its centre */
  double confidence;
  gboolean has_corners;
  double corners[4][2]; /* clockwise from the thing's own top left */
  double angle;         /* degrees clockwise from upright, as displayed */
  double vx, vy;        /* a second; only from a detector that predicts */
} PongRegion;

/* @regions holds PongRegion. @time is the frame's stream time, if it had one. */
GstStructure *pong_regions_to_structure (const GArray *regions, GstClockTime time);

/* glupload drops region-of-interest meta, but keeps this one, which has no tags. */
void pong_regions_attach (GstBuffer *buffer, const GstStructure *regions);

/* What each detector has put on @buffer in turn, and then NULL. @state starts as NULL. */
const GstStructure *pong_regions_next (GstBuffer *buffer, gpointer *state);

json_t *pong_regions_to_json (const GstStructure *regions);

G_END_DECLS
