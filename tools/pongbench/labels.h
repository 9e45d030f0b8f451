/* Where people have marked birds in a clip, and how a detector's reports compare. */
#pragma once

#include <gst/gst.h>

G_BEGIN_DECLS

typedef struct {
  guint labelled, reported, matched;
} BenchScore;

/* Reads lines of "frame,x,y,w,h" under a heading: boxes by their top left corner, in pixels. */
GArray *bench_labels_read (const char *path, GError **error);

/* Adds one frame to @score. A report matches the nearest unmatched box that holds its centre.
 * @found is a pong-regions structure or NULL, and the labels are of a clip of this size. */
void bench_labels_score (const GArray *labels, guint frame, int width, int height,
    const GstStructure *found, BenchScore *score);

G_END_DECLS
