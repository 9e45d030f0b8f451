/* The shape of the output of pongbench control, crowd and cast, on tiny runs. Never their speed. */
#include <string.h>

#include "tests/support/support.h"
#include "tests/tools/bench.h"

#define TINY_CONTROL                                                                               \
  "control", "--size", "161x121", "--seconds", "1", "--samples", "3", "--rate", "200"

static const json_t *
get_case (const json_t *report, gsize index)
{
  return json_array_get (json_object_get (report, "cases"), index);
}

static const struct {
  const char *game, *route;
} controls[] = { { "pong", "socket" }, { "pong", "property" }, { "ducks", "pad" } };

START_TEST (updates_show_and_land)
{
  g_autoptr (json_t) report = get_report (
      ARGUMENTS (TINY_CONTROL, "--game", controls[_i].game, "--by", controls[_i].route, "--json"));
  const json_t *single = get_case (report, 0), *paced = get_case (report, 2);

  ck_assert_str_eq (get_text (report, "game"), controls[_i].game);
  ck_assert_uint_eq (json_array_size (json_object_get (report, "cases")), 4);
  ck_assert (g_str_has_prefix (get_text (single, "name"), controls[_i].route));
  ck_assert_double_gt (get_figure (single, "median_ms"), 0);
  ck_assert_double_ge (get_figure (single, "p95_ms"), get_figure (single, "median_ms"));
  ck_assert_double_eq (get_figure (get_case (report, 1), "updates_a_second"), 0);
  ck_assert_double_gt (get_figure (paced, "updates_a_second"), 0);
  ck_assert_double_le (get_figure (paced, "updates_a_second"), 200);
  ck_assert_double_le (get_figure (paced, "late_frames"), get_figure (paced, "frames"));
  ck_assert_double_gt (get_figure (get_case (report, 3), "updates_a_second"), 0);
}
END_TEST

static const char *const games[] = { "pong", "ducks" };

START_TEST (each_crowd_joins_moves_and_is_answered)
{
  g_autoptr (json_t) report = get_report (ARGUMENTS ("crowd", "--game", games[_i], "--clients", "2",
      "--clients", "30", "--seconds", "1", "--json"));
  const json_t *row = get_case (report, 1);

  ck_assert_double_eq (get_figure (get_case (report, 0), "clients"), 2);
  ck_assert (g_str_has_prefix (get_text (row, "name"), games[_i]));
  ck_assert_double_eq (get_figure (row, "clients"), 30);
  ck_assert_double_eq (get_figure (row, "dropped"), 0);
  ck_assert_double_gt (get_figure (row, "steers_a_second"), 0);
  ck_assert_double_gt (get_figure (row, "messages_a_second"), 0);
  ck_assert_double_ge (get_figure (row, "gap_p99_ms"), get_figure (row, "gap_median_ms"));
  ck_assert_double_eq_tol (
      get_figure (row, "cpu_us_a_client_second") * 30 / 1e6 / get_figure (row, "cores"), 1, 0.001);
  ck_assert_double_gt (get_figure (row, "peak_mb"), 1);
}
END_TEST

START_TEST (cast_table_has_a_file_and_a_receiver)
{
  g_auto (Outcome) outcome =
      run_pongbench (ARGUMENTS ("cast", "--game", "ducks", "--size", "128x72", "--seconds", "1"));

  assert_status (outcome, 0);
  ck_assert_msg (
      g_regex_match_simple (
          "\ncase .*\n128x72/file( +[0-9.]+){4}\n128x72/srt( +[0-9.]+){4}\n$", outcome.out, 0, 0),
      "%s", outcome.out);
}
END_TEST

static const struct {
  const char *arguments[4];
  int status;
  const char *cause;
} refusals[] = {
  { { "control", "--by", "post" }, 2, "expected property, socket or pad" },
  { { "control", "--rate", "0" }, 2, "--rate 0" },
  { { "crowd", "--game", "chess" }, 2, "expected pong or ducks" },
  { { "crowd", "--rate", "61" }, 2, "from 1 to 60" },
  { { "cast", "--clip", "missing.mp4" }, 2, "missing.mp4: no such file" },
  { { "cast", "--size", "65x65" }, 1, "pongcast ended early" },
};

START_TEST (refusal_names_its_cause)
{
  g_auto (Outcome) outcome = run_pongbench (refusals[_i].arguments);

  assert_status (outcome, refusals[_i].status);
  assert_contains (outcome.err, refusals[_i].cause);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, updates_show_and_land, controls);
  ADD_TABLE_TEST (suite, each_crowd_joins_moves_and_is_answered, games);
  ADD_TEST (suite, cast_table_has_a_file_and_a_receiver);
  ADD_TABLE_TEST (suite, refusal_names_its_cause, refusals);
}
