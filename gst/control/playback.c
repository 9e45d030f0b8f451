#include "gst/control/playback.h"

#include <math.h>

/* Timestamps are whole nanoseconds, so a frame may fall just short of the line meant for it. */
#define SLACK_SECONDS 1e-6

struct _PongPlayback {
  PongControl *control;
  PongRecording *recording;
  PongSender *sender;
  guint next; /* the first line that has not been played */
  double position;
};

void
pong_update_read_line (PongUpdate *update, const PongParamTable *table, json_t *message,
    guint number, PongBadLineFunc on_bad_line, gpointer user_data)
{
  g_autoptr (json_t) faults = json_array ();

  pong_update_read (update, table, message, faults);
  for (size_t i = 0; on_bad_line && i < json_array_size (faults); i++)
    on_bad_line (number, json_string_value (json_array_get (faults, i)), user_data);
}

static void
read_update (const PongPlayback *playback, guint index, PongUpdate *update,
    PongBadLineFunc on_bad_line, gpointer user_data)
{
  g_autoptr (json_t) message = pong_recording_get_message (playback->recording, index);

  pong_update_read_line (update, &pong_control_get_game (playback->control)->table, message,
      pong_recording_get_line (playback->recording, index)->number, on_bad_line, user_data);
}

PongPlayback *
pong_playback_new (PongControl *control, GBytes *bytes, PongBadLineFunc on_bad_line,
    gpointer user_data, GError **error)
{
  PongRecording *recording = pong_recording_new (bytes, error);
  PongUpdate update;

  if (!recording)
    return NULL;

  PongPlayback playback = {
    .control = control,
    .recording = recording,
    .sender = pong_control_add_playback (control, recording->aspect),
    .position = -INFINITY,
  };

  for (guint i = 0; i < recording->lines->len; i++)
    read_update (&playback, i, &update, on_bad_line, user_data);
  return g_memdup2 (&playback, sizeof playback);
}

void
pong_playback_free (PongPlayback *playback)
{
  pong_control_rewind (playback->control, playback->sender);
  pong_control_remove_sender (playback->control, playback->sender);
  pong_recording_free (playback->recording);
  g_free (playback);
}

void
pong_playback_go_to (PongPlayback *playback, double stream_time)
{
  stream_time += SLACK_SECONDS;
  /* Updates are sparse, so only playing from the start tells what stood earlier. */
  if (stream_time < playback->position) {
    pong_control_rewind (playback->control, playback->sender);
    playback->next = 0;
  }
  playback->position = stream_time;

  while (playback->next < playback->recording->lines->len) {
    const PongRecordedLine *line = pong_recording_get_line (playback->recording, playback->next);
    PongUpdate update;

    if (line->time > stream_time)
      break;
    read_update (playback, playback->next++, &update, NULL, NULL);
    pong_control_play (playback->control, playback->sender, &update, line->time);
  }
  pong_control_play (playback->control, playback->sender, NULL, stream_time);
}
