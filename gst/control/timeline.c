#include "gst/control/timeline.h"

#include <math.h>

#define BUCKET_SECONDS 0.5
/* A sample this far above the rest is no jitter: a clock has jumped, or a source has stalled. */
#define DISCONTINUITY 0.25
/* Under half a pixel of the fastest ball at 720p. */
#define SLEW_A_FRAME 0.0002
#define JUMP_BEYOND 0.1
/* A backlog drains after a jump. Slewing after it would leave the game stale for seconds. */
#define SETTLE_SECONDS 1.0

static double
least (const PongRecentLeast *recent)
{
  return recent->known ? MIN (recent->newer, recent->older) : 0;
}

static void
add_sample (PongRecentLeast *recent, double sample, double now)
{
  double age = now - recent->newer_since;

  if (!recent->known || age > 2 * BUCKET_SECONDS || sample > least (recent) + DISCONTINUITY)
    *recent = (PongRecentLeast){ TRUE, sample, sample, now };
  else if (age > BUCKET_SECONDS)
    *recent = (PongRecentLeast){ TRUE, sample, recent->newer, now };
  else
    recent->newer = MIN (recent->newer, sample);
}

void
pong_timeline_change_sender (PongTimeline *timeline)
{
  timeline->push_delay.known = FALSE;
  timeline->locked = FALSE;
}

void
pong_timeline_note_push (PongTimeline *timeline, double sender_time, double now)
{
  add_sample (&timeline->push_delay, now - sender_time, now);
}

double
pong_timeline_sender_time (const PongTimeline *timeline, double now)
{
  return now - least (&timeline->push_delay);
}

double
pong_timeline_next_frame (PongTimeline *timeline, double running_time, double now)
{
  add_sample (&timeline->frame_lag, now - running_time, now);

  double error = least (&timeline->frame_lag) - least (&timeline->push_delay) - timeline->offset;

  if (!timeline->locked || fabs (error) > JUMP_BEYOND) {
    timeline->locked = TRUE;
    timeline->settled_at = now + SETTLE_SECONDS;
  }
  if (now < timeline->settled_at)
    timeline->offset += error;
  else
    timeline->offset += CLAMP (error, -SLEW_A_FRAME, SLEW_A_FRAME);
  return running_time + timeline->offset;
}
