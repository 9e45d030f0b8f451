/* The times of video frames, also of those that carry none. */
#pragma once

#include <gst/video/video.h>

G_BEGIN_DECLS

/* Seconds, in double precision. Starts zeroed. */
typedef struct {
  double stream_time, running_time; /* of the latest frame */
  double duration;                  /* of that frame; 0 if unknown */
  double arrived;                   /* 0 before the first frame */
} PongFrameClock;

/* @now is a monotonic clock. */
void pong_frame_clock_advance (PongFrameClock *clock, const GstSegment *segment,
    const GstVideoInfo *info, GstBuffer *buffer, double now);

G_END_DECLS
