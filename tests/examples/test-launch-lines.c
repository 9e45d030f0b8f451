/* Runs every gst-launch line in the docs to its end, and decodes what it makes. */
#include <string.h>

#include "tests/examples/doc-lines.h"
#include "tests/examples/receiver.h"
#include "tests/examples/shell.h"
#include "tests/support/support.h"
#include "tests/tools/screen.h"

static GStrv lines;

static const struct {
  const char *pattern, *replacement;
} stand_ins[] = {
  { "v4l2src", "videotestsrc is-live=true ! capsfilter caps=video/x-raw,format=YUY2" },
  { "(video|audio)testsrc( num-buffers=\\d+)?", "\\1testsrc num-buffers=20" },
  { "port=8765", "port=0" },
  { "my-controller", "head match.jsonl" },
};

static void
need_whip_sink_if_used (const char *line)
{
  if (strstr (line, "whipclientsink") && !shell_succeeds ("gst-inspect-1.0 whipclientsink"))
    skip_test ("no whipclientsink, which is part of gst-plugins-rs");
}

static void
make_inputs (const char *line)
{
  if (strstr (line, "clip.mkv"))
    shell_run ("ffmpeg -f lavfi -i testsrc2=d=0.5 -f lavfi -i sine=d=0.5 -vcodec h264 clip.mkv");
  if (strstr (line, "match.jsonl"))
    shell_run ("pongctl simulate --seed 1 --first-to 1 --record match.jsonl");
}

static void
assert_playable (const char *account, const char *line)
{
  ck_assert_msg (line_matches (account, "Video: h264.* yuv420p[(,]"), "%.2000s", account);
  ck_assert_msg (line_matches (account, "frame= *[1-9]"), "no frames: %.2000s", account);
  if (strstr (line, "rtmp://"))
    assert_contains (account, "Audio: aac");
}

START_TEST (line_runs_and_what_it_makes_plays)
{
  g_autofree char *line = g_strdup (lines[_i]);

  shell_enter_scratch ();
  shell_use_build ();
  need_whip_sink_if_used (line);
  for (gsize i = 0; i < G_N_ELEMENTS (stand_ins); i++)
    line_replace (&line, stand_ins[i].pattern, stand_ins[i].replacement);
  make_inputs (line);

  GSubprocess *receiver = receiver_start_for (&line);

  line_need_no_network (line);
  /* FFmpeg's answers make rtmp2sink log a critical warning, which does no harm. */
  if (strstr (line, "rtmp2sink"))
    g_unsetenv ("G_DEBUG");

  GSubprocess *screen = strstr (line, "glimagesink") ? screen_start () : NULL;
  g_autofree char *output = shell_output ("export LC_ALL=C; %s", line);

  assert_contains (output, "Got EOS");
  g_clear_pointer (&screen, screen_stop);
  if (receiver || strstr (line, ".mp4")) {
    g_autofree char *account = receiver ? receiver_finish (receiver) : receiver_read_file ("*.mp4");

    assert_playable (account, line);
  }
}
END_TEST

void
add_tests (Suite *suite)
{
  lines = doc_lines_find ("gst-launch-1.0");
  add_test_case (suite, line_runs_and_what_it_makes_plays, 0, g_strv_length (lines));
}
