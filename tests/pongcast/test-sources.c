/* Files of all shapes as the source. */
#include <stdlib.h>

#include "tests/pongcast/cast.h"

#define FFMPEG "ffmpeg -v error -f lavfi -i "
#define RED_THEN_BLUE "'color=red:s=160x90:d=0.5[a];color=blue:s=160x90:d=0.5[b];[a][b]concat'"

static void
record (const char *input, double seconds)
{
  g_autofree char *arguments =
      g_strdup_printf ("--input %s --to out.ts --set bg-alpha=1 --set ball-speed=0", input);
  GSubprocess *cast = cast_start (arguments);

  g_free (cast_await_line (cast, "out.ts: live"));
  AWAIT (seconds_in ("out.ts") > seconds);

  g_auto (Outcome) outcome = cast_interrupt (cast);

  assert_status (outcome, 0);
  ck_assert_str_eq (outcome.err, "");
  assert_plays ("out.ts");
}

/* The colours that a point went through, each as three bits: "100 001" is red, then blue. */
static char *
colors_at (int x, int y)
{
  return shell ("ffmpeg -v error -i out.ts -ss 0.5 -vf crop=2:2:%d:%d,scale=1:1 -pix_fmt rgb24 "
                "-f rawvideo - | od -An -v -tu1 -w3 | "
                "awk '{ print ($1 > 128) ($2 > 128) ($3 > 128) }' | uniq | xargs",
      x, y);
}

static int
loudness (void)
{
  g_autofree char *peak = shell ("ffmpeg -v error -i out.ts -ac 1 -ar 8000 -f s8 - | "
                                 "od -An -v -td1 -w1 | sort -n | tail -1");

  return (int) strtol (peak, NULL, 10);
}

START_TEST (a_file_loops_with_its_sound)
{
  enter_scratch_folder ();
  g_free (shell (FFMPEG RED_THEN_BLUE " -f lavfi -i sine=d=1 -af volume=6 in.mp4"));
  record ("in.mp4", 5);

  g_autofree char *colors = colors_at (4, 60);

  assert_contains (colors, "100 001 100 001");
  ck_assert_msg (!strstr (colors, "111"), "the placeholder showed: %s", colors);
  ck_assert_int_gt (loudness (), 32);
}
END_TEST

/* All are red at the top, and none has sound. A narrow one gets black bars. */
static const struct {
  const char *file, *recipe, *side;
} shapes[] = {
  { "odd.mkv", "color=red:d=2,scale=101:133 -pix_fmt yuv444p", "000" },
  { "large.mp4", "color=red:s=640x360:r=60:d=2", "100" },
  { "still.png", "color=red:s=160x90 -frames:v 1", "100" },
  { "still.jpg", "color=red:s=90x90 -frames:v 1", "000" },
  { "turned.mp4",
      "color=blue:s=160x90:d=2,drawbox=x=80:c=red:t=fill flat.mp4 && "
      "{ ffmpeg -display_rotation 90 -i flat.mp4 -c copy turned.mp4 && exit; } || "
      "ffmpeg -y -i flat.mp4 -c copy -metadata:s:v rotate=90",
      "000" },
};

START_TEST (a_picture_of_any_shape_is_fitted_upright)
{
  enter_scratch_folder ();
  g_free (shell (FFMPEG "%s %s", shapes[_i].recipe, shapes[_i].file));
  record (shapes[_i].file, 2);

  g_autofree char *top = colors_at (140, 50), *side = colors_at (4, 60);

  ck_assert_str_eq (top, "100");
  ck_assert_str_eq (side, shapes[_i].side);
  ck_assert_int_eq (loudness (), 0);
}
END_TEST

START_TEST (a_file_with_only_sound_is_refused)
{
  enter_scratch_folder ();
  g_free (shell (FFMPEG "sine=d=1 in.wav"));

  g_auto (Outcome) outcome = cast_run ("--input in.wav --to out.ts");

  assert_status (outcome, 1);
  assert_contains (outcome.err, "no video");
  ck_assert (!g_file_test ("out.ts", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST (a_missing_camera_gives_the_placeholder)
{
  enter_scratch_folder ();

  GSubprocess *cast = cast_start ("--input /dev/video-none --to out.ts --set bg-alpha=1");

  AWAIT (seconds_in ("out.ts") > 1);

  g_auto (Outcome) outcome = cast_interrupt (cast);
  g_autofree char *bar = colors_at (60, 4);

  assert_status (outcome, 0);
  assert_contains (outcome.err, "(trying again)");
  assert_contains (bar, "110");
}
END_TEST

START_TEST (tags_are_read_before_the_picture_is_mirrored)
{
#ifndef HAVE_PAPER
  skip_test ("this build has no papertrack");
#endif
  enter_scratch_folder ();
  g_free (shell (
      "GST_PLUGIN_PATH=\"$PONG_BUILD_DIR/gst\" gst-launch-1.0 -q videotestsrc num-buffers=1 ! "
      "video/x-raw,format=RGBA,width=640,height=360 ! glupload ! "
      "pongoverlay corner-markers=true ! gldownload ! pngenc ! filesink location=in.png"));

  GSubprocess *cast = cast_start (
      "--input in.png --to out.ts --size 640x360 --port 0 --paper --mirror --set bg-alpha=1");
  g_autofree char *url = cast_await_line (cast, "control: ");
  GSubprocess *play = start_program ("PONG_BUILD_DIR", "tools/pongctl/pongctl",
      ARGUMENTS ("play", "--left", "paper", "--projector", "--overlay", url));
  GSubprocess *watch = start_program (
      "PONG_BUILD_DIR", "tools/pongctl/pongctl", ARGUMENTS ("watch", "caption", "--overlay", url));

  /* Until all four markers have been read, the caption asks for one of them. */
  g_free (cast_await_line (watch, "no sheet on the left"));
  /* The recording needs a first frame. */
  AWAIT (seconds_in ("out.ts") > 0);

  g_auto (Outcome) watched = cast_interrupt (watch), played = cast_interrupt (play);
  g_auto (Outcome) outcome = cast_interrupt (cast);

  assert_status (watched, 130);
  assert_status (played, 130);
  assert_status (outcome, 0);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, a_file_loops_with_its_sound);
  ADD_TABLE_TEST (suite, a_picture_of_any_shape_is_fitted_upright, shapes);
  ADD_TEST (suite, a_file_with_only_sound_is_refused);
  ADD_TEST (suite, tags_are_read_before_the_picture_is_mirrored);
  ADD_TEST (suite, a_missing_camera_gives_the_placeholder);
}
