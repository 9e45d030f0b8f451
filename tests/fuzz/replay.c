/* Runs a target on its seeds without libFuzzer, so that any build keeps it working. */
#include "tests/fuzz/fuzz.h"
#include "tests/support/support.h"

START_TEST (seeds_keep_the_invariants)
{
  g_autofree char *folder =
      g_build_filename (g_getenv ("PONG_SOURCE_DIR"), "tests", "fuzz", "seeds", TARGET, NULL);
  g_autoptr (GDir) seeds = g_dir_open (folder, 0, NULL);
  guint count = 0;

  for (const char *name; (name = g_dir_read_name (seeds)); count++) {
    g_autofree char *path = g_build_filename (folder, name, NULL);
    g_autofree char *seed = NULL;
    gsize size;

    ck_assert (g_file_get_contents (path, &seed, &size, NULL));
    LLVMFuzzerTestOneInput ((const uint8_t *) seed, size);
  }
  ck_assert_uint_gt (count, 0);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, seeds_keep_the_invariants);
}
