/* A recording, played forward and back into each game. The input is the file itself. */
#include <math.h>

#include "gst/control/playback.h"
#include "scene/duck/duck.h"
#include "scene/pong/pong.h"
#include "scene/uniforms.h"
#include "tests/fuzz/fuzz.h"

#define STOPS 6
/* So that things have moved on from their line. */
#define AFTER_A_LINE 0.01
#define LAST_STREAM_TIME (0x1p64 / 1e9)

static void
on_bad_line (guint number, const char *reason, gpointer unused)
{
  g_assert_cmpuint (number, >, 0);
  g_assert_true (g_utf8_validate (reason, -1, NULL));
}

static void
check_lines (const PongRecording *recording)
{
  PongRecordedLine before = { 0 };

  for (guint i = 0; i < recording->lines->len; i++) {
    const PongRecordedLine *line = pong_recording_get_line (recording, i);

    g_assert_true (isfinite (line->time));
    g_assert_cmpfloat (line->time, >=, before.time);
    g_assert_cmpuint (line->number, >, before.number);
    before = *line;
  }
}

static void
add_uniform (const char *name, const float *floats, guint count, gpointer picture)
{
  g_array_append_vals (picture, floats, count);
}

/* All the uniforms of the frame at one of the stops, which are spread over the lines. */
static GArray *
show_stop (PongControl *control, PongPlayback *playback, const PongRecording *recording, guint stop)
{
  guint line = stop * (recording->lines->len - 1) / (STOPS - 1);
  double time = pong_recording_get_line (recording, line)->time + stop * AFTER_A_LINE;
  GArray *picture = g_array_new (FALSE, FALSE, sizeof (float));
  PongScene scene;
  PongNews news;

  time = MIN (time, LAST_STREAM_TIME);
  pong_playback_go_to (playback, time);
  fuzz_check_frame (control, time, &scene, &news);
  pong_scene_for_each_uniform (
      &scene, &pong_control_get_game (control)->table, add_uniform, picture);
  return picture;
}

static void
check_nothing_is_left (PongControl *control)
{
  const PongParamTable *table = &pong_control_get_game (control)->table;
  PongValues initial;
  PongState state;

  pong_values_init (&initial, table);
  pong_control_get (control, pong_now (), &state);
  g_assert_cmphex (pong_values_diff (&initial, &state.values, table), ==, 0);
}

static void
play (const PongGame *game, const PongRecording *recording)
{
  g_autoptr (PongControl) control = pong_control_new (game);
  g_autoptr (GPtrArray) forward = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  PongPlayback *playback = pong_playback_new (control, recording->bytes, on_bad_line, NULL, NULL);

  pong_control_set_video (control, &(PongVideo){ 640, 480, 4.0 / 3 });
  for (guint stop = 0; stop < STOPS; stop++)
    g_ptr_array_add (forward, show_stop (control, playback, recording, stop));
  /* A frame depends only on its stream time. */
  for (guint stop = STOPS; stop-- > 0;) {
    g_autoptr (GArray) back = show_stop (control, playback, recording, stop);
    const GArray *first = forward->pdata[stop];

    g_assert_cmpuint (back->len, ==, first->len);
    for (guint i = 0; i < back->len; i++)
      g_assert_cmpfloat (g_array_index (back, float, i), ==, g_array_index (first, float, i));
  }
  pong_playback_free (playback);
  check_nothing_is_left (control);
}

void
fuzz_one (const char *input, gsize size)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (input, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (PongRecording) recording = pong_recording_new (bytes, &error);

  if (!recording) {
    g_assert_true (g_utf8_validate (error->message, -1, NULL));
    return;
  }
  check_lines (recording);
  play (&pong_game, recording);
  play (&duck_game, recording);
}
