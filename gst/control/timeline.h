/* Ties a sender's clock to the video's running time.
 *
 * Pushes and frames both arrive with jitter, so neither arrival time is fit to draw by. The
 * quickest of each in the last second show where the two clocks stand, and the offset between
 * them follows slowly enough for motion to stay even. All times are seconds; "now" is a monotonic
 * clock. Starts zeroed. Not thread-safe.
 */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The least of recent samples, kept in two buckets. */
typedef struct {
  gboolean known;
  double newer, older;
  double newer_since;
} PongRecentLeast;

typedef struct {
  PongRecentLeast push_delay; /* now less the sender's time */
  PongRecentLeast frame_lag;  /* now less the running time */
  gboolean locked;
  double offset; /* the sender's time less the running time */
  double settled_at;
} PongTimeline;

/* Forgets the sender, for one with another clock. */
void pong_timeline_change_sender (PongTimeline *timeline);

void pong_timeline_note_push (PongTimeline *timeline, double sender_time, double now);

/* What the sender's clock shows, as far as can be told. */
double pong_timeline_sender_time (const PongTimeline *timeline, double now);

/* The moment, on the sender's clock, that the next frame is to show. */
double pong_timeline_next_frame (PongTimeline *timeline, double running_time, double now);

G_END_DECLS
