/* Recordings: written by play and simulate, then replayed and rendered. */

#include <signal.h>

#include "net/recording.h"
#include "sim/ai.h"
#include "tests/pongctl/stage.h"
#include "tests/support/support.h"

#define SEED 3
#define MATCH "--left hard --right easy --seed " G_STRINGIFY (SEED) " "
#define UPDATE "{\"type\":\"pong_shader_partial_update\",\"params\":"

static Outcome
run_on_file (const Stage *stage, const char *arguments, const char *path)
{
  g_autofree char *quoted = g_shell_quote (path);
  g_autofree char *line = g_strjoin (" ", arguments, quoted, NULL);

  return run_pongctl (stage, line);
}

static char *
read_file (const char *path)
{
  char *text = NULL;

  ck_assert (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

static char *
simulate_to_file (const char *arguments)
{
  g_autofree char *line = g_strconcat ("simulate " MATCH, arguments, " --record", NULL);
  char *path = scratch_file ("simulated.jsonl", NULL);
  g_auto (Outcome) outcome = run_on_file (NULL, line, path);

  assert_status (outcome, 0);
  return path;
}

START_TEST (same_seed_gives_the_same_bytes_live_and_simulated)
{
  g_autofree char *simulated = simulate_to_file ("--first-to 1");
  g_autofree char *played = scratch_file ("played.jsonl", NULL);
  g_autoptr (Rig) rig = rig_new ("port=0");
  g_autoptr (Picture) video = picture_new_white ("I420", 640, 360);
  g_autofree char *line = g_strdup_printf (
      "play " MATCH "--first-to 1 --overlay ws://127.0.0.1:%u --record", rig_get_port (rig));

  picture_free (rig_paint (rig, video, 0));

  g_auto (Outcome) outcome = run_on_file (NULL, line, played);
  g_autofree char *expected = read_file (simulated);
  g_autofree char *got = read_file (played);

  assert_status (outcome, 0);
  ck_assert_msg (g_str_equal (got, expected), "the recordings differ");
  ck_assert (g_str_has_prefix (got, "{\"type\":\"pong_recording\",\"version\":1,"));
}
END_TEST

START_TEST (match_says_who_plays_match_point_and_the_winner)
{
  g_autofree char *path = simulate_to_file ("--first-to 2 --left-name Zoë");
  g_autofree char *text = read_file (path);
  const char *names =
      strstr (text, "\"name_left\":\"Zoë\",\"name_right\":\"easy\",\"banner\":\"\"");
  const char *first_point = strstr (text, "\"score_left\":1");
  const char *match_point = strstr (text, "\"banner\":\"match point\"");
  const char *winner = strstr (text, "\"banner\":\"Zoë wins\"");

  ck_assert (names && names < first_point && first_point < match_point && match_point < winner);
}
END_TEST

static Rig *
rig_playing (const char *path, const char *properties)
{
  g_autofree char *middle =
      g_strdup_printf ("glupload ! pongoverlay name=overlay %s filesrc location=\"%s\" "
                       "! overlay.control overlay.src ! gldownload",
          properties, path);
  Rig *rig = rig_new_custom (middle);

  rig_play (rig);
  return rig;
}

START_TEST (rendering_twice_gives_identical_frames_in_any_order)
{
  g_autofree char *path = simulate_to_file ("--first-to 2");
  g_autoptr (Picture) video = picture_new_white ("NV12", 320, 180);
  g_autoptr (GPtrArray) frames = g_ptr_array_new_with_free_func ((GDestroyNotify) picture_free);
  g_autoptr (Rig) first = rig_playing (path, "");
  g_autoptr (Rig) second = rig_playing (path, "");

  for (int i = 0; i < 300; i++)
    g_ptr_array_add (frames, rig_paint (first, video, i / 25.0));
  for (int i = 0; i < 300; i++) {
    int index = i * 7 % 300;
    g_autoptr (Picture) again = rig_paint (second, video, index / 25.0);

    ck_assert_int_eq (picture_distance (again, frames->pdata[index]), 0);
  }
}
END_TEST

static const struct {
  int width, height;
} sizes[] = { { 1280, 720 }, { 640, 480 } };

START_TEST (rendered_ball_is_where_the_sim_had_it)
{
  int width = sizes[_i].width, height = sizes[_i].height, seen = 0;
  g_autofree char *path = simulate_to_file ("");
  g_autoptr (Picture) video = picture_new_white ("I420", width, height);
  g_autoptr (Rig) rig = rig_playing (path, ONLY_BALL);
  PongAi players[PONG_N_SIDES];
  PongMatch match;

  pong_match_init (&match, &(PongRules){ .first_to = 7 }, &PONG_DEFAULT_COURT, SEED);
  pong_ai_init (&players[PONG_LEFT], PONG_AI_HARD, PONG_LEFT, SEED);
  pong_ai_init (&players[PONG_RIGHT], PONG_AI_EASY, PONG_RIGHT, SEED);
  pong_match_start (&match);
  while (pong_match_time (&match) < 20) {
    pong_match_step (&match,
        (PongIntent[]){ pong_ai_step (&players[0], &match), pong_ai_step (&players[1], &match) });
    /* Every 7th step falls on each phase between two pushes in turn. */
    if (match.steps % 7 != 0 || match.phase != PONG_PHASE_PLAYING ||
        ABS (match.ball.x - 0.5) > 0.45)
      continue;

    g_autoptr (Picture) picture = rig_paint (rig, video, pong_match_time (&match));
    Blob ball = picture_find (picture, 128);

    assert_near (ball.x, match.ball.x * width, 0.3);
    assert_near (ball.y, match.ball.y * height, 0.3);
    seen++;
  }
  ck_assert_int_gt (seen, 300);
}
END_TEST

START_TEST (replay_shows_the_match_and_puts_the_look_back)
{
  g_autofree char *path = simulate_to_file ("--first-to 1");
  g_autofree char *quoted = g_shell_quote (path);
  g_autofree char *line = g_strconcat ("replay ", quoted, NULL);
  g_autoptr (Stage) stage = stage_new ("ball-radius=0.15 manual-timeout=0");
  GSubprocess *replay = start_pongctl (stage, line);

  stage_await (stage, "score-left", 1, 1);
  ck_assert_double_eq (stage_get (stage, "ball-radius"), 0.05);

  g_auto (Outcome) outcome = finish_program (replay);

  assert_status (outcome, 0);
  stage_await (stage, "mode", 0, 0);
  ck_assert_double_eq (stage_get (stage, "ball-radius"), 0.15);
}
END_TEST

static const struct {
  const char *text;
  int status;
  const char *complaint;
} flawed[] = {
  { NULL, 1, "No such file" },
  { "", 1, "no update message" },
  { UPDATE "{}}\r\n\r\noops\r\n" UPDATE "{}}", 1, "line 3: not JSON" },
  { UPDATE "{}}\n{\"type\":\"get\"}\n", 1, "line 2: type: expected" },
  { UPDATE "{}}\n" UPDATE "{\"mo", 0, "line 2 is cut off" },
  { "\n" UPDATE "{\"mod\":1}}\n" UPDATE "{}}\n" UPDATE "{}}\n" UPDATE "{}}\n" UPDATE "{}}\n" UPDATE
    "{}}\n",
      0, "line 2: mod: no such parameter" },
};

START_TEST (replay_names_the_flaw)
{
  g_autofree char *path = scratch_file ("match.jsonl", flawed[_i].text);
  g_autoptr (Stage) stage = stage_new ("");
  g_auto (Outcome) outcome = run_on_file (stage, "replay", path);

  assert_status (outcome, flawed[_i].status);
  assert_contains (outcome.err, flawed[_i].complaint);
}
END_TEST

START_TEST (recording_cut_at_any_byte_plays_its_whole_lines)
{
  g_autofree char *path = simulate_to_file ("--left-name Zoë --max-seconds 1");
  g_autofree char *text = read_file (path);
  guint whole = 2;

  /* From the end of the first update, to the end of the last, which has the names again. */
  for (gsize size = strchr (strchr (text, '\n') + 1, '\n') + 1 - text; text[size]; size++) {
    g_autoptr (GBytes) bytes = g_bytes_new_static (text, size);
    g_autoptr (PongRecording) recording = pong_recording_new (bytes, NULL);

    ck_assert_ptr_nonnull (recording);
    whole += text[size] == '\n';
    ck_assert_uint_eq (recording->lines->len, whole);
  }
}
END_TEST

START_TEST (time_out_of_range_counts_as_none)
{
  static const char text[] = UPDATE "{},\"t\":-1e308}\n" UPDATE "{},\"t\":1e308}\n" UPDATE
                                    "{},\"t\":5}\n" UPDATE "{},\"t\":7}\n";
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (PongRecording) recording = pong_recording_new (bytes, NULL);

  ck_assert_double_eq_tol (pong_recording_get_line (recording, 1)->time, 1.0 / 30, 1e-9);
  ck_assert_double_eq_tol (pong_recording_get_line (recording, 3)->time, 2.0 / 30 + 2, 1e-9);
}
END_TEST

START_TEST (killed_match_leaves_a_recording_with_its_sizes)
{
  g_autofree char *path = scratch_file ("match.jsonl", NULL);
  g_autofree char *quoted = g_shell_quote (path);
  g_autofree char *line = g_strconcat ("play " MATCH "--record ", quoted, NULL);
  g_autoptr (Stage) stage = stage_new ("");
  g_autoptr (GSubprocess) play = start_pongctl (stage, line);

  stage_await (stage, "mode", 1, 1);
  rig_set (stage->rig, "paddle-height=0.25");
  stage_await (stage, "manual-vel-x", -8, -0.1);
  g_subprocess_force_exit (play);
  g_subprocess_wait (play, NULL, NULL);

  g_autofree char *text = read_file (path);

  assert_contains (text, "\"aspect\":1.333");
  assert_contains (text, "\"paddle_height\":0.25");
  assert_contains (text, "\"manual_vel_x\":-0.");
}
END_TEST

START_TEST (existing_file_is_replaced_only_when_asked)
{
  g_autofree char *path = scratch_file ("precious.jsonl", "precious");
  g_auto (Outcome) refused = run_on_file (NULL, "simulate --max-seconds 1 --record", path);
  g_autofree char *kept = read_file (path);
  g_auto (Outcome) allowed =
      run_on_file (NULL, "simulate --max-seconds 1 --overwrite --record", path);
  g_autofree char *replaced = read_file (path);

  assert_status (refused, 1);
  assert_contains (refused.err, "--overwrite");
  ck_assert_str_eq (kept, "precious");
  assert_status (allowed, 0);
  assert_contains (replaced, "pong_recording");
}
END_TEST

START_TEST (match_that_never_began_leaves_files_as_they_were)
{
  g_autofree char *path = scratch_file ("match.jsonl", _i ? "precious" : NULL);
  g_autoptr (Stage) stage = stage_new ("token=sesame");
  g_auto (Outcome) outcome = run_on_file (stage, "play --overwrite --record", path);
  g_autofree char *text = NULL;

  assert_status (outcome, 4);
  g_file_get_contents (path, &text, NULL, NULL);
  ck_assert_pstr_eq (text, _i ? "precious" : NULL);
}
END_TEST

START_TEST (text_that_was_set_comes_back_after_a_replay)
{
  g_autofree char *path = simulate_to_file ("--max-seconds 1");
  g_autoptr (Stage) stage = stage_new ("banner=live score-right=4");
  g_auto (Outcome) outcome = run_on_file (stage, "replay", path);
  g_autofree char *banner = NULL;

  assert_status (outcome, 0);
  stage_await (stage, "score-right", 4, 4);
  g_object_get (stage->rig->overlay, "banner", &banner, NULL);
  ck_assert_str_eq (banner, "live");
}
END_TEST

START_TEST (recording_stops_at_the_limit_and_the_match_goes_on)
{
  g_auto (Outcome) outcome = run_on_file (
      NULL, "simulate --left hard --right hard --matches 200 --seed 1 --record", "/dev/null");

  assert_status (outcome, 1);
  assert_contains (outcome.err, "ends here: a recording may hold at most 256 MiB");
  assert_contains (outcome.out, "200 matches");
}
END_TEST

START_TEST (replay_refuses_a_file_with_no_end)
{
  g_auto (Outcome) outcome = run_on_file (NULL, "replay", "/dev/zero");

  assert_status (outcome, 1);
  assert_contains (outcome.err, "at most 256 MiB");
}
END_TEST

START_TEST (full_disk_is_named_and_the_match_goes_on)
{
  g_auto (Outcome) outcome = run_on_file (NULL, "simulate --record", "/dev/full");

  assert_status (outcome, 1);
  assert_contains (outcome.err, "No space left");
  assert_contains (outcome.out, "won 1");
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, same_seed_gives_the_same_bytes_live_and_simulated);
  ADD_TEST (suite, match_says_who_plays_match_point_and_the_winner);
  ADD_TEST (suite, rendering_twice_gives_identical_frames_in_any_order);
  ADD_TABLE_TEST (suite, rendered_ball_is_where_the_sim_had_it, sizes);
  ADD_TEST (suite, replay_shows_the_match_and_puts_the_look_back);
  ADD_TABLE_TEST (suite, replay_names_the_flaw, flawed);
  ADD_TEST (suite, recording_cut_at_any_byte_plays_its_whole_lines);
  ADD_TEST (suite, time_out_of_range_counts_as_none);
  ADD_TEST (suite, killed_match_leaves_a_recording_with_its_sizes);
  ADD_TEST (suite, existing_file_is_replaced_only_when_asked);
  add_test_case (suite, match_that_never_began_leaves_files_as_they_were, 0, 2);
  ADD_TEST (suite, text_that_was_set_comes_back_after_a_replay);
  ADD_TEST (suite, recording_stops_at_the_limit_and_the_match_goes_on);
  ADD_TEST (suite, replay_refuses_a_file_with_no_end);
  ADD_TEST (suite, full_disk_is_named_and_the_match_goes_on);
}
