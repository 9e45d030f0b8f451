/* pongctl sheets, pongbench paper and examples/paper-demo. */
#include <glib/gstdio.h>
#include <string.h>

#include "net/message.h"
#include "tests/pongctl/stage.h"
#include "tests/support/support.h"

static void
assert_starts_with (const char *path, const char *start)
{
  g_autofree char *contents = NULL;

  ck_assert (g_file_get_contents (path, &contents, NULL, NULL));
  ck_assert (g_str_has_prefix (contents, start));
}

START_TEST (sheets_overwrites_only_when_asked)
{
  g_autofree char *path = scratch_file ("sheets.pdf", "earlier");

  enter_folder_of (path);

  g_auto (Outcome) refused = run_pongctl (NULL, "sheets");

  assert_status (refused, 1);
  assert_contains (refused.err, "--overwrite");
  assert_starts_with (path, "earlier");

  g_auto (Outcome) asked = run_pongctl (NULL, "sheets --overwrite");

  assert_status (asked, 0);
  assert_starts_with (path, "%PDF");
}
END_TEST

static const struct {
  const char *arguments;
  int status;
  const char *cause;
} mistakes[] = {
  { "sheets --paper a5", 2, "not a4 or letter" },
  { "sheets sheets.pdf more.pdf", 2, "at most one file" },
  { "sheets missing/sheets.pdf", 1, "missing/sheets.pdf" },
};

START_TEST (mistake_is_named_and_leaves_no_sheets)
{
  g_autofree char *path = scratch_file ("sheets.pdf", NULL);

  enter_folder_of (path);

  g_auto (Outcome) outcome = run_pongctl (NULL, mistakes[_i].arguments);

  assert_status (outcome, mistakes[_i].status);
  assert_contains (outcome.err, mistakes[_i].cause);
  ck_assert (!g_file_test (path, G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST (benchmark_finds_every_sheet_at_both_sizes)
{
  g_auto (Outcome) outcome = finish_program (start_program ("PONG_BUILD_DIR",
      "tools/pongbench/pongbench", ARGUMENTS ("paper", "--frames", "5", "--json")));
  g_autoptr (json_t) report = json_loads (outcome.out, 0, NULL);

  assert_status (outcome, 0);
  for (int i = 0; i < 2; i++) {
    double height, found, cpu_ms, streaming_ms;

    ck_assert (json_unpack (json_array_get (json_object_get (report, "sizes"), i), "{sF sF sF sF}",
                   "height", &height, "sheets_found", &found, "cpu_ms", &cpu_ms, "streaming_ms",
                   &streaming_ms) == 0);
    ck_assert_double_eq (height, i ? 1080 : 720);
    ck_assert_double_eq (found, 7);
    ck_assert_double_gt (cpu_ms, streaming_ms);
  }
}
END_TEST

/* Only paddles and the ball are this bright, and only a sheet brings a paddle this far in. */
static gboolean
shows_paddles_on_sheets (const Picture *picture)
{
  return picture_find_in (picture, 160, (GstVideoRectangle){ 200, 216, 160, 288 }).count > 2000 &&
      picture_find_in (picture, 160, (GstVideoRectangle){ 920, 216, 160, 288 }).count > 2000;
}

START_TEST (demo_records_paddles_that_follow_the_sheets)
{
  g_autofree char *path = scratch_file ("paper-demo.mp4", NULL);

  enter_folder_of (path);

  g_auto (Outcome) outcome = finish_program (start_program (
      "PONG_SOURCE_DIR", "examples/paper-demo", ARGUMENTS ("--no-setup", "--first-to", "1")));

  assert_status (outcome, 0);
  assert_contains (outcome.err, "paper against paper");
  assert_contains (outcome.out, "/paper-demo.mp4\n");
  ck_assert_int_ge (picture_count_in_file (path, shows_paddles_on_sheets), 3);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, sheets_overwrites_only_when_asked);
  ADD_TABLE_TEST (suite, mistake_is_named_and_leaves_no_sheets, mistakes);
  ADD_TEST (suite, benchmark_finds_every_sheet_at_both_sizes);
  ADD_TEST (suite, demo_records_paddles_that_follow_the_sheets);
}
