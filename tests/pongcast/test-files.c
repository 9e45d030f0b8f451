/* Recordings survive however pongcast ends, and cost nobody another file. */
#include "tests/pongcast/cast.h"

static const char *const files[] = { "a.mp4", "a.mkv", "a.flv", "a.ts" };

/* Returns how long all the files have been live, at least. */
static double
record_in_every_container (GSubprocess **cast)
{
  enter_scratch_folder ();
  *cast = cast_start ("--input test --to a.mp4 --to a.mkv --to a.flv --to a.ts");
  for (guint live = 0; live < G_N_ELEMENTS (files) + 1; live++)
    g_free (cast_await_line (*cast, ": live"));
  g_usleep (4 * G_TIME_SPAN_SECOND);
  return 4;
}

START_TEST (ctrl_c_leaves_playable_files)
{
  GSubprocess *cast;
  double seconds = record_in_every_container (&cast);
  g_auto (Outcome) outcome = cast_interrupt (cast);

  assert_status (outcome, 0);
  ck_assert_str_eq (outcome.err, "");
  for (guint i = 0; i < G_N_ELEMENTS (files); i++) {
    assert_plays (files[i]);
    ck_assert_double_ge (seconds_in (files[i]), seconds - 0.5);
  }
}
END_TEST

/* The first frame comes a few milliseconds after the file, so the stop is tried across them. */
static const int early_stops_ms[] = { 0, 20, 60 };

START_TEST (ctrl_c_before_the_first_frame_is_no_failure)
{
  enter_scratch_folder ();

  GSubprocess *cast = cast_start ("--input test --to a.mp4 --to a.mkv --to a.flv --to a.ts");

  while (!g_file_test ("a.ts", G_FILE_TEST_EXISTS))
    g_usleep (G_TIME_SPAN_MILLISECOND);
  g_usleep (early_stops_ms[_i] * G_TIME_SPAN_MILLISECOND);

  g_auto (Outcome) outcome = cast_interrupt (cast);

  assert_status (outcome, 0);
}
END_TEST

START_TEST (kill_loses_at_most_two_seconds)
{
  g_autoptr (GSubprocess) cast = NULL;
  double seconds = record_in_every_container (&cast);

  g_subprocess_force_exit (cast);
  g_subprocess_wait (cast, NULL, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    ck_assert_msg (seconds_in (files[i]) >= seconds - 2, "%s is short", files[i]);
}
END_TEST

static const struct {
  const char *arguments, *complaint;
} threats[] = {
  { "--input test --to new.mp4 --to old.mp4", "--overwrite" },
  { "--input test --to new.mp4 --to dangling.mp4", "--overwrite" },
  { "--input old.mp4 --to link.mp4 --overwrite", "it is the input" },
  { "--input test --to old.mp4 --to ./link.mp4 --overwrite", "given twice" },
  { "--input test --to old.mp4 --overwrite --set no-such=1", "no-such" },
  { "--input notes.txt --to old.mp4 --overwrite", "cannot play" },
};

START_TEST (a_refused_run_touches_no_file)
{
  enter_scratch_folder ();
  g_free (shell ("echo precious | tee notes.txt >old.mp4; "
                 "ln -s old.mp4 link.mp4; ln -s gone dangling.mp4"));

  g_auto (Outcome) outcome = cast_run (threats[_i].arguments);
  g_autofree char *left = shell ("echo * $(cat old.mp4)");

  ck_assert_int_ne (outcome.status, 0);
  assert_contains (outcome.err, threats[_i].complaint);
  ck_assert_str_eq (left, "dangling.mp4 link.mp4 notes.txt old.mp4 precious");
}
END_TEST

START_TEST (overwrite_replaces_a_file)
{
  enter_scratch_folder ();
  g_free (shell ("yes | head -c 1000000 >a.mkv"));

  GSubprocess *cast = cast_start ("--input test --to a.mkv --overwrite");

  AWAIT (seconds_in ("a.mkv") > 0.5);

  g_auto (Outcome) outcome = cast_interrupt (cast);

  assert_status (outcome, 0);
  assert_plays ("a.mkv");
}
END_TEST

START_TEST (a_full_disk_costs_only_its_own_file)
{
  enter_scratch_folder ();
  g_free (shell ("ln -s /dev/full full.mp4"));

  GSubprocess *cast = cast_start ("--input test --to full.mp4 --to a.ts --overwrite");

  AWAIT (seconds_in ("a.ts") > 2);

  g_auto (Outcome) outcome = cast_interrupt (cast);

  assert_status (outcome, 1);
  assert_contains (outcome.err, "full.mp4: No space left");
  assert_plays ("a.ts");
}
END_TEST

START_TEST (a_file_that_can_grow_no_more_keeps_what_it_has)
{
  enter_scratch_folder ();

  GSubprocess *cast = cast_start ("--input test --to a.mp4");

  AWAIT (seconds_in ("a.mp4") > 1);
  g_free (shell ("prlimit --pid %s --fsize=1", g_subprocess_get_identifier (cast)));

  g_auto (Outcome) outcome = finish_program (cast);

  assert_status (outcome, 1);
  assert_contains (outcome.err, "a.mp4: ");
  assert_contains (outcome.err, "File too large");
  ck_assert_double_gt (seconds_in ("a.mp4"), 1);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, ctrl_c_leaves_playable_files);
  ADD_TABLE_TEST (suite, ctrl_c_before_the_first_frame_is_no_failure, early_stops_ms);
  ADD_TEST (suite, kill_loses_at_most_two_seconds);
  ADD_TABLE_TEST (suite, a_refused_run_touches_no_file, threats);
  ADD_TEST (suite, overwrite_replaces_a_file);
  ADD_TEST (suite, a_full_disk_costs_only_its_own_file);
  ADD_TEST (suite, a_file_that_can_grow_no_more_keeps_what_it_has);
}
