/* Where each piece lies and how it looks. At 1000 by 500, shares of the frame are easy to read. */

#include <math.h>

#include "tests/support/rig.h"
#include "tests/support/support.h"

#define WIDTH 1000
#define HEIGHT 500
#define MANUAL "mode=manual "
#define NO_BALL " manual-ball-x=-1 "

static Picture *
paint_white (const char *properties, double seconds)
{
  g_autoptr (Picture) video = picture_new_white ("RGBA", WIDTH, HEIGHT);

  return paint_once (properties, video, seconds);
}

static int
red (const Picture *picture, int x, int y)
{
  return *picture_at (picture, 0, x, y);
}

static void
assert_box (Blob blob, int left, int top, int width, int height)
{
  ck_assert_int_eq (blob.left, left);
  ck_assert_int_eq (blob.top, top);
  ck_assert_int_eq (blob.width, width);
  ck_assert_int_eq (blob.height, height);
}

static guint
read_glyph (const Picture *picture, double left, double top, double width, double height)
{
  guint bits = 0;

  for (int row = 0; row < 5; row++) {
    for (int column = 0; column < 3; column++) {
      bits = bits << 1 |
          (red (picture, left + (column + 0.3) * width / 3, top + (row + 0.5) * height / 5) > 100);
    }
  }
  return bits;
}

static const guint digits[] = { 0x7B6F, 0x2C97, 0x73E7, 0x73CF, 0x5BC9, 0x79CF, 0x79EF, 0x72A4,
  0x7BEF, 0x7BCF };

START_TEST (scores_show_every_digit_in_every_place)
{
  static const int lefts[] = { 328, 380, 580, 632 };
  g_autoptr (Picture) video = picture_new_white ("RGBA", WIDTH, HEIGHT);
  g_autoptr (Rig) rig = rig_new (MANUAL NO_BALL);

  for (int i = 0; i < 10; i++) {
    int shown[] = { i, (i + 1) % 10, (i + 2) % 10, (i + 3) % 10 };

    g_object_set (rig->overlay, "score-left", 10 * shown[0] + shown[1], "score-right",
        10 * shown[2] + shown[3], NULL);

    g_autoptr (Picture) picture = rig_paint (rig, video, 0);

    for (int place = 0; place < 4; place++)
      ck_assert_uint_eq (read_glyph (picture, lefts[place], 30, 40, 40), digits[shown[place]]);
  }
}
END_TEST

START_TEST (court_has_dashes_scores_and_paddles_in_place)
{
  g_autoptr (Picture) picture =
      paint_white (MANUAL NO_BALL "manual-paddle-l-y=0.2 manual-paddle-r-x=0.7", 0);

  assert_box (
      picture_find_in (picture, 250, (GstVideoRectangle){ 0, 0, 300, HEIGHT }), 40, 55, 20, 90);
  assert_box (
      picture_find_in (picture, 250, (GstVideoRectangle){ 600, 0, 400, HEIGHT }), 690, 205, 20, 90);
  assert_near (red (picture, 330, 32), 0.9 * 255, 1);
  for (int i = 0; i < 14; i++) {
    ck_assert_int_eq (red (picture, 500, (i + 0.25) * HEIGHT / 14), 0);
    assert_near (red (picture, 500, (i + 0.75) * HEIGHT / 14), 0.8 * 255, 1);
  }
}
END_TEST

START_TEST (countdown_rounds_up_and_shows_in_manual_mode_only)
{
  g_autoptr (Picture) manual = paint_white (MANUAL NO_BALL "manual-countdown-remaining=2.25", 0);
  g_autoptr (Picture) leftover = paint_white ("manual-countdown-remaining=2.25", 1);
  g_autoptr (Picture) plain = paint_white ("", 1);

  ck_assert_uint_eq (read_glyph (manual, 455, 175, 90, 150), digits[3]);
  assert_near (red (manual, 460, 180), 0.7 * 255, 1);
  ck_assert_int_eq (picture_distance (leftover, plain), 0);
}
END_TEST

START_TEST (ball_shows_the_centred_square_upright)
{
  g_autoptr (Picture) video = picture_new_white ("RGBA", WIDTH, HEIGHT);

  for (int y = 0; y < HEIGHT; y++) {
    for (int x = 0; x < WIDTH; x++) {
      *picture_at (video, 0, x, y) = x / 4;
      *picture_at (video, 1, x, y) = y / 2;
    }
  }

  g_autoptr (Picture) picture =
      paint_once (MANUAL "manual-ball-x=0.3 ball-radius=0.1 input-in-paddles=true", video, 0);

  /* The ball is 100 across, so each of its pixels spans 5 of the square from 250 to 750. */
  assert_near (red (picture, 270, 250), (250 + 20.5 * 5) / 4, 1.5);
  assert_near (*picture_at (picture, 1, 300, 280), 80.5 * 5 / 2, 1.5);
  /* A paddle of 20 by 90 shows it all. */
  assert_near (red (picture, 55, 250), 15.5 * 50 / 4, 1.5);
  assert_near (*picture_at (picture, 1, 50, 215), 10.5 * HEIGHT / 90 / 2, 1.5);
}
END_TEST

START_TEST (border_is_a_ring_inside_the_radius)
{
  g_autoptr (Picture) picture =
      paint_white (MANUAL "manual-ball-x=0.3 ball-radius=0.2 trail-length=0 "
                          "ball-border-thickness=0.04 paddle-color=0x00400000",
          0);

  ck_assert_int_eq (red (picture, 300 + 75, 250), 255);
  ck_assert_int_eq (red (picture, 300 + 85, 250), 0x40);
  ck_assert_int_eq (red (picture, 300 + 100, 250), 0);
}
END_TEST

START_TEST (ball_is_at_most_half_as_wide_as_the_paddles_stand_apart)
{
  g_autoptr (Picture) video = picture_new_white ("RGBA", 200, 1000);
  g_autoptr (Picture) picture = paint_once (MANUAL ONLY_BALL "ball-radius=0.2", video, 0);

  assert_near (picture_find (picture, 0).width, 0.9 * 200 / 2, 1);
}
END_TEST

START_TEST (auto_mode_follows_stream_time)
{
  g_autoptr (Picture) picture = paint_white (ONLY_BALL, 2);
  Blob ball = picture_find (picture, 128);

  /* Phases 1.13, on the way back, and 0.885. */
  assert_near (ball.x, (0.075 + 0.85 * 0.87) * WIDTH, 0.3);
  assert_near (ball.y, (0.05 + 0.9 * 0.885) * HEIGHT, 0.3);
}
END_TEST

#define FAST_BALL                                                                                  \
  MANUAL "paddle-color=0 particles=false trail-length=3 trail-intensity=1 manual-ball-x=0.8 "      \
         "manual-ball-y=0.15 manual-vel-x=4 manual-vel-y=4 "

START_TEST (trail_folds_at_the_walls)
{
  g_autoptr (Picture) picture = paint_white (FAST_BALL, 0);

  for (int i = 1; i <= 3; i++) {
    int x = 800 - 140 * i;
    Blob ghost = picture_find_in (picture, 0, (GstVideoRectangle){ x - 50, 0, 100, HEIGHT });

    assert_near (ghost.y, (0.1 - (0.15 - 0.14 * i)) * HEIGHT, 0.5);
    assert_near (ghost.width, 50 * (1 - 0.55 * i / 4), 2);
    assert_near (red (picture, x, ghost.y), 255 * pow (1 - i / 4.0, 1.5), 1);
  }
}
END_TEST

START_TEST (trail_stops_at_the_last_paddle_bounce)
{
  g_autoptr (Picture) picture =
      paint_white (FAST_BALL "manual-last-bounce-time=4.95 manual-last-bounce-kind=paddle", 5);

  assert_near (picture_find (picture, 0).left, 660 - 22, 2);
}
END_TEST

static const struct {
  const char *properties;
  double seconds;
  int green, blue; /* 0: no sparks */
} sparks[] = {
  { MANUAL "manual-last-bounce-time=7 manual-last-bounce-kind=wall", 7.2, 255, 255 },
  { MANUAL "manual-last-bounce-time=7 manual-last-bounce-kind=paddle", 7.2, 140, 64 },
  { MANUAL "manual-last-bounce-time=2592000", 2592000.2, 255, 255 },
  { MANUAL "manual-last-bounce-time=7", 7.56 },
  { MANUAL "manual-last-bounce-time=7", 6.9 },
  { MANUAL "manual-last-bounce-time=-0.1", 0.1 },
  { MANUAL "manual-last-bounce-time=7 particles=false", 7.2 },
  { "start-x=0.3 vel-x=0 start-y=0 vel-y=0.01", 0.2, 217, 140 },
};

START_TEST (sparks_fly_from_a_bounce)
{
  g_autofree char *properties =
      g_strconcat ("paddle-color=0 particle-intensity=2 ", sparks[_i].properties, NULL);
  g_autoptr (Picture) black = picture_new ("format=RGBA,width=1000,height=500", (Color){ { 0 } });
  g_autoptr (Picture) picture = paint_once (properties, black, sparks[_i].seconds);
  Blob cloud = picture_find (picture, 254);

  if (!sparks[_i].green) {
    ck_assert_int_eq (picture_find (picture, 0).count, 0);
    return;
  }
  /* After 0.2 s they are 18 to 36 pixels out. */
  ck_assert_int_gt (cloud.width, 36);
  ck_assert_int_lt (cloud.width, 72 + 8);

  Blob core = picture_find_in (picture, 254, (GstVideoRectangle){ cloud.left, 0, 1, HEIGHT });

  assert_near (*picture_at (picture, 1, core.left, core.top), sparks[_i].green, 1);
  assert_near (*picture_at (picture, 2, core.left, core.top), sparks[_i].blue, 1);
}
END_TEST

static double
deviation_in_ball (const Picture *picture, int component)
{
  double sum = 0, squares = 0;
  int count = 0;

  for (int y = 540 - 34; y < 540 + 34; y++) {
    for (int x = 960 - 34; x < 960 + 34; x++, count++) {
      sum += *picture_at (picture, component, x, y);
      squares += pow (*picture_at (picture, component, x, y), 2);
    }
  }
  return sqrt (MAX (squares / count - pow (sum / count, 2), 0));
}

static const char *const formats[] = { "RGBA", "I420", "NV12" };

START_TEST (small_ball_averages_noise_away)
{
  g_autoptr (Picture) video = picture_new_white (formats[_i], 1920, 1080);

  picture_fill_noise (video);

  g_autoptr (Picture) picture = paint_once (MANUAL, video, 0);

  for (int component = 0; component < 3; component++)
    ck_assert_double_lt (
        deviation_in_ball (picture, component), deviation_in_ball (video, component) / 4);
}
END_TEST

START_TEST (small_ball_misses_no_thin_line)
{
  g_autoptr (Picture) video = picture_new_white ("I420", 1920, 1080);
  g_autoptr (Rig) rig = rig_new (MANUAL);

  /* Wherever a grid of lines ten apart stands, each tenth keeps its share of the light. */
  for (int phase = 0; phase < 10; phase++) {
    for (int y = 0; y < 1080; y++) {
      for (int x = 0; x < 1920; x++)
        *picture_at (video, 0, x, y) = 100 * (x % 10 == phase) + 100 * (y % 10 == 9 - phase);
    }

    g_autoptr (Picture) picture = rig_paint (rig, video, 0);

    assert_near (red (picture, 940, 530), 20, 1);
  }
}
END_TEST

START_TEST (large_ball_stays_sharp)
{
  g_autoptr (Picture) video = picture_new_white ("RGBA", 1920, 1080);

  for (int y = 0; y < 1080; y++) {
    for (int x = 0; x < 960; x++)
      *picture_at (video, 0, x, y) = 0;
  }

  g_autoptr (Picture) picture = paint_once (MANUAL "ball-radius=0.2", video, 0);

  ck_assert_int_lt (red (picture, 959, 540), 10);
  ck_assert_int_gt (red (picture, 960, 540), 245);
}
END_TEST

START_TEST (court_blends_toward_the_video)
{
  g_autoptr (Picture) video =
      picture_new ("format=RGBA,width=320,height=180", (Color){ { 200, 100, 0, 55 } });
  g_autoptr (Picture) picture = paint_once ("court-color=0x00000080 bg-alpha=0.25", video, 0);
  const int expected[] = { 50, 25, 96, 205 };

  for (int component = 0; component < 4; component++)
    assert_near (*picture_at (picture, component, 60, 170), expected[component], 1);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, scores_show_every_digit_in_every_place);
  ADD_TEST (suite, court_has_dashes_scores_and_paddles_in_place);
  ADD_TEST (suite, countdown_rounds_up_and_shows_in_manual_mode_only);
  ADD_TEST (suite, ball_shows_the_centred_square_upright);
  ADD_TEST (suite, border_is_a_ring_inside_the_radius);
  ADD_TEST (suite, ball_is_at_most_half_as_wide_as_the_paddles_stand_apart);
  ADD_TEST (suite, auto_mode_follows_stream_time);
  ADD_TEST (suite, trail_folds_at_the_walls);
  ADD_TEST (suite, trail_stops_at_the_last_paddle_bounce);
  ADD_TABLE_TEST (suite, sparks_fly_from_a_bounce, sparks);
  ADD_TABLE_TEST (suite, small_ball_averages_noise_away, formats);
  ADD_TEST (suite, small_ball_misses_no_thin_line);
  ADD_TEST (suite, large_ball_stays_sharp);
  ADD_TEST (suite, court_blends_toward_the_video);
}
