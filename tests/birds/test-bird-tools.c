/* pongbench birds, pongcast --ducks and examples/duck-demo. */
#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>

#include "tests/birds/watch.h"
#include "tests/support/support.h"
#include "tests/tools/program.h"

#define PONGBENCH "tools/pongbench/pongbench"
#define PONGCAST "tools/pongcast/pongcast"

static const struct {
  const char *clip, *labels;
  double min_found, max_found, min_false, max_false;
} scores[] = {
  { "media/birds/V_BIRD_017.mp4", "media/birds/V_BIRD_017.csv", 80, 100, 0, 10 },
  { "media/birds/V_BIRD_047.mp4", "media/birds/V_BIRD_047.csv", 80, 100, 0, 10 },
  /* Another clip's labels show that the score can also be bad. */
  { "media/birds/V_BIRD_047.mp4", "media/birds/V_BIRD_017.csv", 0, 10, 80, 100 },
};

START_TEST (motion_finds_the_labelled_birds_in_real_clips)
{
  g_autofree char *clip = need_material (scores[_i].clip);
  g_autofree char *labels = need_material (scores[_i].labels);
  g_auto (Outcome) outcome = finish_program (start_program ("PONG_BUILD_DIR", PONGBENCH,
      ARGUMENTS ("birds", "--clip", clip, "--labels", labels, "--every-frame", "--json")));
  g_autoptr (json_t) report = json_loads (outcome.out, 0, NULL);
  double found, wrong;

  assert_status (outcome, 0);
  ck_assert (
      json_unpack (report, "{sF sF}", "found_percent", &found, "false_percent", &wrong) == 0);
  ck_assert_msg (found >= scores[_i].min_found && found <= scores[_i].max_found &&
          wrong >= scores[_i].min_false && wrong <= scores[_i].max_false,
      "%s", outcome.out);
}
END_TEST

#define CAST_TEST "--input", "test", "--to", "out.ts", "--overwrite", "--port", "-1"

static const struct {
  const char *program, *arguments[11];
  int status;
  const char *cause;
} mistakes[] = {
  { PONGBENCH, { "birds" }, 2, "--clip is missing" },
  { PONGBENCH, { "birds", "--clip", "missing.mp4" }, 1, "cannot play missing.mp4" },
  { PONGBENCH, { "birds", "--clip", "notes.txt" }, 1, "cannot play notes.txt" },
  { PONGBENCH, { "birds", "--clip", "a.mp4", "--labels", "notes.txt" }, 1, "notes.txt, line 3" },
  { PONGBENCH, { "birds", "--clip", "a.mp4", "--labels", "saved.csv" }, 1, "saved.csv, line 4" },
  { PONGBENCH, { "birds", "--clip", "a.mp4", "--labels", "order.csv" }, 1, "expected the heading" },
  { PONGCAST, { CAST_TEST, "--model", "a.onnx" }, 2, "--model needs --ducks" },
  { PONGCAST, { CAST_TEST, "--ducks", "--model", "a b.onnx" }, 1, "the model 'a b.onnx'" },
};

START_TEST (mistake_is_named)
{
  g_autofree char *notes = scratch_file ("notes.txt", "frame,x,y,w,h\n0,1,2,3,4\n1,2,3\n");

  g_free (scratch_file (
      "saved.csv", "\xef\xbb\xbf\"Frame\";X;Y;W;H\r\n\"0\"; 1;2;3;4\r;;;;\r\n1;2\r\n"));
  g_free (scratch_file ("order.csv", "frame,y,x,w,h\n0,1,2,3,4\n"));
  enter_folder_of (notes);

  g_auto (Outcome) outcome = finish_program (
      start_program ("PONG_BUILD_DIR", mistakes[_i].program, mistakes[_i].arguments));

  assert_status (outcome, mistakes[_i].status);
  assert_contains (outcome.err, mistakes[_i].cause);
}
END_TEST

/* Nothing else in the sky is reddish. */
static gboolean
shows_a_duck (const Picture *picture)
{
  int reddish = 0;

  for (int y = 0; y < picture->frame.info.height; y += 2) {
    for (int x = 0; x < picture->frame.info.width; x += 2)
      reddish += *picture_at (picture, GST_VIDEO_COMP_V, x, y) > 145;
  }
  return reddish >= 5;
}

START_TEST (demo_records_ducks_that_its_birds_release)
{
  g_autofree char *path = scratch_file ("duck-demo.mp4", NULL);

  enter_folder_of (path);

  g_auto (Outcome) outcome = finish_program (start_program (
      "PONG_SOURCE_DIR", "examples/duck-demo", ARGUMENTS ("--no-setup", "--seconds", "6")));

  assert_status (outcome, 0);
  assert_contains (outcome.err, "Players:  http://127.0.0.1:");
  assert_contains (outcome.out, "/duck-demo.mp4\n");
  ck_assert_int_ge (picture_count_in_file (path, shows_a_duck), 3);
}
END_TEST

/* The clip is a white ball that flies about on black. */
START_TEST (pongcast_releases_ducks_in_mirrored_video)
{
  g_autofree char *path = scratch_file ("out.ts", NULL);
  GStatBuf file;

  enter_folder_of (path);
  ck_assert (g_spawn_command_line_sync (
      "gst-launch-1.0 -q videotestsrc pattern=ball num-buffers=90 ! "
      "video/x-raw,format=I420,width=640,height=360 ! jpegenc ! matroskamux ! "
      "filesink location=in.mkv",
      NULL, NULL, NULL, NULL));

  GSubprocess *cast = start_program ("PONG_BUILD_DIR", PONGCAST,
      ARGUMENTS ("--input", "in.mkv", "--to", "out.ts", "--size", "640x360", "--port", "-1",
          "--ducks", "--mirror"));

  /* A broadcast without ducks shows as the test's timeout. */
  while (g_stat (path, &file) != 0 || file.st_size < 20000 ||
      picture_count_in_file (path, shows_a_duck) < 3)
    g_usleep (G_USEC_PER_SEC);
  g_subprocess_send_signal (cast, SIGINT);

  g_auto (Outcome) outcome = finish_program (cast);

  assert_status (outcome, 0);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, motion_finds_the_labelled_birds_in_real_clips, scores);
  ADD_TABLE_TEST (suite, mistake_is_named, mistakes);
  ADD_TEST (suite, demo_records_ducks_that_its_birds_release);
  ADD_TEST (suite, pongcast_releases_ducks_in_mirrored_video);
}
