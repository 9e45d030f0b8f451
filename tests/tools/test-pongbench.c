/* The shape of pongbench's output, on tiny runs. Never its speed. */
#include <string.h>

#include "tests/support/support.h"
#include "tests/tools/bench.h"

#define TINY "--size", "65x49", "--frames", "3"

static void
assert_compared_with (const json_t *row, const json_t *stock)
{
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

START_TEST (json_has_every_case)
{
  g_autoptr (json_t) report = get_report (ARGUMENTS ("video", TINY, "--json"));
  const json_t *row, *stock = NULL;
  gsize i;

  ck_assert_str_ne (get_text (report, "renderer"), "");
  ck_assert_double_eq (get_figure (report, "width"), 65);
  ck_assert_double_eq (get_figure (report, "height"), 49);
  ck_assert_double_eq (get_figure (report, "frames"), 3);
  assert_cases (report,
      ARGUMENTS ("i420/stock", "i420/transfer", "i420/default", "i420/over-video", "nv12/stock",
          "nv12/transfer", "nv12/default", "nv12/over-video", "rgba/stock", "rgba/default",
          "rgba/over-video"));
  json_array_foreach (json_object_get (report, "cases"), i, row) {
    if (g_str_has_suffix (get_text (row, "name"), "/stock"))
      stock = row;
    assert_compared_with (row, stock);
  }
}
END_TEST

START_TEST (picked_cases_bring_their_stock_ones)
{
  g_autoptr (json_t) report =
      get_report (ARGUMENTS (TINY, "--json", "--case", "rgba/d*", "--case", "nv12/transfer"));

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
  ck_assert_msg (g_regex_match_simple (
                     "\ncase .*\nrgba/stock( +-?[0-9.]+){7}\nrgba/default( +-?[0-9.]+){7}\n$",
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
  ADD_TEST (suite, json_has_every_case);
  ADD_TEST (suite, picked_cases_bring_their_stock_ones);
  ADD_TEST (suite, table_names_the_renderer_and_the_settings);
  ADD_TEST (suite, input_json_has_both_devices_and_the_budget);
  ADD_TEST (suite, input_table_gives_a_verdict);
  ADD_TABLE_TEST (suite, help_has_examples, helps);
  ADD_TABLE_TEST (suite, mistake_is_named_and_nothing_is_measured, mistakes);
}
