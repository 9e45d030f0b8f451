/* Paper Pong from the printed page to the paddle. Frames flow only while a test films. */
#include <math.h>

#include "tests/paper/venue.h"
#include "tests/support/support.h"

#define PLAY "play --left paper --right paper --seed 1 --first-to 99"
#define LEVELS 10
#define RALLY 4

static const char *const papers[] = { "a4", "letter" };

static double
await_paddles (Venue *venue)
{
  double miss = venue_await_paddle (venue, PONG_LEFT);

  return fmax (miss, venue_await_paddle (venue, PONG_RIGHT));
}

/* Films until @frames have passed with no stall, and returns how far either paddle got from where
 * it was before, in pixels. */
static double
measure_drift (Venue *venue, int frames)
{
  for (;;) {
    guint stalls = venue->stalls;
    double drift = 0;

    await_paddles (venue);

    PongPoint start[] = { venue_get_paddle (venue, PONG_LEFT),
      venue_get_paddle (venue, PONG_RIGHT) };

    for (int i = 0; i < frames && venue->stalls == stalls; i++) {
      venue_film (venue);
      for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++)
        drift = fmax (drift,
            pixels_apart (
                venue_get_paddle (venue, side), start[side], &(Grey){ VENUE_WIDTH, VENUE_HEIGHT }));
    }
    if (venue->stalls == stalls)
      return drift;
  }
}

START_TEST (paddles_land_on_their_sheets_and_rest_there)
{
  static const PongPoint places[] = { { 0.2, 0.12 }, { 0.04, 0.5 }, { 0.3, 0.88 }, { 0.42, 0.12 },
    { 0.26, 0.45 } };
  g_autoptr (Venue) venue = venue_new (papers[_i], PLAY);
  double worst = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (places); i++) {
    venue->paddles[PONG_LEFT].place = places[i];
    venue->paddles[PONG_RIGHT].place = (PongPoint){ 1 - places[i].x, 1 - places[i].y };
    venue->paddles[PONG_RIGHT].angle = 170.0 * i;
    worst = fmax (worst, await_paddles (venue));
  }

  double drift = measure_drift (venue, 40);

  g_print ("# %s: paddles within %.3f%% of the court; at rest they move %.3f px\n", papers[_i],
      100 * worst, drift);
  ck_assert_double_lt (worst, PADDLE_TOLERANCE);
  ck_assert_double_lt (drift, 1);
}
END_TEST

/* Returns the error of the angle that papertrack reports. */
static double
turn_dial (Venue *venue, double angle, int level)
{
  g_autofree char *caption = g_strdup_printf ("speed %d", level);

  venue->dial->angle = angle;
  venue_await_caption (venue, caption);
  return angle_error (find_tag (venue->found, TAG_DIAL), venue->tabletop, venue->dial);
}

/* Each turn only just crosses a boundary, against the slack that keeps the level steady. */
START_TEST (dial_is_right_three_degrees_past_each_boundary_both_ways)
{
  g_autoptr (Venue) venue = venue_new (papers[_i], PLAY);
  double worst = 0;

  for (int i = 1; i <= LEVELS; i++)
    worst = fmax (worst, turn_dial (venue, 36 * i + 3, i % LEVELS + 1));
  for (int i = LEVELS; i >= 1; i--)
    worst = fmax (worst, turn_dial (venue, 36 * i - 3, i));
  g_print ("# %s: the dial's angle is within %.2f degrees\n", papers[_i], worst);
  ck_assert_double_lt (worst, 3);
}
END_TEST

static double
count_points (const Venue *venue)
{
  return stage_get (&venue->stage, "score-left") + stage_get (&venue->stage, "score-right");
}

/* Whether the ball last bounced off @side's sheet, which lies far from a computer's paddle. */
static gboolean
came_off_sheet (const Venue *venue, PongSide side)
{
  return stage_get (&venue->stage, "manual-last-bounce-kind") == PONG_BOUNCE_PADDLE &&
      fabs (stage_get (&venue->stage, "manual-last-bounce-x") - venue->paddles[side].place.x) <
      0.06;
}

START_TEST (sheets_that_follow_the_ball_play_a_rally)
{
  g_autoptr (Venue) venue = venue_new (papers[_i], PLAY);
  PongSide next = PONG_LEFT;
  double points = 0;

  for (int returns = 0; returns < RALLY;) {
    double ball_y = stage_get (&venue->stage, "manual-ball-y");

    for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++)
      venue->paddles[side].place.y = ball_y;
    venue_film (venue);
    if (came_off_sheet (venue, next)) {
      next = pong_side_opposite (next);
      returns++;
    }
    if (count_points (venue) != points)
      returns = 0;
    points = count_points (venue);
  }
  g_print ("# %s: a rally of %d, after %.0f points lost\n", papers[_i], RALLY, points);

  /* The ball may have led the sheets nearer to a wall than a paddle can go. */
  venue->paddles[PONG_LEFT].place.y = venue->paddles[PONG_RIGHT].place.y = 0.5;
  ck_assert_double_lt (await_paddles (venue), PADDLE_TOLERANCE);
}
END_TEST

/* Whether the left paddle is where it was while a hand passes over its sheet. It tries again if
 * the machine made the hand slow. */
static gboolean
holds_under (Venue *venue, const Grey *hand)
{
  for (;;) {
    venue_await_paddle (venue, PONG_LEFT);

    double covered_at = venue->filmed_at;

    venue->extras[0] = (Sheet){ hand, venue->paddles[PONG_LEFT].place, 60 };
    for (int i = 0; i < 4; i++)
      venue_film (venue);
    venue->extras[0].page = NULL;
    ck_assert_uint_eq (venue->found->len, N_SHEETS - 1);

    double miss = venue_miss (venue, PONG_LEFT, venue->paddles[PONG_LEFT].place);

    if (g_timer_elapsed (venue->timer, NULL) - covered_at < 0.6)
      return miss < PADDLE_TOLERANCE;
  }
}

START_TEST (covered_sheets_hold_and_are_then_named)
{
  g_autoptr (Venue) venue = venue_new ("a4", PLAY);
  g_autofree Grey *hand = grey_new (20, 20);

  ck_assert (holds_under (venue, hand));
  venue->extras[0].page = hand;
  venue_await_caption (venue, "speed 1 no sheet on the left");
  while (venue_get_paddle (venue, PONG_LEFT).x > 0.1)
    venue_film (venue);

  venue->extras[0].place = (PongPoint){ 1, 1 };
  venue_await_caption (venue, "speed 1 no corner marker: bottom right");
  ck_assert_double_lt (await_paddles (venue), PADDLE_TOLERANCE);
}
END_TEST

START_TEST (doubled_unknown_and_outlying_sheets_move_nothing)
{
  g_autoptr (Venue) venue = venue_new ("a4", PLAY);
  g_autofree Grey *unknown = grey_new_page (99);

  await_paddles (venue);
  venue->extras[0] = (Sheet){ venue->paddles[PONG_LEFT].page, { 0.36, 0.1 } };
  venue->extras[1] = (Sheet){ unknown, { 0.64, 0.9 } };
  venue->extras[2] = (Sheet){ venue->dial->page, { 0.36, 0.92 }, 200 };
  ck_assert_double_lt (measure_drift (venue, 15), 1);
  ck_assert_uint_eq (venue->found->len, N_SHEETS + 3);
  venue_await_caption (venue, "speed 1");

  venue->paddles[PONG_RIGHT].place = (PongPoint){ 1.08, 0.5 };
  venue_await_caption (venue, "speed 1 no sheet on the right");
  ck_assert_uint_eq (venue->found->len, N_SHEETS + 3);
}
END_TEST

START_TEST (mirrored_frame_is_the_court_of_a_webcam)
{
  g_autoptr (Venue) venue = venue_new ("a4", PLAY " --mirror");

  paper_game_remove_corners (venue->game);

  PongPoint seen = tabletop_locate (venue->tabletop, &venue->paddles[PONG_LEFT], (PongPoint){ 0 });

  while (venue_miss (venue, PONG_RIGHT, (PongPoint){ 1 - seen.x, seen.y }) > 0.002)
    venue_film (venue);
  venue_await_caption (venue, "speed 1");
}
END_TEST

START_TEST (host_plays_a_sheet_against_the_computer)
{
  g_autoptr (Venue) venue = venue_new ("a4", "host --port 0 --first-to 99 --left paper");

  venue_await_paddle (venue, PONG_LEFT);
  venue->paddles[PONG_LEFT].place = (PongPoint){ 0.3, 0.25 };
  turn_dial (venue, 160, 5);
  ck_assert_double_lt (venue_await_paddle (venue, PONG_LEFT), PADDLE_TOLERANCE);
  ck_assert_double_lt (venue_get_paddle (venue, PONG_RIGHT).x, 0);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, paddles_land_on_their_sheets_and_rest_there, papers);
  ADD_TABLE_TEST (suite, dial_is_right_three_degrees_past_each_boundary_both_ways, papers);
  ADD_TABLE_TEST (suite, sheets_that_follow_the_ball_play_a_rally, papers);
  ADD_TEST (suite, covered_sheets_hold_and_are_then_named);
  ADD_TEST (suite, doubled_unknown_and_outlying_sheets_move_nothing);
  ADD_TEST (suite, mirrored_frame_is_the_court_of_a_webcam);
  ADD_TEST (suite, host_plays_a_sheet_against_the_computer);
}
