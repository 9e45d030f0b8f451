/* The window as a target. */
#include "tests/pongcast/cast.h"
#include "tests/tools/screen.h"

static double
get_paddle (const char *url)
{
  g_autofree char *value =
      shell ("\"$PONG_BUILD_DIR/tools/pongctl/pongctl\" --overlay %s get manual-paddle-l-y", url);

  return g_ascii_strtod (value, NULL);
}

START_TEST (keys_in_the_window_reach_the_game)
{
  GSubprocess *screen = screen_start ();
  GSubprocess *cast = cast_start ("--input test --to window --port 0");
  g_autofree char *url = cast_await_line (cast, "control: ");
  GSubprocess *match = start_program ("PONG_BUILD_DIR", "tools/pongctl/pongctl",
      ARGUMENTS ("play", "--overlay", url, "--left", "human"));

  g_free (cast_await_line (cast, "window: live"));
  /* With no window manager, it opens in the corner, and keys go to what is under the pointer. */
  xdotool ("mousemove %d %d", CAST_WIDTH / 2, CAST_HEIGHT / 2);
  while (get_paddle (url) > 0.2)
    xdotool ("keydown w sleep 0.3 keyup w");
  while (get_paddle (url) < 0.8)
    xdotool ("keydown s sleep 0.3 keyup s");
  xdotool ("key q");

  g_auto (Outcome) played = finish_program (match);
  g_auto (Outcome) outcome = cast_interrupt (cast);

  screen_stop (screen);
  assert_status (played, 0);
  assert_status (outcome, 0);
}
END_TEST

START_TEST (a_window_needs_a_display)
{
  g_auto (Outcome) outcome = cast_run ("--input test --to window");

  assert_status (outcome, 1);
  assert_contains (outcome.err, "no display");
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, keys_in_the_window_reach_the_game);
  ADD_TEST (suite, a_window_needs_a_display);
}
