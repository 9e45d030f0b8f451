/* What every test program shares. */
#pragma once

#include <check.h>
#include <glib.h>

/* Each test program defines this, and main () runs what it adds. Every test has its own process. */
void add_tests (Suite *suite);

void add_test_case (Suite *suite, const TTest *test, int first, int end);

#define ADD_TEST(suite, test) add_test_case (suite, test, 0, 1)
/* Runs @test once for each row of the array @table, with the row's number in _i. */
#define ADD_TABLE_TEST(suite, test, table) add_test_case (suite, test, 0, G_N_ELEMENTS (table))

/* Ends the running test as skipped. */
G_GNUC_NORETURN void skip_test (const char *reason);

/* The path of reference material that is not part of the project, for g_free (). Skips the test
 * if it is missing. PONG_TEST_MATERIAL names the folder. */
char *need_material (const char *relative_path);

/* Likewise, but gives NULL if it is missing. */
char *find_material (const char *relative_path);

/* The path of a file of this test's own, in the build folder, for g_free (). It holds @contents, or
 * does not exist if that is NULL. */
char *scratch_file (const char *name, const char *contents);

void enter_folder_of (const char *path);
