/* pongctl play at a terminal. The shell is dash, because bash would mend the terminal's settings
 * behind a program that had not. */
#include <signal.h>
#include <string.h>
#include <termios.h>

#include "tests/pongctl/stage.h"
#include "tests/support/support.h"
#include "tests/tools/pty.h"

#define CTRL_C "\003"
#define CTRL_S "\023"
#define CTRL_Z "\032"
#define CTRL_BACKSLASH "\034"
#define UP "\033[A"
#define DOWN_IN_KEYPAD_MODE "\033OB"
#define ERASE_LINE "\r\033[K"

#define LEFT_PADDLE "manual-paddle-l-y"
#define PERSON "--left human --first-to 99"
/* Hard scores first, a few seconds in. */
#define COMPUTERS "--left hard --right easy --seed 3"
#define POLL_US 2000

static Stage *stage;
static Pty *pty;
static struct termios original;

static struct termios
get_settings (void)
{
  struct termios settings = { 0 };

  ck_assert_int_eq (tcgetattr (pty->master, &settings), 0);
  return settings;
}

/* The settings are not the defaults, so that only putting them back will do. */
static void
log_in (void)
{
  stage = stage_new ("");
  pty = pty_new ("dash -i");
  pty_type (pty, "stty tostop erase ^H\n");
  pty_await (pty, PROMPT (0));
  original = get_settings ();
}

static void
assert_settings_restored (void)
{
  struct termios settings = get_settings ();

  ck_assert_uint_eq (settings.c_lflag, original.c_lflag);
  ck_assert_uint_eq (settings.c_iflag, original.c_iflag);
  ck_assert_uint_eq (settings.c_oflag, original.c_oflag);
  ck_assert_mem_eq (settings.c_cc, original.c_cc, sizeof settings.c_cc);
}

static void
log_out_after (const char *prompt)
{
  pty_await (pty, prompt);
  assert_settings_restored ();
  pty_free (pty);
  stage_free (stage);
}

/* If pongctl never takes it, the test times out. */
static void
await_keyboard_taken (void)
{
  while (get_settings ().c_lflag & (ICANON | ECHO))
    g_usleep (POLL_US);
}

static void
type_play (const char *rest)
{
  pty_type (pty, "pongctl play --overlay %s %s\n", stage->url, rest);
}

static void
play (const char *rest)
{
  log_in ();
  type_play (rest);
  await_keyboard_taken ();
  stage_await (stage, "mode", 1, 1);
}

/* Presses a key, and waits for the paddle to come to @y. */
static void
step_to (const char *key, double y)
{
  pty_type (pty, "%s", key);
  stage_await (stage, LEFT_PADDLE, y - 1e-6, y + 1e-6);
}

static void
quit (void)
{
  pty_type (pty, "q");
  log_out_after (PROMPT (0));
}

START_TEST (each_key_moves_the_paddle_by_a_step)
{
  play (PERSON);
  pty_await (pty, "W and S");
  step_to ("w", 0.41);
  step_to (UP, 0.32);
  step_to ("S", 0.41);
  step_to (DOWN_IN_KEYPAD_MODE, 0.5);
  quit ();
}
END_TEST

START_TEST (score_line_is_redrawn_in_place)
{
  play (COMPUTERS);
  pty_await (pty, "hard 0 - 0 easy (rally 0)");

  g_autofree char *between = pty_read_until (pty, "hard 1 - 0 easy");

  assert_contains (between, ERASE_LINE);
  ck_assert_ptr_null (strchr (between, '\n'));
  pty_type (pty, " ");
  pty_await (pty, "easy: paused");
  quit ();
}
END_TEST

START_TEST (slip_onto_ctrl_s_does_not_freeze_the_match)
{
  play (PERSON);
  pty_type (pty, CTRL_S "r");
  step_to ("w", 0.41);
  quit ();
}
END_TEST

static const struct {
  const char *rest_of_line, *keys;
  int signal;
  const char *prompt;
} endings[] = {
  { PERSON, "q", 0, PROMPT (0) },
  { PERSON, CTRL_C, 0, PROMPT (130) },
  { PERSON, CTRL_BACKSLASH, 0, PROMPT (131) },
  { PERSON, "", SIGTERM, PROMPT (143) },
  { PERSON, "", SIGHUP, PROMPT (129) },
  { PERSON, "", SIGABRT, PROMPT (134) },
  { COMPUTERS " --first-to 1", "", 0, PROMPT (0) },
  { COMPUTERS " --first-to 99 | head -n 1", "", 0, PROMPT (0) },
};

START_TEST (every_ending_restores_the_settings)
{
  play (endings[_i].rest_of_line);
  pty_type (pty, "%s", endings[_i].keys);
  if (endings[_i].signal)
    pty_signal (pty, endings[_i].signal);
  log_out_after (endings[_i].prompt);
}
END_TEST

START_TEST (refused_token_restores_the_settings)
{
  play (PERSON);

  g_autofree char *locked = g_strdup_printf ("port=%u token=sesame", rig_get_port (stage->rig));

  stage_free (stage);
  stage = stage_new (locked);
  pty_await (pty, "PONG_TOKEN");
  log_out_after (PROMPT (4));
}
END_TEST

/* Leaves a line waiting in the terminal, which a careless program would read, and be stopped. */
static void
assert_plays_in_background (void)
{
  pty_type (pty, "sleep 1\necho typed ''ahead\n");
  pty_await (pty, "typed ahead");
  pty_await (pty, "you 0 - 1 medium");
  pty_type (pty, "jobs\n");
  pty_await (pty, "Running");
  pty_await (pty, PROMPT (0));
  assert_settings_restored ();
}

static void
assert_keys_work_after_fg (void)
{
  pty_type (pty, "fg\n");
  await_keyboard_taken ();
  step_to ("w", 0.41);
  quit ();
}

START_TEST (ctrl_z_gives_the_terminal_back_every_time)
{
  play (PERSON " --seed 1");
  for (int i = 0; i < 2; i++) {
    pty_type (pty, CTRL_Z);
    pty_await (pty, "Stopped");
    assert_settings_restored ();
    pty_type (pty, "fg\n");
    await_keyboard_taken ();
  }
  pty_type (pty, CTRL_Z);
  pty_await (pty, "Stopped");
  pty_type (pty, "bg\n");
  assert_plays_in_background ();
  assert_keys_work_after_fg ();
}
END_TEST

START_TEST (score_line_comes_back_after_fg_even_in_a_pause)
{
  play (PERSON);
  pty_type (pty, "p");
  pty_await (pty, "paused");
  pty_type (pty, CTRL_Z);
  pty_await (pty, "Stopped");
  pty_await (pty, PROMPT (148));
  pty_type (pty, "fg\n");
  pty_await (pty, "paused");
  quit ();
}
END_TEST

START_TEST (background_match_is_never_stopped)
{
  log_in ();
  type_play (PERSON " --seed 1 &");
  assert_plays_in_background ();
  assert_keys_work_after_fg ();
}
END_TEST

START_TEST (keys_work_again_after_a_stop_that_cannot_be_caught)
{
  play (PERSON);
  pty_signal (pty, SIGSTOP);
  pty_await (pty, "Stopped");
  /* As bash would. */
  ck_assert_int_eq (tcsetattr (pty->master, TCSANOW, &original), 0);
  assert_keys_work_after_fg ();
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, each_key_moves_the_paddle_by_a_step);
  ADD_TEST (suite, score_line_is_redrawn_in_place);
  ADD_TEST (suite, slip_onto_ctrl_s_does_not_freeze_the_match);
  ADD_TABLE_TEST (suite, every_ending_restores_the_settings, endings);
  ADD_TEST (suite, refused_token_restores_the_settings);
  ADD_TEST (suite, ctrl_z_gives_the_terminal_back_every_time);
  ADD_TEST (suite, score_line_comes_back_after_fg_even_in_a_pause);
  ADD_TEST (suite, background_match_is_never_stopped);
  ADD_TEST (suite, keys_work_again_after_a_stop_that_cannot_be_caught);
}
