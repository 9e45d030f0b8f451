/* Agreement with recorded results of the game in Smelter's editor. */
#include <jansson.h>
#include <math.h>

#include "sim/predict.h"
#include "sim/stroke.h"
#include "tests/sim/play.h"

/* The tables are printed to nine decimals. */
#define TABLE_TOLERANCE 1e-8
#define PUSH_SECONDS (1.0 / 30)
/* The editor steps at 60 Hz, pushes after every other step and can change phase one step late. */
#define EDITOR_STEP_SECONDS (1.0 / 60)

static GStrv
read_lines (const char *name)
{
  g_autofree char *path = need_material (name);
  g_autofree char *text = NULL;

  ck_assert (g_file_get_contents (path, &text, NULL, NULL));
  return g_strsplit (g_strstrip (text), "\n", -1);
}

static void
check_rows (const char *name, guint columns, void (*check_row) (GStrv cells))
{
  g_auto (GStrv) lines = read_lines (name);

  ck_assert_uint_gt (g_strv_length (lines), 1);
  for (GStrv line = lines + 1; *line; line++) {
    g_auto (GStrv) cells = g_strsplit (*line, ",", -1);

    ck_assert_uint_eq (g_strv_length (cells), columns);
    check_row (cells);
  }
}

static double
number (const char *cell)
{
  return g_ascii_strtod (cell, NULL);
}

static void
check_random_row (GStrv cells)
{
  PongRandom random = { (uint32_t) number (cells[0]) };

  for (GStrv cell = cells + 1; *cell; cell++)
    ck_assert_uint_eq (pong_random_next (&random), (uint32_t) number (*cell));
}

START_TEST (random_numbers_match_the_table)
{
  check_rows ("vectors/mulberry32.csv", 5, check_random_row);
}
END_TEST

static void
check_deflection_row (GStrv cells)
{
  PongBall ball = { .y = number (cells[1]), .vx = number (cells[3]), .vy = number (cells[4]) };
  PongPaddle paddle = { .y = number (cells[2]) };

  ck_assert_str_eq (cells[0], pong_ball_heading (&ball) == PONG_LEFT ? "left" : "right");
  pong_stroke_return (
      &ball, pong_stroke_aim (&ball, &PONG_DEFAULT_COURT, &paddle), 0, &(PongRandom){ 0 });
  ck_assert_double_eq_tol (ball.vx, number (cells[5]), TABLE_TOLERANCE);
  ck_assert_double_eq_tol (ball.vy, number (cells[6]), TABLE_TOLERANCE);
}

START_TEST (returns_match_the_table)
{
  check_rows ("vectors/deflection.csv", 7, check_deflection_row);
}
END_TEST

static void
check_prediction_row (GStrv cells)
{
  PongBall ball = { number (cells[0]), number (cells[1]), number (cells[2]), number (cells[3]) };
  double y =
      pong_predict (&ball, &PONG_DEFAULT_COURT, number (cells[4]), (int) number (cells[5])).y;

  ck_assert_double_eq_tol (y, number (cells[6]), TABLE_TOLERANCE);
}

START_TEST (predictions_match_the_table)
{
  check_rows ("vectors/prediction.csv", 7, check_prediction_row);
}
END_TEST

static double
pushed (const char *line, const char *name)
{
  json_t *message = json_loads (line, 0, NULL);
  json_t *field = json_object_get (json_object_get (message, "params"), name);
  double value = json_number_value (field);

  ck_assert (json_is_number (field));
  json_decref (message);
  return value;
}

static void
wait_seconds (PongMatch *match, double seconds)
{
  for (long i = lround (seconds * PONG_STEPS_PER_SECOND); i > 0; i--)
    step_still (match);
}

/* Keeps @match level with the pushes from @line on, up to the first with a moving ball. */
static void
follow_to_serve (PongMatch *match, GStrv line, double countdown_tolerance)
{
  for (; pushed (*line, "manual_vel_x") == 0; line++) {
    double countdown = pushed (*line, "manual_countdown_remaining");

    if (countdown > 0)
      ck_assert_double_eq_tol (pong_match_countdown (match), countdown, countdown_tolerance);
    wait_seconds (match, PUSH_SECONDS);
  }
  ck_assert_int_eq (match->phase, PONG_PHASE_PLAYING);
  ck_assert_double_le (pong_match_phase_time (match), PUSH_SECONDS + EDITOR_STEP_SECONDS);
  assert_near (match->ball.vx, pushed (*line, "manual_vel_x"));
  assert_near (match->ball.vy, pushed (*line, "manual_vel_y"));
}

START_TEST (first_serve_matches_the_recording)
{
  g_auto (GStrv) lines = read_lines ("vectors/editor-pushes.jsonl");
  PongMatch match = started_match (PONG_DEFAULT_COURT, 0);

  wait_seconds (&match, EDITOR_STEP_SECONDS);
  follow_to_serve (&match, lines, EPSILON);
}
END_TEST

START_TEST (pause_and_second_serve_match_the_recording)
{
  g_auto (GStrv) lines = read_lines ("vectors/editor-pushes.jsonl");
  PongMatch match = started_match (PONG_DEFAULT_COURT, 0);
  GStrv line = lines;

  while (pushed (*line, "score_left") == 0)
    line++;
  score_for (&match, PONG_LEFT);
  follow_to_serve (&match, line, PUSH_SECONDS);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, random_numbers_match_the_table);
  ADD_TEST (suite, returns_match_the_table);
  ADD_TEST (suite, predictions_match_the_table);
  ADD_TEST (suite, first_serve_matches_the_recording);
  ADD_TEST (suite, pause_and_second_serve_match_the_recording);
}
