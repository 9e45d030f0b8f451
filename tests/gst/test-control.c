/* Pushed state, on a clock that the test keeps: gliding, bounces and loans. */

#include <math.h>

#include "gst/control/control.h"
#include "scene/pong/params.h"
#include "scene/pong/pong.h"
#include "tests/support/support.h"

#define FRAME (1.0 / 60)
#define PUSH (1.0 / 30)
#define PIXEL (1.0 / 1280)
#define EXACT 1e-9
#define SPARK_SECONDS 0.55

static PongControl *control;
static double now;
static double video_age; /* running time less now */

static PongSender *
start (void)
{
  control = pong_control_new (&pong_game);
  pong_control_set_video (control, &(PongVideo){ 1280, 720, 16.0 / 9 });
  now = 1000;
  video_age = -now;
  return pong_control_add_sender (control);
}

static void
push_line (PongSender *sender, const char *line)
{
  g_autoptr (json_t) message = pong_message_parse (line, strlen (line), NULL);
  g_autoptr (json_t) faults = json_array ();
  PongUpdate update;

  ck_assert_ptr_nonnull (message);
  pong_update_read (&update, &pong_game.table, message, faults);
  ck_assert_uint_eq (json_array_size (faults), 0);
  pong_control_push (control, sender, &update, now);
}

/* With NAN for @t, the message has none. */
static void G_GNUC_PRINTF (3, 4) push (PongSender *sender, double t, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *params = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *line = isnan (t) ? g_strdup_printf ("{'params':{%s}}", params)
                                    : g_strdup_printf ("{'t':%.17g,'params':{%s}}", t, params);

  push_line (sender, g_strdelimit (line, "'", '"'));
}

static void
set (guint param, double value)
{
  PongValues values;

  values.number[param] = value;
  pong_control_set (control, &values, PONG_PARAM_BIT (param));
}

static double
get (guint param)
{
  PongState state;

  pong_control_get (control, now, &state);
  return state.values.number[param];
}

/* The frame that was due @lateness ago. */
static PongScene
draw_late (double lateness)
{
  double running_time = now - lateness + video_age;
  PongScene scene;
  PongNews news;

  pong_control_next_frame (control, running_time, running_time, now, &scene, &news);
  return scene;
}

static double
drawn (guint param)
{
  return draw_late (0).values.number[param];
}

static double
spark_age (void)
{
  return draw_late (0).uniforms[0].vectors[0][2];
}

START_TEST (ball_glides_for_a_quarter_of_a_second_at_most)
{
  PongSender *sender = start ();

  push (sender, NAN, "'mode':1,'manual_ball_x':0.3,'manual_vel_x':1");
  now += 0.1;
  ck_assert_double_eq_tol (drawn (PARAM_BALL_X), 0.4, EXACT);
  push (sender, NAN, "'ball_radius':0.06,'score_left':1");
  now += 0.1;
  ck_assert_double_eq_tol (drawn (PARAM_BALL_X), 0.5, EXACT);
  now += 0.5;
  ck_assert_double_eq_tol (drawn (PARAM_BALL_X), 0.55, EXACT);
  ck_assert_double_eq (get (PARAM_BALL_X), 0.3);
}
END_TEST

START_TEST (glide_turns_at_a_wall_and_stops_at_a_paddle)
{
  PongSender *sender = start ();

  push (sender, 0, "'mode':1,'manual_ball_y':0.1,'manual_vel_y':-1");
  now += 0.2;
  ck_assert_double_eq_tol (drawn (PARAM_BALL_Y), 0.2, EXACT);
  push (sender, 0.2, "'manual_ball_x':0.2,'manual_ball_y':0.5,'manual_vel_x':-1,'manual_vel_y':0");
  now += 0.2;
  ck_assert_double_eq_tol (drawn (PARAM_BALL_X), 0.06 + 0.05 * 9 / 16, EXACT);
}
END_TEST

START_TEST (property_ends_the_glide_and_is_drawn_as_set)
{
  push (start (), NAN, "'mode':1,'manual_ball_x':0.3,'manual_vel_x':1");
  set (PARAM_BALL_X, 0.7);
  now += 0.1;
  ck_assert_double_eq (drawn (PARAM_BALL_X), 0.7);
}
END_TEST

START_TEST (paddle_eases_over_the_gap_between_pushes)
{
  PongSender *sender = start ();

  push (sender, NAN, "'mode':1,'manual_paddle_l_y':0.2");
  ck_assert_double_eq (drawn (PARAM_PADDLE_L_Y), 0.2);
  now += 0.02;
  push (sender, NAN, "'manual_paddle_l_y':0.4");
  now += 0.01;
  ck_assert_double_eq_tol (drawn (PARAM_PADDLE_L_Y), 0.3, EXACT);
  now += 5;
  push (sender, NAN, "'manual_paddle_l_y':0.8");
  now += PUSH / 4;
  ck_assert_double_eq_tol (drawn (PARAM_PADDLE_L_Y), 0.5, EXACT);
  now += PUSH;
  ck_assert_double_eq_tol (drawn (PARAM_PADDLE_L_Y), 0.8, EXACT);
}
END_TEST

START_TEST (late_frame_shows_the_ball_before_its_return)
{
  PongSender *sender = start ();

  push (sender, 0, "'mode':1,'manual_ball_x':0.12,'manual_vel_x':-1");
  draw_late (0);
  now += 0.032;
  push (sender, 0.032, "'manual_ball_x':0.0882,'manual_vel_x':1");
  ck_assert_double_eq_tol (draw_late (0.012).values.number[PARAM_BALL_X], 0.1, EXACT);
}
END_TEST

/* A ball at top speed between the walls, where its place is known at every moment. */
#define TOP_SPEED 1.6

static double
true_y (double t)
{
  return 0.05 + fabs (fmod (TOP_SPEED * t, 1.8) - 0.9);
}

static const struct {
  double video_age, sender_epoch, sender_rate;
  double stall_at, stall_seconds; /* the video falls behind for good */
} conditions[] = {
  { 0, 0, 1 },
  { 30 * 24 * 3600, 1.8e9, 1 },
  { -5, 77, 1.001 },
  { 0, 0, 0.999, 5, 3 },
};

START_TEST (ball_moves_in_even_steps_through_jitter)
{
  PongSender *sender = start ();
  g_autoptr (GRand) random = g_rand_new_with_seed (_i);
  double began = now, rate = conditions[_i].sender_rate;
  double push_arrives = 0, calm_from = 2, previous_y = 0, previous_vy = 0, behind = 0;
  int pushes = 0, steps = 0;

  video_age += conditions[_i].video_age;
  for (int frame = 0; frame < 60 * 60; frame++) {
    if (frame > 0 && frame == conditions[_i].stall_at * 60) {
      behind = conditions[_i].stall_seconds;
      video_age -= behind;
      calm_from = frame * FRAME + behind + 2;
    }

    double due = frame * FRAME + behind;
    double lateness = g_rand_double_range (random, 0, 0.012);

    while (push_arrives <= due + lateness) {
      double t = pushes * PUSH * rate;

      now = began + push_arrives;
      push (sender, conditions[_i].sender_epoch + t,
          "'mode':1,'manual_ball_y':%.9f,'manual_vel_y':%f", true_y (t),
          true_y (t + 1e-7) > true_y (t) ? TOP_SPEED : -TOP_SPEED);
      push_arrives = ++pushes * PUSH + g_rand_double_range (random, 0, 0.015);
    }
    now = began + due + lateness;

    PongScene scene = draw_late (lateness);
    double y = scene.values.number[PARAM_BALL_Y], vy = scene.values.number[PARAM_BALL_VY];

    if (due > calm_from && vy == previous_vy) {
      ck_assert_double_eq_tol (y - previous_y, vy * FRAME, PIXEL / 2);
      /* Even, and fresh too. */
      ck_assert_double_eq_tol (y, true_y (due * rate), 0.008 * TOP_SPEED);
      steps++;
    }
    previous_y = y;
    previous_vy = vy;
  }
  ck_assert_int_gt (steps, 3000);
}
END_TEST

START_TEST (changed_bounce_time_is_a_bounce_except_in_a_first_push)
{
  PongSender *sender = start ();

  video_age += 30 * 24 * 3600;
  push (sender, 1.8e9, "'mode':1,'manual_ball_x':0.5,'manual_last_bounce_time':1799999999.9");
  ck_assert_double_gt (spark_age (), SPARK_SECONDS);
  now += 0.1;
  push (sender, 1.8e9 + 0.1, "'manual_ball_x':0.5,'manual_last_bounce_time':1800000000.07");
  now += 0.01;
  ck_assert_double_eq_tol (spark_age (), 0.04, 1e-5);
  push (sender, 1.8e9 + 0.11, "'manual_ball_x':0.5,'manual_last_bounce_time':1800000000.07");
  ck_assert_double_eq_tol (spark_age (), 0.04, 1e-5);
  push (sender, 1.8e9 + 0.11, "'manual_ball_x':0.5,'manual_last_bounce_time':-1000");
  ck_assert_double_gt (spark_age (), SPARK_SECONDS);
}
END_TEST

START_TEST (bounce_with_no_t_happens_now)
{
  PongSender *sender = start ();

  push (sender, NAN, "'mode':1");
  now += 3;
  push (sender, NAN, "'manual_last_bounce_time':0");
  now += 0.1;
  ck_assert_double_eq_tol (spark_age (), 0.1, 1e-6);
}
END_TEST

static const double stream_ages[] = { 0, 2.1, 30 * 24 * 3600 };

START_TEST (editor_pushes_play_as_a_match_with_sparks)
{
  g_autofree char *path = need_material ("vectors/editor-pushes.jsonl");
  g_autofree char *text = NULL;
  PongSender *sender = start ();
  double previous_age = INFINITY, top_score = 0;
  int bursts = 0;

  video_age += stream_ages[_i];
  ck_assert (g_file_get_contents (path, &text, NULL, NULL));

  g_auto (GStrv) lines = g_strsplit (g_strchomp (text), "\n", -1);

  for (GStrv line = lines; *line; line++) {
    push_line (sender, *line);
    for (int frame = 0; frame < 2; frame++) {
      now += FRAME;

      double age = spark_age ();

      bursts += age < previous_age && age < SPARK_SECONDS;
      previous_age = age;
    }
    top_score = MAX (top_score, get (PARAM_SCORE_LEFT));
  }
  ck_assert_int_eq (bursts, 11);
  ck_assert_double_eq (top_score, 2);
  ck_assert_double_eq (get (PARAM_MODE), PONG_MODE_AUTO);
}
END_TEST

static void
play_for_a_second (PongSender *sender, int score)
{
  for (int i = 0; i < 30; i++) {
    now += PUSH;
    push (sender, NAN, "'mode':1,'manual_ball_x':0.4,'score_left':%d", score);
  }
}

static const gboolean hangs_up[] = { FALSE, TRUE };

START_TEST (silent_controller_loses_its_game_but_not_its_style)
{
  PongSender *sender = start ();

  set (PARAM_SCORE_LEFT, 3);
  push (sender, NAN, "'score_right':9,'ball_radius':0.1");
  now += 5;
  play_for_a_second (sender, 5);
  if (hangs_up[_i])
    pong_control_remove_sender (control, sender);
  now += 1.99;
  ck_assert_double_eq (drawn (PARAM_MODE), PONG_MODE_MANUAL);
  now += 0.02;
  ck_assert_double_eq (drawn (PARAM_MODE), PONG_MODE_AUTO);
  ck_assert_double_eq (get (PARAM_SCORE_LEFT), 3);
  ck_assert_double_eq (get (PARAM_SCORE_RIGHT), 0);
  ck_assert_double_eq (get (PARAM_BALL_RADIUS), 0.1);
}
END_TEST

START_TEST (single_update_never_times_out)
{
  PongSender *sender = start ();

  push (sender, NAN, "'mode':1,'manual_ball_x':0.2");
  now += 60;
  push (sender, NAN, "'manual_ball_x':0.3");
  if (hangs_up[_i])
    pong_control_remove_sender (control, sender);
  now += 60;
  ck_assert_double_eq (drawn (PARAM_BALL_X), 0.3);
}
END_TEST

START_TEST (single_update_lasts_also_from_a_former_controller)
{
  PongSender *sender = start ();

  play_for_a_second (sender, 5);
  now += 3;
  ck_assert_double_eq (get (PARAM_SCORE_LEFT), 0);
  push (sender, NAN, "'score_left':4");
  now += 3;
  ck_assert_double_eq (get (PARAM_SCORE_LEFT), 4);
}
END_TEST

START_TEST (timeout_of_zero_keeps_the_game)
{
  PongSender *sender = start ();

  pong_control_set_timeout (control, 0);
  play_for_a_second (sender, 5);
  now += 3600;
  ck_assert_double_eq (get (PARAM_SCORE_LEFT), 5);
}
END_TEST

START_TEST (what_others_set_during_a_match_outlasts_it)
{
  PongSender *controller = start ();
  PongSender *passer_by = pong_control_add_sender (control);

  play_for_a_second (controller, 5);
  push (passer_by, NAN, "'score_left':8");
  pong_control_remove_sender (control, passer_by);
  set (PARAM_SCORE_RIGHT, 4);
  play_for_a_second (controller, 6);
  ck_assert_double_eq (get (PARAM_SCORE_LEFT), 6);
  now += 3;
  ck_assert_double_eq (get (PARAM_SCORE_LEFT), 8);
  ck_assert_double_eq (get (PARAM_SCORE_RIGHT), 4);
}
END_TEST

START_TEST (overlapping_controllers_leave_nothing_behind)
{
  PongSender *first = start ();
  PongSender *second = pong_control_add_sender (control);

  play_for_a_second (first, 5);
  push (second, NAN, "'mode':1,'manual_ball_x':0.6,'score_left':1");
  push (first, NAN, "'mode':1,'manual_ball_x':0.4,'score_left':5");
  pong_control_remove_sender (control, first);
  for (int i = 0; i < 3; i++) {
    play_for_a_second (second, 1);
    ck_assert_double_eq (get (PARAM_SCORE_LEFT), 1);
  }
  now += 3;
  ck_assert_double_eq (get (PARAM_MODE), PONG_MODE_AUTO);
  ck_assert_double_eq (get (PARAM_SCORE_LEFT), 0);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, ball_glides_for_a_quarter_of_a_second_at_most);
  ADD_TEST (suite, glide_turns_at_a_wall_and_stops_at_a_paddle);
  ADD_TEST (suite, property_ends_the_glide_and_is_drawn_as_set);
  ADD_TEST (suite, paddle_eases_over_the_gap_between_pushes);
  ADD_TEST (suite, late_frame_shows_the_ball_before_its_return);
  ADD_TABLE_TEST (suite, ball_moves_in_even_steps_through_jitter, conditions);
  ADD_TEST (suite, changed_bounce_time_is_a_bounce_except_in_a_first_push);
  ADD_TEST (suite, bounce_with_no_t_happens_now);
  ADD_TABLE_TEST (suite, editor_pushes_play_as_a_match_with_sparks, stream_ages);
  ADD_TABLE_TEST (suite, silent_controller_loses_its_game_but_not_its_style, hangs_up);
  ADD_TABLE_TEST (suite, single_update_never_times_out, hangs_up);
  ADD_TEST (suite, single_update_lasts_also_from_a_former_controller);
  ADD_TEST (suite, timeout_of_zero_keeps_the_game);
  ADD_TEST (suite, what_others_set_during_a_match_outlasts_it);
  ADD_TEST (suite, overlapping_controllers_leave_nothing_behind);
}
