/* Sheets of paper, from the tracker's messages to the match. */

#include <math.h>

#include "tests/support/support.h"
#include "tools/pongctl/host/pong/room.h"

#define ASPECT (16.0 / 9)
#define STEPS_A_FRAME 8
#define END                                                                                        \
  {                                                                                                \
    -1                                                                                             \
  }

typedef struct {
  int id;
  double x, y, degrees;
} Sheet;

static Show show;
static PongHomography camera = { { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } };

static const PongMatch *
start (void)
{
  GameSetup setup = { .rules = { .first_to = 99 } };

  show_init (&show);
  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++)
    ck_assert (player_parse (&setup.players[side], "paper", NULL));
  show_start (&show, &setup);
  return &show.game.match;
}

/* A view from low on one side, written out so that it does not rest on the code under test. */
static void
tilt_camera (void)
{
  camera = (PongHomography){ { { 0.9, 0.25, 0.1 }, { -0.1, 0.95, 0.2 }, { 0.25, 0.3, 1 } } };
}

static PongPoint
see (double x, double y)
{
  double w = camera.m[2][0] * x + camera.m[2][1] * y + 1;

  return (PongPoint){ (camera.m[0][0] * x + camera.m[0][1] * y + camera.m[0][2]) / w,
    (camera.m[1][0] * x + camera.m[1][1] * y + camera.m[1][2]) / w };
}

static json_t *
describe (const Sheet *sheet)
{
  PongPoint centre = see (sheet->x, sheet->y);
  json_t *corners = json_array ();

  for (int i = 0; i < 4; i++) {
    double angle = (sheet->degrees - 45 + 90 * i) * G_PI / 180;
    PongPoint corner = see (sheet->x + 0.08 * sin (angle) / ASPECT, sheet->y - 0.08 * cos (angle));

    json_array_append_new (corners, json_pack ("[f, f]", corner.x, corner.y));
  }
  return json_pack ("{s:s, s:i, s:f, s:f, s:o}", "label", "tag", "id", sheet->id, "x", centre.x,
      "y", centre.y, "corners", corners);
}

static void
lay (double seconds, const Sheet *sheets)
{
  g_autoptr (json_t) message = json_pack ("{s:[]}", "regions");

  for (; sheets->id >= 0; sheets++)
    json_array_append_new (json_object_get (message, "regions"), describe (sheets));
  for (int step = 0; step < seconds * PONG_STEPS_PER_SECOND; step++) {
    if (step % STEPS_A_FRAME == 0)
      show_look_at_table (&show, message);
    show_step (&show);
  }
}

#define LAY(seconds, ...) lay (seconds, (Sheet[]){ __VA_ARGS__, END })
#define THREE_CORNERS                                                                              \
  { 0, 0, 0 }, { 1, 1, 0 }, { 2, 1, 1 }
#define CORNERS                                                                                    \
  THREE_CORNERS, { 3, 0, 1 }

static void
assert_paddle (PongSide side, double x, double y)
{
  ck_assert_double_eq_tol (show.game.match.paddles[side].x, x, 1e-6);
  ck_assert_double_eq_tol (show.game.match.paddles[side].y, y, 1e-6);
}

static void
assert_caption (const char *expected)
{
  g_autoptr (json_t) update = show_get_whole_update (&show);

  ck_assert_str_eq (
      json_string_value (json_object_get (json_object_get (update, "params"), "caption")),
      expected);
}

START_TEST (sheet_plays_for_the_half_in_which_it_lies)
{
  start ();
  LAY (0.5, { 5, 0.2, 0.3 }, { 4, 0.7, 0.8 });
  assert_paddle (PONG_LEFT, 0.2, 0.3);
  assert_paddle (PONG_RIGHT, 0.7, 0.8);
  assert_caption ("");

  start ();
  show.table.calibration.mirror = TRUE;
  LAY (0.5, { 4, 0.2, 0.3 });
  assert_paddle (PONG_RIGHT, 0.8, 0.3);
  assert_caption ("no sheet on the left");
}
END_TEST

START_TEST (corner_markers_undo_the_perspective_even_while_one_is_hidden)
{
  start ();
  tilt_camera ();
  LAY (3, THREE_CORNERS, { 4, 0.2, 0.3 });
  assert_caption ("no corner marker: bottom left");
  LAY (1.5, CORNERS, { 4, 0.2, 0.3 }, { 5, 0.9, 0.6 });
  assert_paddle (PONG_LEFT, 0.2, 0.3);
  LAY (10, THREE_CORNERS, { 4, 0.3, 0.4 }, { 5, 0.9, 0.6 });
  assert_paddle (PONG_LEFT, 0.3, 0.4);
  assert_paddle (PONG_RIGHT, 0.9, 0.6);
  assert_caption ("no corner marker: bottom left");

  LAY (6, { 4, 0.3, 0.4 }, { 5, 0.9, 0.6 });
  assert_paddle (PONG_LEFT, see (0.3, 0.4).x, see (0.3, 0.4).y);
  assert_caption ("");
}
END_TEST

START_TEST (projected_markers_stand_inside_the_court)
{
  start ();
  tilt_camera ();
  show.table.calibration.projected = TRUE;
  LAY (1.5, { 7, 0.16, 0.12 }, { 8, 0.84, 0.12 }, { 9, 0.84, 0.88 }, { 10, 0.16, 0.88 },
      { 4, 0.03, 0.7 });
  assert_paddle (PONG_LEFT, 0.03, 0.7);
}
END_TEST

START_TEST (swapped_markers_are_named)
{
  start ();
  LAY (1, { 1, 0, 0 }, { 0, 1, 0 }, { 2, 1, 1 }, { 3, 0, 1 }, { 4, 0.2, 0.3 });
  assert_caption ("corner markers are out of order");
  assert_paddle (PONG_LEFT, 0.2, 0.3);
}
END_TEST

START_TEST (covered_sheet_holds_and_then_the_computer_plays)
{
  const PongMatch *match = start ();

  LAY (0.3, { 4, 0.3, 0.2 }, { 5, 0.9, 0.5 });
  LAY (0.9, { 5, 0.9, 0.5 });
  assert_paddle (PONG_LEFT, 0.3, 0.2);
  LAY (1.2, { 5, 0.9, 0.5 });
  assert_caption ("no sheet on the left");
  ck_assert_double_eq_tol (match->paddles[PONG_LEFT].x, 0.05, 1e-9);
  ck_assert_int_eq (match->rally_hits, 1);
}
END_TEST

START_TEST (doubled_unknown_and_outlying_sheets_change_nothing)
{
  start ();
  tilt_camera ();
  LAY (0.5, CORNERS, { 4, 0.1, 0.2 }, { 5, 0.9, 0.5 }, { 6, 0.5, 1.2, 90 });
  LAY (0.5, { 4, 0.3, 0.8 }, { 0, 0.4, 0.4 }, CORNERS, { 4, 0.1, 0.2 }, { 77, 0.1, 0.25 },
      { 5, 1.1, 0.5 }, { 6, 0.5, 1.2, 90 }, { 6, 0.5, 0.5, 200 });
  assert_paddle (PONG_LEFT, 0.1, 0.2);
  assert_paddle (PONG_RIGHT, 0.9, 0.5);
  /* Nor does a double take over from a sheet or a marker that is covered for a moment. */
  LAY (0.4, { 4, 0.3, 0.8 }, { 0, 0.6, 0.1 }, { 1, 1, 0 }, { 2, 1, 1 }, { 3, 0, 1 },
      { 5, 0.9, 0.5 });
  assert_paddle (PONG_LEFT, 0.1, 0.2);
  assert_paddle (PONG_RIGHT, 0.9, 0.5);
  assert_caption ("speed 3");
}
END_TEST

START_TEST (double_close_by_waits_until_the_covered_sheet_is_given_up)
{
  start ();
  LAY (0.3, { 4, 0.2, 0.3 });
  LAY (0.3, { 5, 0.2, 0.55 }, { 4, 0.2, 0.3 });
  LAY (0.9, { 5, 0.2, 0.55 });
  assert_paddle (PONG_LEFT, 0.2, 0.3);
  LAY (0.5, { 5, 0.2, 0.55 });
  assert_paddle (PONG_LEFT, 0.2, 0.55);
}
END_TEST

START_TEST (sheet_lost_in_the_blur_of_a_swing_is_taken_up_at_once)
{
  start ();
  LAY (0.3, { 4, 0.2, 0.15 });
  LAY (0.2, END);
  LAY (0.3, { 4, 0.2, 0.85 });
  assert_paddle (PONG_LEFT, 0.2, 0.85);
}
END_TEST

START_TEST (number_at_the_top_of_the_dial_is_the_level_in_a_mirror_too)
{
  start ();
  show.table.calibration.mirror = TRUE;
  LAY (0.1, { 6, 0.5, 0.5, 90 });
  ck_assert_int_eq (show.table.level, 3);
}
END_TEST

START_TEST (sheet_at_rest_does_not_tremble)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  start ();
  LAY (0.3, { 4, 0.3, 0.4 });
  for (int frame = 0; frame < 100; frame++) {
    LAY (0.03,
        { 4, 0.3 + g_rand_double_range (random, -0.001, 0.001),
            0.4 + g_rand_double_range (random, -0.001, 0.001) });
    assert_paddle (PONG_LEFT, 0.3, 0.4);
  }
}
END_TEST

START_TEST (dial_sets_ten_levels_and_does_not_flicker_upright)
{
  const PongMatch *match = start ();

  tilt_camera ();
  LAY (0.1, CORNERS, { 6, 0.5, 0.8, -1 });
  ck_assert_int_eq (show.table.level, 1);

  double slowest = match->pace;

  for (int level = 1; level <= 10; level++) {
    LAY (0.1, CORNERS, { 6, 0.5, 0.8, 36 * level - 33 });
    ck_assert_int_eq (show.table.level, level);
    LAY (0.1, CORNERS, { 6, 0.5, 0.8, 36 * level + 1 });
    ck_assert_int_eq (show.table.level, level);
  }
  ck_assert_double_eq_tol (match->pace / slowest, 3.3, 1e-9);

  g_autoptr (json_t) update = show_get_whole_update (&show);
  double pushed =
      json_number_value (json_object_get (json_object_get (update, "params"), "manual_vel_x"));
  double from = match->ball.x;

  show_step (&show);
  ck_assert_double_ne (pushed, 0);
  ck_assert_double_eq_tol (match->ball.x - from, pushed * PONG_STEP_SECONDS, 1e-9);
}
END_TEST

START_TEST (sheet_swept_through_the_ball_returns_it_once)
{
  const PongMatch *match = start ();
  g_autoptr (json_t) sizes = json_pack ("{s:f, s:f}", "ball_radius", 0.005, "paddle_width", 0.005);

  game_fit_court (&show.game, sizes, NULL);
  LAY (1.5 + _i / 60.0, { 4, 0.05, 0.55 }, { 5, 0.95, 0.1 });
  LAY (0.04, { 4, 0.3, 0.55 }, { 5, 0.95, 0.1 });
  LAY (0.1, { 4, 0.49, 0.55 }, { 5, 0.95, 0.1 });
  LAY (0.1, { 4, 0.2, 0.55 }, { 5, 0.95, 0.1 });
  ck_assert_int_eq (match->rally_hits, 1);
  ck_assert_double_gt (match->ball.vx, 0);
}
END_TEST

START_TEST (missing_tracker_is_named)
{
  start ();
  for (int i = 0; i < 4 * PONG_STEPS_PER_SECOND; i++)
    show_step (&show);
  assert_caption ("no papertrack in the pipeline");
}
END_TEST

START_TEST (host_keeps_a_side_for_paper_and_gives_the_other_to_a_phone)
{
  Player paper, medium = player_at_level (PONG_AI_MEDIUM);
  Room room;

  ck_assert (player_parse (&paper, "paper", NULL));
  room_init (&room, &(PongRules){ .first_to = 7 }, FALSE, NULL, NULL);
  room_set_computer (&room, PONG_LEFT, &paper, FALSE);
  ck_assert (room.show.game.setup.players[PONG_LEFT].paper);
  ck_assert_int_eq (room_join (&room, &room, NULL)->seat, PONG_RIGHT);
  room_set_computer (&room, PONG_LEFT, &medium, FALSE);
  ck_assert (!room.show.game.setup.players[PONG_LEFT].paper);
  room_clear (&room);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, sheet_plays_for_the_half_in_which_it_lies);
  ADD_TEST (suite, corner_markers_undo_the_perspective_even_while_one_is_hidden);
  ADD_TEST (suite, projected_markers_stand_inside_the_court);
  ADD_TEST (suite, swapped_markers_are_named);
  ADD_TEST (suite, covered_sheet_holds_and_then_the_computer_plays);
  ADD_TEST (suite, doubled_unknown_and_outlying_sheets_change_nothing);
  ADD_TEST (suite, double_close_by_waits_until_the_covered_sheet_is_given_up);
  ADD_TEST (suite, sheet_lost_in_the_blur_of_a_swing_is_taken_up_at_once);
  ADD_TEST (suite, number_at_the_top_of_the_dial_is_the_level_in_a_mirror_too);
  ADD_TEST (suite, sheet_at_rest_does_not_tremble);
  ADD_TEST (suite, dial_sets_ten_levels_and_does_not_flicker_upright);
  add_test_case (suite, sheet_swept_through_the_ball_returns_it_once, 1, 12);
  ADD_TEST (suite, missing_tracker_is_named);
  ADD_TEST (suite, host_keeps_a_side_for_paper_and_gives_the_other_to_a_phone);
}
