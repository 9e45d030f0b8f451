/* The control pad. The lines here are format version 1, which every later release must play. */

#include <gst/app/app.h>
#include <unistd.h>

#include "tests/support/rig.h"
#include "tests/support/support.h"

#define HEADER "{'type':'pong_recording','version':1,'aspect':2,'params':{'ball_radius':0.1}}"
#define UPDATE "{'type':'pong_shader_partial_update',"
#define SERVE UPDATE "'t':50,'params':{'mode':1,'manual_ball_x':0.2,'manual_vel_x':1}}"
#define FLIGHT UPDATE "'t':50.2,'params':{'manual_ball_x':0.4}}"
#define POINT UPDATE "'t':50.4,'params':{'manual_ball_x':0.7,'manual_vel_x':0,'score_left':1}}"
#define BOM "\xef\xbb\xbf"

static Rig *
rig_with_source (const char *source)
{
  g_autofree char *middle = g_strdup_printf ("glupload ! pongoverlay name=overlay" ONLY_BALL
                                             "%s ! overlay.control overlay.src ! gldownload",
      source);
  Rig *rig = rig_new_custom (middle);

  rig_play (rig);
  return rig;
}

static Rig *
rig_with_file (const char *text, const char *after_source)
{
  g_autofree char *json = g_strdelimit (g_strdup (text), "'", '"');
  g_autofree char *path = scratch_file ("match.jsonl", json);
  g_autofree char *source =
      g_strdup_printf ("filesrc blocksize=7 location=\"%s\" %s", path, after_source);

  return rig_with_source (source);
}

static Blob
ball_at (Rig *rig, double seconds)
{
  g_autoptr (Picture) video = picture_new_white ("I420", 1000, 500);
  g_autoptr (Picture) picture = rig_paint (rig, video, seconds);

  return picture_find (picture, 128);
}

static int
get_int (Rig *rig, const char *property)
{
  int value;

  g_object_get (rig->overlay, property, &value, NULL);
  return value;
}

static const struct {
  const char *text, *after_source, *warnings;
} savings[] = {
  { HEADER "\n" SERVE "\n" FLIGHT "\n" POINT "\n", "", "" },
  { HEADER "\n" SERVE "\n" FLIGHT "\n" POINT "\n", "! queue", "" },
  { HEADER "\n" SERVE "\n" FLIGHT "\n" POINT, "", "" },
  { BOM HEADER "\r\n\r\n" SERVE " \r\n\t" FLIGHT "\r\n  \r\n" POINT "\r\n\r\n", "", "" },
  { HEADER "\r" SERVE "\r" FLIGHT "\r" POINT "\r", "", "" },
  { HEADER "\n" SERVE "\n" FLIGHT "\n" POINT "\n" UPDATE "'t':50.", "", "" },
  { HEADER "\n" SERVE "\n" FLIGHT "\n" POINT "\n" UPDATE "'params':{'mode':0}\r\n", "", "" },
  { HEADER "\n" SERVE "\n" FLIGHT "\n" POINT "\n" UPDATE "'params':{'mod':1}}", "",
      "Control pad, line 5: mod: no such parameter" },
};

START_TEST (recording_plays_by_stream_time_however_it_was_saved)
{
  g_autoptr (Rig) rig = rig_with_file (savings[_i].text, savings[_i].after_source);

  assert_near (ball_at (rig, 0).x, 200, 0.2);
  assert_near (ball_at (rig, 0.1).x, 300, 0.2);
  assert_near (ball_at (rig, 0.399).x, 599, 0.2);
  ck_assert_int_eq (get_int (rig, "score-left"), 0);
  assert_near (ball_at (rig, 0.4).x, 700, 0.2);
  ck_assert_int_eq (get_int (rig, "score-left"), 1);
  assert_near (ball_at (rig, 1).width, 98, 1);

  g_autofree char *warnings = rig_pop_warnings (rig);

  ck_assert_msg (
      *savings[_i].warnings ? g_str_has_prefix (warnings, savings[_i].warnings) : !*warnings, "%s",
      warnings);
}
END_TEST

START_TEST (going_back_undoes_what_came_later_and_the_end_gives_auto_mode)
{
  g_autoptr (Rig) rig =
      rig_with_file (SERVE "\n" FLIGHT "\n" POINT "\n" UPDATE "'params':{'ball_radius':0.2}}", "");

  assert_near (ball_at (rig, 2.4).width, 195, 1);
  ck_assert_int_eq (get_int (rig, "mode"), 1);
  ball_at (rig, 2.5);
  ck_assert_int_eq (get_int (rig, "mode"), 0);

  Blob ball = ball_at (rig, 0.1);

  assert_near (ball.x, 300, 0.2);
  assert_near (ball.width, 49, 1);
  ck_assert_int_eq (get_int (rig, "score-left"), 0);
}
END_TEST

START_TEST (time_on_the_wall_changes_nothing)
{
  g_autoptr (Rig) rig = rig_with_file (SERVE "\n" FLIGHT "\n" POINT, "");

  rig_set (rig, "manual-timeout=300");
  assert_near (ball_at (rig, 0.25).x, 450, 0.2);
  g_usleep (G_USEC_PER_SEC / 2);
  assert_near (ball_at (rig, 0.3).x, 500, 0.2);
}
END_TEST

START_TEST (lines_without_t_are_a_thirtieth_apart_and_recordings_can_be_joined)
{
  g_autoptr (Rig) rig = rig_with_file (UPDATE "'params':{'score_right':1}}\n" UPDATE
                                              "'params':{'score_right':2}}\n" HEADER "\n" SERVE
                                              "\n" POINT "\n" BOM HEADER "\n" SERVE "\n",
      "");

  ball_at (rig, 0.033);
  ck_assert_int_eq (get_int (rig, "score-right"), 1);
  ball_at (rig, 1.0 / 30);
  ck_assert_int_eq (get_int (rig, "score-right"), 2);
  assert_near (ball_at (rig, 2.0 / 30 + 0.1).x, 300, 0.2);
  assert_near (ball_at (rig, 3.0 / 30 + 0.4 + 0.1).x, 300, 0.2);
}
END_TEST

static const struct {
  const char *text, *cause;
} hopeless[] = {
  { "", "no update message" },
  { "t,x,y\n1,2,3\n", "line 1: not JSON" },
  { HEADER "\r\n\r\n" SERVE "\r\n{'type'\r\n" FLIGHT "\r\n" POINT, "line 4: not JSON" },
  { HEADER "\n" SERVE "\n" FLIGHT "\n" POINT "\nthe end", "line 5: not JSON" },
  { "{'type':'pong_recording','version':2}\n" SERVE, "format version 2" },
};

START_TEST (hopeless_recording_is_an_error)
{
  g_autoptr (Rig) rig = rig_with_file (hopeless[_i].text, "");
  g_autofree char *error = rig_await_error (rig);

  ck_assert_msg (strstr (error, hopeless[_i].cause), "%s", error);
}
END_TEST

START_TEST (recording_with_a_line_past_the_limit_is_refused)
{
  g_autofree char *text = g_strdup_printf (SERVE "\n%65537s\n" POINT, FLIGHT);
  g_autoptr (Rig) rig = rig_with_file (text, "");
  g_autofree char *error = rig_await_error (rig);

  ck_assert_msg (strstr (error, "line 2: longer than 64 KiB"), "%s", error);
}
END_TEST

START_TEST (recording_past_the_limit_is_refused)
{
  g_autofree char *path = scratch_file ("huge.jsonl", "");
  g_autofree char *source = g_strdup_printf ("filesrc location=\"%s\"", path);

  ck_assert_int_eq (truncate (path, (off_t) 1 << 30), 0);

  g_autoptr (Rig) rig = rig_with_source (source);
  g_autofree char *error = rig_await_error (rig);

  unlink (path);
  ck_assert_msg (strstr (error, "256 MiB"), "%s", error);
}
END_TEST

static void
feed (GstElement *source, const char *text)
{
  gst_app_src_push_buffer (GST_APP_SRC (source),
      gst_buffer_new_wrapped (g_strdelimit (g_strdup (text), "'", '"'), strlen (text)));
}

START_TEST (live_source_acts_as_a_socket_and_its_end_is_not_the_videos)
{
  g_autoptr (Rig) rig = rig_with_source ("appsrc name=lines");
  g_autoptr (GstElement) lines = gst_bin_get_by_name (GST_BIN (rig->pipeline), "lines");
  g_autofree char *endless = g_strnfill (1000000, 'x');

  assert_near (ball_at (rig, 0).x, 500, 0.2);
  feed (lines, endless);
  feed (lines, "\n" UPDATE "'t':900,'params':{'mode':1,'manual_");
  feed (lines, "ball_x':0.3}}\r\n" UPDATE "'params':{'score_left':2}}");
  gst_app_src_end_of_stream (GST_APP_SRC (lines));
  while (get_int (rig, "score-left") != 2)
    g_usleep (1000);
  assert_near (ball_at (rig, 0.1).x, 300, 0.2);

  g_autofree char *warnings = rig_pop_warnings (rig);

  ck_assert_str_eq (warnings, "Control pad, line 1: longer than 64 KiB\n");
}
END_TEST

START_TEST (only_the_first_sixteen_faults_of_a_live_source_are_posted)
{
  g_autoptr (Rig) rig = rig_with_source ("appsrc name=lines");
  g_autoptr (GstElement) lines = gst_bin_get_by_name (GST_BIN (rig->pipeline), "lines");

  ball_at (rig, 0);
  for (int i = 0; i < 100; i++)
    feed (lines, "[]\n");
  feed (lines, UPDATE "'params':{'score_left':2}}\n");
  while (get_int (rig, "score-left") != 2)
    g_usleep (1000);

  g_autofree char *warnings = rig_pop_warnings (rig);

  ck_assert_msg (
      g_str_has_suffix (warnings, "line 16: not a JSON object (later faults go unreported)\n"),
      "%s", warnings);
}
END_TEST

START_TEST (pad_can_come_and_go_while_playing)
{
  g_autoptr (Rig) rig = rig_new (ONLY_BALL);

  for (int i = 0; i < 2; i++) {
    g_autoptr (GstPad) pad = gst_element_request_pad_simple (rig->overlay, "control");

    ck_assert_ptr_nonnull (pad);
    assert_near (ball_at (rig, 0).x, 500, 0.2);
    gst_element_release_request_pad (rig->overlay, pad);
    assert_near (ball_at (rig, 0).x, 500, 0.2);
  }
}
END_TEST

START_TEST (video_that_lacks_a_glupload_does_not_link_to_the_pad)
{
  g_autoptr (GError) error = NULL;

  gst_init (NULL, NULL);
  gst_object_unref (gst_parse_launch ("videotestsrc ! pongoverlay ! fakesink", &error));
  ck_assert (g_error_matches (error, GST_PARSE_ERROR, GST_PARSE_ERROR_LINK));
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, recording_plays_by_stream_time_however_it_was_saved, savings);
  ADD_TEST (suite, going_back_undoes_what_came_later_and_the_end_gives_auto_mode);
  ADD_TEST (suite, time_on_the_wall_changes_nothing);
  ADD_TEST (suite, lines_without_t_are_a_thirtieth_apart_and_recordings_can_be_joined);
  ADD_TABLE_TEST (suite, hopeless_recording_is_an_error, hopeless);
  ADD_TEST (suite, recording_with_a_line_past_the_limit_is_refused);
  ADD_TEST (suite, recording_past_the_limit_is_refused);
  ADD_TEST (suite, live_source_acts_as_a_socket_and_its_end_is_not_the_videos);
  ADD_TEST (suite, only_the_first_sixteen_faults_of_a_live_source_are_posted);
  ADD_TEST (suite, pad_can_come_and_go_while_playing);
  ADD_TEST (suite, video_that_lacks_a_glupload_does_not_link_to_the_pad);
}
