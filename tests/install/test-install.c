/* meson install, always into the test's own folder. */
#include <string.h>

#include "tests/examples/shell.h"
#include "tests/support/support.h"

#define SETUP "meson setup build \"$PONG_SOURCE_DIR\" -Dtests=disabled -Dbuildtype=plain "
#define LIST_INSTALLED "meson introspect build --installed"

static void
forget_the_build (void)
{
  shell_enter_scratch ();
  g_unsetenv ("GST_PLUGIN_PATH");
  g_unsetenv ("GST_REGISTRY");
  g_unsetenv ("XDG_CACHE_HOME");
}

/* So that a plugin which is installed on this machine cannot stand in for ours. */
static void
need_no_installed_plugin (void)
{
  if (shell_succeeds ("gst-inspect-1.0 --exists pongoverlay"))
    skip_test ("a pong plugin is installed on this machine");
}

static const struct {
  const char *options, *folder;
} layouts[] = {
  { "", "$(pkg-config --variable=pluginsdir gstreamer-1.0)" },
  { "--prefix /opt/pong --libdir lib", "/opt/pong/lib/gstreamer-1.0" },
  { "--prefix /usr -Dplugindir=/srv/plugins", "/srv/plugins" },
};

START_TEST (plugin_folder_follows_the_options)
{
  forget_the_build ();
  shell_run (SETUP "-Dtools=disabled %s", layouts[_i].options);

  g_autofree char *expected =
      shell_output ("printf '\"%%s/libgstpong.so\"' \"%s\"", layouts[_i].folder);
  g_autofree char *installed = shell_output (LIST_INSTALLED);

  assert_contains (installed, expected);
  ck_assert_ptr_null (strstr (installed, "libgstpong.a"));
}
END_TEST

START_TEST (staged_tools_have_their_pages_and_find_their_plugin)
{
  static const char *const files[] = { "/bin/pongctl\n", "/man1/pongctl.1\n", "/man1/pongcast.1\n",
    "/man1/pongbench.1\n", "/bash-completion/completions/pongctl\n" };

  forget_the_build ();
  /* The log of a real install may be root's, and uninstalling needs it. */
  shell_run (
      "log=$PONG_BUILD_DIR/meson-logs/install-log.txt; mv -f \"$log\" .; "
      "meson install -C \"$PONG_BUILD_DIR\" --no-rebuild --destdir \"$PWD/root\"; status=$?; "
      "rm -f \"$log\"; mv -f install-log.txt \"$log\"; exit $status");
  shell_run ("$(find root -name pongbench) video --size 64x64 --frames 1 --case rgba/default");
  shell_run ("$(find root -name pongcast -executable) --input test --port=-1 "
             "--size 320x240 --to out.mkv & "
             "until [[ -s out.mkv ]]; do kill -0 $! || exit; sleep 0.1; done; kill $!; wait");

  g_autofree char *installed = shell_output ("find root -type f");

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    assert_contains (installed, files[i]);
  ck_assert_ptr_null (strstr (installed, "embed"));
}
END_TEST

static void
assert_static_plugin_paints (void)
{
  shell_run ("export PKG_CONFIG_PATH=~/.local/lib/pkgconfig:$PKG_CONFIG_PATH; "
             "cc \"$PONG_SOURCE_DIR/tests/install/static-app.c\" -o app "
             "$(pkg-config --cflags --libs gstpong)");

  g_autofree char *output = shell_output ("rm -r build .local && ./app");

  ck_assert_str_eq (output, "before: missing\nball: white, court: black\n");
}

/* One test, as the two halves share a whole build. */
START_TEST (home_install_is_found_and_links_statically)
{
  forget_the_build ();
  need_no_installed_plugin ();
  shell_run (SETUP "-Dtools=disabled -Ddefault_library=both --prefix ~/.local --libdir lib");
  shell_run ("meson install -C build");

  g_autofree char *details = shell_output ("gst-inspect-1.0 pong");

  assert_contains (details, "/.local/share/gstreamer-1.0/plugins/libgstpong.so");
  assert_static_plugin_paints ();
}
END_TEST

START_TEST (pongbench_page_renders_and_has_every_option)
{
  g_autofree char *page = shell_output (
      "groff -man -ww -Tascii -P-cbou \"$PONG_SOURCE_DIR/tools/pongbench/pongbench.1\" 2>&1");
  g_autofree char *options = shell_output (
      "cd \"$PONG_BUILD_DIR/tools/pongbench\"; "
      "for name in $(./pongbench --help | sed -En 's/^  ([a-z]+) +[A-Z].*/\\1/p'); do "
      "echo pongbench $name; ./pongbench $name --help | sed -En 's/^  (--[a-z-]+).*/\\1/p'; done");
  g_auto (GStrv) words = g_strsplit (options, "\n", -1);

  assert_contains (options, "--json");
  ck_assert_ptr_null (strstr (page, "warning"));
  for (GStrv word = words; *word; word++)
    assert_contains (page, *word);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, plugin_folder_follows_the_options, layouts);
  ADD_TEST (suite, staged_tools_have_their_pages_and_find_their_plugin);
  ADD_TEST (suite, home_install_is_found_and_links_statically);
  ADD_TEST (suite, pongbench_page_renders_and_has_every_option);
}
