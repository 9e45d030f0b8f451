#include "gst/frame-clock.h"

static double
to_seconds (GstClockTime time)
{
  return (double) time / GST_SECOND;
}

static gboolean
read_timestamp (PongFrameClock *clock, const GstSegment *segment, GstClockTime pts)
{
  guint64 stream_time, running_time;

  if (segment->format != GST_FORMAT_TIME || !GST_CLOCK_TIME_IS_VALID (pts))
    return FALSE;

  int stream_sign = gst_segment_to_stream_time_full (segment, GST_FORMAT_TIME, pts, &stream_time);
  int running_sign =
      gst_segment_to_running_time_full (segment, GST_FORMAT_TIME, pts, &running_time);

  if (stream_sign == 0 || running_sign == 0)
    return FALSE;
  clock->stream_time = stream_sign * to_seconds (stream_time);
  clock->running_time = running_sign * to_seconds (running_time);
  return TRUE;
}

static double
get_duration (const GstVideoInfo *info, GstBuffer *buffer)
{
  if (GST_BUFFER_DURATION_IS_VALID (buffer))
    return to_seconds (GST_BUFFER_DURATION (buffer));
  return info->fps_n > 0 ? (double) info->fps_d / info->fps_n : 0;
}

void
pong_frame_clock_advance (PongFrameClock *clock, const GstSegment *segment,
    const GstVideoInfo *info, GstBuffer *buffer, double now)
{
  /* Counting frames is safe here: QoS drops only those that have a timestamp. */
  if (!read_timestamp (clock, segment, GST_BUFFER_PTS (buffer)) && clock->arrived > 0) {
    double step = clock->duration > 0 ? clock->duration : now - clock->arrived;

    clock->stream_time += step;
    clock->running_time += step;
  }
  clock->duration = get_duration (info, buffer);
  clock->arrived = now;
}
