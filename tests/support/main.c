#include "tests/support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SKIP_MARK "SKIPPED: "
/* Only there to end a hang: no test measures speed. */
#define TIMEOUT_SECONDS 180

/* Check has no skips, so one travels as a marked failure and report () sorts it out. */
void
skip_test (const char *reason)
{
  ck_abort_msg (SKIP_MARK "%s", reason);
  abort ();
}

char *
find_material (const char *relative_path)
{
  const char *folder = g_getenv ("PONG_TEST_MATERIAL");
  char *path = folder
      ? g_build_filename (folder, relative_path, NULL)
      : g_build_filename (g_getenv ("PONG_SOURCE_DIR"), "..", "shared", relative_path, NULL);

  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    g_clear_pointer (&path, g_free);
  return path;
}

char *
need_material (const char *relative_path)
{
  char *path = find_material (relative_path);

  if (!path)
    skip_test (g_strdup_printf ("no %s under PONG_TEST_MATERIAL", relative_path));
  return path;
}

char *
scratch_file (const char *name, const char *contents)
{
  g_autofree char *folder =
      g_build_filename (g_getenv ("PONG_BUILD_DIR"), "tests", "scratch", tcase_name (), NULL);
  char *path = g_build_filename (folder, name, NULL);

  ck_assert_int_eq (g_mkdir_with_parents (folder, 0755), 0);
  remove (path);
  ck_assert (!contents || g_file_set_contents (path, contents, -1, NULL));
  return path;
}

void
enter_folder_of (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  ck_assert_int_eq (chdir (folder), 0);
}

void
add_test_case (Suite *suite, const TTest *test, int first, int end)
{
  /* A case for each test, so that results carry its name and CK_RUN_CASE picks it. */
  TCase *test_case = tcase_create (test->name);

  tcase_set_timeout (test_case, TIMEOUT_SECONDS);
  tcase_add_loop_test (test_case, test, first, end);
  suite_add_tcase (suite, test_case);
}

/* Prints the results as TAP, and returns the number of failures. */
static int
report (SRunner *runner)
{
  TestResult **results = srunner_results (runner);
  int count = srunner_ntests_run (runner);
  int failures = 0;
  int row = 0;

  printf ("1..%d\n", count);
  for (int i = 0; i < count; i++) {
    TestResult *result = results[i];
    const char *name = tr_tcname (result);
    const char *message = tr_msg (result);

    row = i > 0 && g_str_equal (name, tr_tcname (results[i - 1])) ? row + 1 : 0;
    if (tr_rtype (result) == CK_PASS) {
      printf ("ok %d %s[%d]\n", i + 1, name, row);
    } else if (g_str_has_prefix (message, SKIP_MARK)) {
      printf ("ok %d %s[%d] # SKIP %s\n", i + 1, name, row, message + strlen (SKIP_MARK));
    } else {
      printf ("not ok %d %s[%d]\n", i + 1, name, row);
      fprintf (
          stderr, "%s:%d: %s[%d]: %s\n", tr_lfile (result), tr_lno (result), name, row, message);
      failures++;
    }
  }
  free (results);
  return failures;
}

int
main (int argc, char **argv)
{
  Suite *suite = suite_create (argv[0]);
  SRunner *runner = srunner_create (suite);
  int failures;

  /* The developer's own token must not lock the tests out, nor their screen change the results. */
  g_unsetenv ("PONG_TOKEN");
  g_unsetenv ("DISPLAY");
  g_setenv ("WAYLAND_DISPLAY", "/nonexistent", TRUE);
  add_tests (suite);
  srunner_run_all (runner, CK_SILENT);
  failures = report (runner);
  srunner_free (runner);
  return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
