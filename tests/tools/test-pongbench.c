/* The shape of pongbench's output, on tiny runs. Never its speed. */
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "tests/support/support.h"
#include "tests/tools/bench.h"

#define TINY "--size", "65x49", "--frames", "3"

/* Returns NULL if there is none. */
static const json_t *
find_row (const json_t *report, const char *list, const char *name)
{
  const json_t *row;
  gsize i;

  json_array_foreach (json_object_get (report, list), i, row) {
    if (g_str_equal (get_text (row, "name"), name))
      return row;
  }
  return NULL;
}

static char *
make_temporary_file (void)
{
  char *path = NULL;

  ck_assert_int_eq (close (g_file_open_tmp (NULL, &path, NULL)), 0);
  return path;
}

static void
assert_compared_with (const json_t *row, const json_t *stock)
{
  ck_assert_double_gt (get_figure (row, "first_frame_ms"), 0);
  ck_assert_double_gt (get_figure (row, "peak_mb"), 0);
  ck_assert_double_lt (get_figure (row, "growth_mb"), get_figure (row, "peak_mb"));
  ck_assert_double_eq_tol (get_figure (row, "extra_mb"),
      get_figure (row, "peak_mb") - get_figure (stock, "peak_mb"), 0.2);
  ck_assert_double_eq_tol (
      get_figure (row, "wall_gain") * get_figure (row, "wall_ms") / get_figure (stock, "wall_ms"),
      1, 0.001);
  ck_assert_double_eq_tol (
      get_figure (row, "cpu_gain") * get_figure (row, "cpu_ms") / get_figure (stock, "cpu_ms"), 1,
      0.001);
}

START_TEST (json_has_every_path)
{
  g_autoptr (json_t) report =
      get_report (ARGUMENTS ("video", TINY, "--json", "--case", "*/default"));
  const json_t *row, *stock = NULL;
  gsize i;

  ck_assert_str_ne (get_text (report, "renderer"), "");
  ck_assert_double_eq (get_figure (report, "width"), 65);
  ck_assert_double_eq (get_figure (report, "height"), 49);
  ck_assert_double_eq (get_figure (report, "frames"), 3);
  assert_cases (report,
      ARGUMENTS ("i420/stock", "i420/transfer", "i420/default", "nv12/stock", "nv12/transfer",
          "nv12/default", "rgba/stock", "rgba/default", "rgba-system/stock", "rgba-system/transfer",
          "rgba-system/default", "i420-gl/stock", "i420-gl/default", "nv12-gl/stock",
          "nv12-gl/default", "i420-pool/stock", "i420-pool/transfer", "i420-pool/default"));
  json_array_foreach (json_object_get (report, "cases"), i, row) {
    if (g_str_has_suffix (get_text (row, "name"), "/stock"))
      stock = row;
    assert_compared_with (row, stock);
  }
}
END_TEST

START_TEST (set_reaches_no_variant_but_pongoverlay)
{
  g_autoptr (json_t) report =
      get_report (ARGUMENTS (TINY, "--json", "--case", "rgba/*", "--set", "trail-length=2"));

  assert_cases (report,
      ARGUMENTS ("rgba/stock", "rgba/default", "rgba/over-video", "rgba/worst", "rgba/ducks",
          "rgba/ducks-worst"));
}
END_TEST

START_TEST (sizes_are_compared_with_the_first_and_with_their_own_floor)
{
  g_autoptr (json_t) report = get_report (
      ARGUMENTS (TINY, "--size", "48x80", "--rounds", "2", "--json", "--case", "i420/stock"));
  const json_t *rows = json_object_get (report, "cases");
  const json_t *stock = json_array_get (rows, 2), *transfer = json_array_get (rows, 3);
  double stock_ms = get_figure (stock, "cpu_ms"), transfer_ms = get_figure (transfer, "cpu_ms");

  assert_cases (report, ARGUMENTS ("i420/stock", "i420/transfer", "i420/stock", "i420/transfer"));
  ck_assert_double_eq (get_figure (report, "rounds"), 2);
  ck_assert_double_eq (get_figure (stock, "height"), 80);
  assert_compared_with (transfer, stock);
  ck_assert_double_eq_tol (get_figure (stock, "cpu_size_ratio") *
          get_figure (json_array_get (rows, 0), "cpu_ms") / stock_ms,
      1, 0.001);
  ck_assert_double_eq_tol (get_figure (stock, "cpu_over_floor_ms"), stock_ms - transfer_ms,
      0.001 * (stock_ms + transfer_ms));
}
END_TEST

START_TEST (seconds_cut_a_case_short)
{
  g_autoptr (json_t) report = get_report (ARGUMENTS ("--size", "64x48", "--frames", "100000000",
      "--seconds", "1", "--json", "--case", "rgba/stock"));
  const json_t *row = find_row (report, "cases", "rgba/stock");

  ck_assert_double_lt (get_figure (row, "frames"), 100000000);
  ck_assert_double_ge (get_figure (row, "frames") * get_figure (row, "wall_ms"), 999);
}
END_TEST

static const char *const peers[] = { "i420/cairo", "i420/wpe" };

START_TEST (peer_is_measured_or_skipped)
{
  g_autoptr (json_t) report = get_report (ARGUMENTS (TINY, "--json", "--case", peers[_i]));
  const json_t *row = find_row (report, "cases", peers[_i]);

  if (row) {
    assert_compared_with (row, find_row (report, "cases", "i420/stock"));
    ck_assert (json_is_null (json_object_get (row, "cpu_over_floor_ms")));
  } else {
    assert_contains (get_text (find_row (report, "skipped", peers[_i]), "remedy"), "install ");
  }
}
END_TEST

START_TEST (missing_peer_names_its_package)
{
  g_autofree char *registry = make_temporary_file ();
  g_auto (Outcome) outcome = { 0 };

  g_setenv ("GST_REGISTRY_1_0", registry, TRUE);
  g_setenv ("GST_PLUGIN_LOADING_WHITELIST", "coreelements,app,opengl,pong", TRUE);
  outcome = run_pongbench (ARGUMENTS (TINY, "--case", "i420/wpe"));
  g_unsetenv ("GST_PLUGIN_LOADING_WHITELIST");
  g_unsetenv ("GST_REGISTRY_1_0");
  g_unlink (registry);

  assert_status (outcome, 0);
  assert_contains (outcome.out, "Skipped i420/wpe: install gstreamer1.0-wpe\n");
}
END_TEST

START_TEST (plot_has_the_hardware_and_a_bar_for_each_case)
{
  g_autofree char *longer_plot = g_strnfill (100000, 'x');
  g_autofree char *path = scratch_file ("plot.svg", longer_plot);
  g_autoptr (json_t) report = get_report (
      ARGUMENTS (TINY, "--json", "--case", "rgba/default", "--set", "banner=<&>", "--plot", path));
  g_autofree char *cpu = g_markup_escape_text (get_text (report, "cpu"), -1);
  g_autofree char *svg = NULL;

  ck_assert (g_file_get_contents (path, &svg, NULL, NULL));
  assert_contains (svg, cpu);
  assert_contains (svg, "banner=&lt;&amp;&gt;");
  ck_assert_msg (g_regex_match_simple ("^<svg .*>rgba, 65x49<.*>stock<.*<rect class=.stock.*"
                                       ">default<.*<rect class=.ours.*>[0-9.]+</text>\n</svg>$",
                     svg, G_REGEX_DOTALL, 0),
      "%.2000s", svg);
}
END_TEST

START_TEST (picked_cases_bring_their_stock_ones)
{
  g_autoptr (json_t) report =
      get_report (ARGUMENTS (TINY, "--json", "--case", "rgba/de*", "--case", "nv12/transfer"));

  assert_cases (report, ARGUMENTS ("nv12/stock", "nv12/transfer", "rgba/stock", "rgba/default"));
}
END_TEST

START_TEST (table_names_the_renderer_and_the_settings)
{
  g_auto (Outcome) outcome =
      run_pongbench (ARGUMENTS (TINY, "--case", "rgba/default", "--set", "ball-radius=0.2"));

  assert_status (outcome, 0);
  assert_contains (outcome.out, "Renderer: ");
  assert_contains (outcome.out, "Overlay: ball-radius=0.2\n");
  ck_assert_msg (
      g_regex_match_simple (
          "\ncase .*(\nrgba/(stock|default) +65x49( +[0-9.]+){4} +- +-( +-?[0-9.]+){5}){2}\n$",
          outcome.out, 0, 0),
      "%s", outcome.out);
}
END_TEST

#define TINY_INPUT "input", "--size", "161x121", "--fps", "50", "--samples", "3"

START_TEST (input_json_has_both_devices_and_the_budget)
{
  g_autoptr (json_t) report = get_report (ARGUMENTS (TINY_INPUT, "--json"));
  const json_t *row;
  gsize i;

  ck_assert_double_eq (get_figure (report, "width"), 161);
  ck_assert_double_eq (get_figure (report, "samples"), 3);
  ck_assert_double_eq (get_figure (report, "budget_ms"), 20 + 12);
  ck_assert_double_gt (get_figure (report, "delivered_fps"), 0);
  assert_cases (report, ARGUMENTS ("key", "mouse"));
  json_array_foreach (json_object_get (report, "cases"), i, row) {
    ck_assert_double_gt (get_figure (row, "median_ms"), 0);
    ck_assert_double_ge (get_figure (row, "p95_ms"), get_figure (row, "median_ms"));
    ck_assert_double_eq (get_figure (row, "p95_ms"), get_figure (row, "max_ms"));
    ck_assert (json_is_boolean (json_object_get (row, "within_budget")));
  }
}
END_TEST

START_TEST (input_table_gives_a_verdict)
{
  g_auto (Outcome) outcome = run_pongbench (ARGUMENTS (TINY_INPUT));

  assert_status (outcome, 0);
  ck_assert_msg (
      g_regex_match_simple (
          "\ncase .*(\n(key|mouse)( +[0-9.]+){3} +32.0  (met|MISSED)){2}\n$", outcome.out, 0, 0),
      "%s", outcome.out);
}
END_TEST

static const struct {
  const char *arguments[3];
  const char *shown;
} helps[] = {
  { { "--help" }, "pongbench video --help" },
  { { "video", "--help" }, "pongbench video --case" },
  { { "input", "--help" }, "pongbench input --size" },
};

START_TEST (help_has_examples)
{
  g_auto (Outcome) outcome = run_pongbench (helps[_i].arguments);

  assert_status (outcome, 0);
  assert_contains (outcome.out, helps[_i].shown);
}
END_TEST

static const struct {
  const char *arguments[4];
  int status;
  const char *cause;
} mistakes[] = {
  { { "audio" }, 2, "no benchmark is called 'audio'" },
  { { "video", "1080p" }, 2, "unexpected argument '1080p'" },
  { { "--size", "1920" }, 2, "WIDTHxHEIGHT" },
  { { "--size", "0x0" }, 2, "WIDTHxHEIGHT" },
  { { "--frames", "0" }, 2, "--frames 0" },
  { { "--rounds", "0" }, 2, "--rounds 0" },
  { { "--seconds", "soon" }, 2, "--seconds soon" },
  { { "--plot", "no-such-folder/plot.svg" }, 1, "cannot write the plot to 'no-such-folder" },
  { { "--plot", "." }, 1, "cannot write the plot to '.'" },
  { { "--case", "rgba/transfer" }, 2, "no case matches 'rgba/transfer'" },
  { { "--set", "ball-radius" }, 1, "NAME=VALUE" },
  { { "--set", "ball-radious=0.1" }, 1, "ball-radious=0.1: no such property" },
  { { "--set", "ball-radius=9" }, 1, "out of range" },
  { { "input", "--size", "64x48" }, 2, "each from 120" },
  { { "input", "--fps", "0" }, 2, "--fps 0" },
  { { "input", "--samples", "many" }, 2, "--samples many" },
};

START_TEST (mistake_is_named_and_nothing_is_measured)
{
  g_auto (Outcome) outcome = run_pongbench (mistakes[_i].arguments);

  assert_status (outcome, mistakes[_i].status);
  assert_contains (outcome.err, mistakes[_i].cause);
  ck_assert_str_eq (outcome.out, "");
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, json_has_every_path);
  ADD_TEST (suite, set_reaches_no_variant_but_pongoverlay);
  ADD_TEST (suite, sizes_are_compared_with_the_first_and_with_their_own_floor);
  ADD_TEST (suite, seconds_cut_a_case_short);
  ADD_TABLE_TEST (suite, peer_is_measured_or_skipped, peers);
  ADD_TEST (suite, missing_peer_names_its_package);
  ADD_TEST (suite, plot_has_the_hardware_and_a_bar_for_each_case);
  ADD_TEST (suite, picked_cases_bring_their_stock_ones);
  ADD_TEST (suite, table_names_the_renderer_and_the_settings);
  ADD_TEST (suite, input_json_has_both_devices_and_the_budget);
  ADD_TEST (suite, input_table_gives_a_verdict);
  ADD_TABLE_TEST (suite, help_has_examples, helps);
  ADD_TABLE_TEST (suite, mistake_is_named_and_nothing_is_measured, mistakes);
}
