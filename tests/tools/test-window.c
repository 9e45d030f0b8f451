/* People playing in a real window, judged by what the screen shows. */
#include <math.h>
#include <string.h>

#include "sim/court.h"
#include "tests/pongctl/stage.h"
#include "tests/support/support.h"
#include "tests/tools/screen.h"

/* On black video and with no sparks, only paddles, lines and words are bright. */
#define PIPELINE                                                                                   \
  "videotestsrc is-live=true pattern=black ! video/x-raw,width=320,height=240,framerate=30/1 ! "   \
  "glupload ! pongoverlay name=overlay port=0 particles=false ! glimagesink sync=false"
#define BRIGHT 128
#define TOP (PONG_DEFAULT_PADDLE_HEIGHT / 2)
#define BOTTOM (1 - TOP)
#define SLACK 0.01
#define PATIENCE_SECONDS 60

typedef struct {
  int width, height;
  GstVideoRectangle picture;
} Layout;

static const Layout layouts[] = {
  { 320, 240, { 0, 0, 320, 240 } },
  { 400, 700, { 0, 200, 400, 300 } },
  { 1000, 360, { 260, 0, 480, 360 } },
};

static struct {
  GSubprocess *screen, *pongctl;
  Rig rig;
  Stage stage;
  GstVideoRectangle picture;
} game;

static Picture *
grab_screen (void)
{
  /* An appsink would keep the frame past the source's stop, and the source would then leak. */
  g_autoptr (GstElement) pipeline = gst_parse_launch (
      "ximagesrc use-damage=false show-pointer=false num-buffers=1 ! fakesink name=sink", NULL);
  g_autoptr (GstElement) sink = gst_bin_get_by_name (GST_BIN (pipeline), "sink");
  GstSample *sample;

  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  gst_message_unref (gst_bus_timed_pop_filtered (
      GST_ELEMENT_BUS (pipeline), GST_CLOCK_TIME_NONE, GST_MESSAGE_EOS | GST_MESSAGE_ERROR));
  g_object_get (sink, "last-sample", &sample, NULL);

  /* The original is the source's shared memory, and ends with it. */
  g_autoptr (GstBuffer) pixels = gst_buffer_copy_deep (gst_sample_get_buffer (sample));
  g_autoptr (GstSample) copy = gst_sample_new (pixels, gst_sample_get_caps (sample), NULL, NULL);

  gst_sample_unref (sample);
  gst_element_set_state (pipeline, GST_STATE_NULL);
  return picture_from_sample (copy);
}

/* What is bright in a part of the picture, given in the picture's widths and heights. */
static Blob
look_at (double x, double y, double width, double height)
{
  g_autoptr (Picture) screen = grab_screen ();
  const GstVideoRectangle *picture = &game.picture;

  return picture_find_in (screen, BRIGHT,
      (GstVideoRectangle){ picture->x + x * picture->w, picture->y + y * picture->h,
          MAX (width * picture->w, 1), height * picture->h });
}

static double
find_paddle (PongSide side)
{
  Blob paddle = look_at (pong_court_paddle_x (&PONG_DEFAULT_COURT, side), 0, 0, 1);

  return (paddle.y - game.picture.y) / game.picture.h;
}

static void
await_paddle (PongSide side, double y)
{
  g_autoptr (GTimer) timer = g_timer_new ();
  double seen;

  while (fabs ((seen = find_paddle (side)) - y) > SLACK)
    ck_assert_msg (g_timer_elapsed (timer, NULL) < PATIENCE_SECONDS, "at %g, not %g", seen, y);
}

static void
await_banner (gboolean shown)
{
  g_autoptr (GTimer) timer = g_timer_new ();

  /* Beside the centre line. */
  while ((look_at (0.3, 0.74, 0.18, 0.08).count > 0) != shown)
    ck_assert_msg (g_timer_elapsed (timer, NULL) < PATIENCE_SECONDS, "the banner did not change");
}

static void
open_window (const Layout *layout)
{
  game.screen = screen_start ();
  gst_init (NULL, NULL);
  game.rig.pipeline = gst_parse_launch (PIPELINE, NULL);
  game.rig.overlay = gst_bin_get_by_name (GST_BIN (game.rig.pipeline), "overlay");
  rig_play (&game.rig);
  game.stage.rig = &game.rig;
  game.stage.url = g_strdup_printf ("ws://127.0.0.1:%u", rig_get_port (&game.rig));
  game.picture = layout->picture;
  screen_place_window (layout->width, layout->height);
}

static void
start (const Layout *layout, const char *arguments)
{
  open_window (layout);
  game.pongctl = start_pongctl (&game.stage, arguments);
  stage_await (&game.stage, "mode", 1, 1);
}

static void
quit_having_printed (const char *text)
{
  xdotool ("key q");

  g_auto (Outcome) outcome = finish_program (game.pongctl);

  assert_status (outcome, 0);
  assert_contains (outcome.out, text);
  stage_await (&game.stage, "mode", 0, 0);
  gst_element_set_state (game.rig.pipeline, GST_STATE_NULL);
  gst_object_unref (game.rig.overlay);
  gst_object_unref (game.rig.pipeline);
  g_free (game.stage.url);
  screen_stop (game.screen);
}

static void
point_at (double x, double y)
{
  xdotool ("mousemove %.0f %.0f", game.picture.x + x * game.picture.w,
      game.picture.y + y * game.picture.h);
}

/* Holds @key until the paddle has reached @y. */
static void
hold (const char *key, PongSide side, double y)
{
  xdotool ("keydown %s", key);
  await_paddle (side, y);
  xdotool ("keyup %s", key);
}

START_TEST (key_and_mouse_move_the_paddle_in_any_window)
{
  start (&layouts[_i], "play --left human --first-to 99");
  hold ("w", PONG_LEFT, TOP);
  hold ("Down", PONG_LEFT, BOTTOM);
  point_at (0.2, 0.25);
  await_paddle (PONG_LEFT, 0.25);
  point_at (0.9, 0.7);
  await_paddle (PONG_LEFT, 0.7);
  quit_having_printed ("Move with the mouse");
}
END_TEST

START_TEST (two_people_share_a_keyboard)
{
  start (layouts, "play --left human --right human --first-to 99");
  xdotool ("keydown w keydown Down");
  await_paddle (PONG_LEFT, TOP);
  await_paddle (PONG_RIGHT, BOTTOM);
  xdotool ("keyup Down");
  hold ("Up", PONG_RIGHT, TOP);
  /* Of two keys the later wins, and letting it go hands back to the other. */
  hold ("s", PONG_LEFT, BOTTOM);
  await_paddle (PONG_LEFT, TOP);
  await_paddle (PONG_RIGHT, TOP);
  quit_having_printed ("Left moves with W and S");
}
END_TEST

/* Xvfb has no touch screen. */
static void
touch (const char *event, guint finger, double x, double y)
{
  g_autoptr (GstPad) pad = gst_element_get_static_pad (game.rig.overlay, "src");

  gst_pad_send_event (pad,
      gst_event_new_navigation (gst_structure_new ("application/x-gst-navigation", "event",
          G_TYPE_STRING, event, "identifier", G_TYPE_UINT, finger, "pointer_x", G_TYPE_DOUBLE,
          x * layouts->width, "pointer_y", G_TYPE_DOUBLE, y * layouts->height, NULL)));
}

START_TEST (each_finger_moves_the_paddle_in_its_half)
{
  start (layouts, "play --left human --right human --first-to 99");
  touch ("touch-down", 0, 0.1, 0.2);
  touch ("touch-down", 1, 0.9, 0.8);
  await_paddle (PONG_LEFT, 0.2);
  await_paddle (PONG_RIGHT, 0.8);
  touch ("touch-up", 0, 0.1, 0.9);
  touch ("touch-motion", 1, 0.8, 0.3);
  await_paddle (PONG_RIGHT, 0.3);
  await_paddle (PONG_LEFT, 0.2);
  quit_having_printed ("left against right");
}
END_TEST

START_TEST (pause_holds_the_match_past_the_timeout)
{
  start (layouts, "play --left hard --right hard");
  stage_await (&game.stage, "manual-vel-x", 0.01, 8);
  xdotool ("key p");
  await_banner (TRUE);

  double ball_x = stage_get (&game.stage, "manual-ball-x");

  g_usleep (2 * stage_get (&game.stage, "manual-timeout") * G_TIME_SPAN_MILLISECOND);
  ck_assert_double_eq (stage_get (&game.stage, "mode"), 1);
  ck_assert_double_eq (stage_get (&game.stage, "manual-ball-x"), ball_x);
  await_banner (TRUE);
  xdotool ("key space");
  await_banner (FALSE);
  stage_await (&game.stage, "manual-vel-x", -8, -0.01);
  quit_having_printed ("hard against hard");
}
END_TEST

/* With this seed hard scores first, a few seconds in. */
#define HARD_SCORES "play --left hard --right easy --seed 3"

START_TEST (restart_begins_the_next_match_even_from_a_pause)
{
  start (layouts, HARD_SCORES);
  stage_await (&game.stage, "score-left", 1, 1);
  xdotool ("key p");
  await_banner (TRUE);
  xdotool ("key r");
  await_banner (FALSE);
  stage_await (&game.stage, "score-left", 0, 0);
  quit_having_printed ("first to 7, seed 4\n");
}
END_TEST

START_TEST (loop_follows_one_match_with_the_next)
{
  start (layouts, HARD_SCORES " --first-to 1 --loop");
  stage_await (&game.stage, "score-left", 1, 1);
  stage_await (&game.stage, "score-left", 0, 0);
  quit_having_printed ("hard wins\nhard against easy, first to 1, seed 4\n");
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, key_and_mouse_move_the_paddle_in_any_window, layouts);
  ADD_TEST (suite, two_people_share_a_keyboard);
  ADD_TEST (suite, each_finger_moves_the_paddle_in_its_half);
  ADD_TEST (suite, pause_holds_the_match_past_the_timeout);
  ADD_TEST (suite, restart_begins_the_next_match_even_from_a_pause);
  ADD_TEST (suite, loop_follows_one_match_with_the_next);
}
