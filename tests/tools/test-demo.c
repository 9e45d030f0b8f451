/* examples/demo, recording and in a window. It never gets the real webcam. */
#include <glib/gstdio.h>
#include <gst/gst.h>
#include <gst/video/video.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "tests/support/support.h"
#include "tests/tools/program.h"
#include "tests/tools/screen.h"

#define SAFE "--no-setup", "--camera", "/dev/null"
#define RECORDING "pong-demo.mp4"

static void
enter_empty_folder (void)
{
  g_autofree char *folder = g_dir_make_tmp ("pong demo's XXXXXX", NULL);

  ck_assert_int_eq (g_chdir (folder), 0);
}

/* Fails unless the folder holds @files and nothing else. */
static void
remove_folder (const char *const *files)
{
  g_autofree char *folder = g_get_current_dir ();

  for (; *files; files++)
    ck_assert_msg (g_remove (*files) == 0, "no %s", *files);
  ck_assert_msg (g_rmdir (folder) == 0, "stray files in %s", folder);
}

static GSubprocess *
start_demo (const char *const *arguments)
{
  /* Whatever the demo leaves running becomes our child. */
  ck_assert_int_eq (prctl (PR_SET_CHILD_SUBREAPER, 1), 0);
  return start_program ("PONG_SOURCE_DIR", "examples/demo", arguments);
}

/* A process left behind shows as the test's timeout. */
static void
await_orphans (void)
{
  while (wait (NULL) > 0)
    continue;
}

static Outcome
finish_demo (GSubprocess *demo)
{
  Outcome outcome = finish_program (demo);

  await_orphans ();
  return outcome;
}

/* Runs @description to its end, with @path as the location of its element "file". Returns the
 * last sample of its element "sink". */
static GstSample *
run_pipeline (const char *description, const char *path)
{
  g_autoptr (GstElement) pipeline = NULL;
  g_autoptr (GstMessage) end = NULL;
  GstSample *last = NULL;

  gst_init (NULL, NULL);
  pipeline = gst_parse_launch (description, NULL);
  gst_child_proxy_set (GST_CHILD_PROXY (pipeline), "file::location", path, NULL);
  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  end = gst_bus_timed_pop_filtered (
      GST_ELEMENT_BUS (pipeline), GST_CLOCK_TIME_NONE, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);
  ck_assert_msg (GST_MESSAGE_TYPE (end) == GST_MESSAGE_EOS, "%s fails on %s", description, path);
  gst_child_proxy_get (GST_CHILD_PROXY (pipeline), "sink::last-sample", &last, NULL);
  gst_element_set_state (pipeline, GST_STATE_NULL);
  return last;
}

/* Half a second at an odd size, with sound. */
static void
write_clip (const char *path)
{
  gst_sample_unref (run_pipeline (
      "videotestsrc num-buffers=15 ! video/x-raw,format=I420,width=321,height=241 ! jpegenc ! "
      "matroskamux name=mux ! tee name=tee ! filesink name=file async=false "
      "tee. ! fakesink name=sink async=false audiotestsrc num-buffers=20 ! mux.",
      path));
}

/* Returns how long the recording is, after checking that it was printed and plays to its end. */
static GstClockTime
check_recording (const Outcome *outcome, const char *name, int width)
{
  g_autofree char *path = g_canonicalize_filename (name, NULL);
  g_autofree char *line = g_strconcat (path, "\n", NULL);
  g_autoptr (GstSample) last =
      run_pipeline ("filesrc name=file ! qtdemux ! avdec_h264 ! fakesink name=sink", path);
  GstVideoInfo info;

  ck_assert_msg (g_str_has_suffix (outcome->out, line), "printed: %.2000s", outcome->out);
  ck_assert (gst_video_info_from_caps (&info, gst_sample_get_caps (last)));
  ck_assert_int_eq (GST_VIDEO_INFO_FORMAT (&info), GST_VIDEO_FORMAT_I420);
  ck_assert_int_eq (info.width, width);
  ck_assert_int_eq (info.height, 720);
  return GST_BUFFER_PTS (gst_sample_get_buffer (last));
}

START_TEST (loops_an_awkward_clip_and_overwrites_nothing)
{
  const char *clip = "-it's a \"clip\" ! $1 \\.mkv";
  g_auto (Outcome) outcome = { 0 };
  g_autofree char *earlier = NULL;

  enter_empty_folder ();
  write_clip (clip);
  ck_assert (g_file_set_contents (RECORDING, "earlier", -1, NULL));

  outcome = finish_demo (start_demo (ARGUMENTS (SAFE, "--first-to", "1", clip)));

  assert_status (outcome, 0);
  assert_contains (outcome.err, "hard against medium");
  ck_assert_uint_gt (check_recording (&outcome, "pong-demo-2.mp4", 960), GST_SECOND);
  ck_assert (g_file_get_contents (RECORDING, &earlier, NULL, NULL));
  ck_assert_str_eq (earlier, "earlier");
  remove_folder (ARGUMENTS (clip, RECORDING, "pong-demo-2.mp4"));
}
END_TEST

static void
wait_for_frames (const char *path)
{
  GStatBuf file;

  while (g_stat (path, &file) != 0 || file.st_size < 1000)
    g_usleep (G_USEC_PER_SEC / 10);
}

START_TEST (test_picture_replaces_a_bad_camera_and_plays_after_ctrl_c)
{
  g_auto (Outcome) outcome = { 0 };
  GSubprocess *demo;

  enter_empty_folder ();
  /* A shell cannot trap what it inherits as ignored, as it does from a background job. */
  ck_assert (signal (SIGINT, SIG_DFL) != SIG_ERR);
  demo = start_demo (ARGUMENTS (SAFE, "--first-to", "99"));
  wait_for_frames (RECORDING);
  g_subprocess_send_signal (demo, SIGINT);
  outcome = finish_demo (demo);

  assert_status (outcome, 130);
  assert_contains (outcome.err, "cannot use /dev/null");
  assert_contains (outcome.err, "test picture");
  check_recording (&outcome, RECORDING, 1280);
  remove_folder (ARGUMENTS (RECORDING));
}
END_TEST

static void
await_line (GDataInputStream *stream, const char *part)
{
  for (;;) {
    g_autofree char *line = g_data_input_stream_read_line (stream, NULL, NULL, NULL);

    ck_assert_msg (line, "the demo never said '%s'", part);
    if (strstr (line, part))
      return;
  }
}

START_TEST (window_puts_you_against_the_computer_until_you_press_q)
{
  GSubprocess *screen = screen_start ();

  enter_empty_folder ();

  GSubprocess *demo = start_demo (ARGUMENTS (SAFE, "--first-to", "99"));
  g_autoptr (GDataInputStream) said = g_data_input_stream_new (g_subprocess_get_stderr_pipe (demo));

  await_line (said, "W and S");
  await_line (said, "you against medium");
  /* Once there is a point, pongctl is surely listening to the window. */
  await_line (said, " - ");
  screen_place_window (SCREEN_WIDTH, SCREEN_HEIGHT);
  xdotool ("key q");

  g_auto (Outcome) outcome = finish_program (demo);

  screen_stop (screen);
  await_orphans ();
  assert_status (outcome, 0);
  remove_folder (ARGUMENTS (NULL));
}
END_TEST

static const struct {
  const char *arguments[6];
  int status;
  const char *cause;
} mistakes[] = {
  { { SAFE, "notes.txt" }, 1, "found no video in 'notes.txt'" },
  { { SAFE, "missing.mp4" }, 1, "cannot read 'missing.mp4'" },
  { { SAFE, "notes.txt", "notes.txt" }, 2, "at most one file" },
  { { SAFE, "--first-to", "0" }, 2, "from 1 to 99" },
  { { SAFE, "--fast" }, 2, "unknown option '--fast'" },
};

START_TEST (mistake_is_named_and_leaves_no_recording)
{
  g_auto (Outcome) outcome = { 0 };

  enter_empty_folder ();
  ck_assert (g_file_set_contents ("notes.txt", "This is not a video.\n", -1, NULL));

  outcome = finish_demo (start_demo (mistakes[_i].arguments));

  assert_status (outcome, mistakes[_i].status);
  assert_contains (outcome.err, mistakes[_i].cause);
  remove_folder (ARGUMENTS ("notes.txt"));
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, loops_an_awkward_clip_and_overwrites_nothing);
  ADD_TEST (suite, test_picture_replaces_a_bad_camera_and_plays_after_ctrl_c);
  ADD_TEST (suite, window_puts_you_against_the_computer_until_you_press_q);
  ADD_TABLE_TEST (suite, mistake_is_named_and_leaves_no_recording, mistakes);
}
