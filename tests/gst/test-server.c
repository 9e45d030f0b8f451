/* The control server, as a client and the application meet it. */

#include <locale.h>

#include "tests/support/client.h"
#include "tests/support/rig.h"
#include "tests/support/support.h"

#define UPDATE "'type':'pong_shader_partial_update'"

static double
number_at (const json_t *message, const char *section, const char *name)
{
  json_t *value = json_object_get (json_object_get (message, section), name);

  ck_assert_msg (json_is_number (value), "no number at %s.%s", section, name);
  return json_number_value (value);
}

static TestClient *
connect_to (Rig *rig)
{
  TestClient *client = test_client_connect (rig_get_port (rig));

  json_decref (test_client_await (client, "hello"));
  return client;
}

static void
update (TestClient *client, const char *params)
{
  test_client_send (client, "{" UPDATE ",'id':1,'params':{%s}}", params);
  json_decref (test_client_await (client, "ack"));
}

static double
get (TestClient *client, const char *name)
{
  test_client_send (client, "{'type':'get'}");

  g_autoptr (json_t) state = test_client_await (client, "state");

  return number_at (state, "params", name);
}

static void
expect_text (TestClient *client, const char *expected)
{
  g_autofree char *text = test_client_receive_text (client);

  ck_assert_str_eq (g_strdelimit (text, "\"", '\''), expected);
}

static void
paint_a_frame (Rig *rig, int width)
{
  g_autoptr (Picture) video = picture_new_white ("I420", width, 180);

  picture_free (rig_paint (rig, video, NO_TIMESTAMP));
}

START_TEST (hello_comes_first_and_video_is_null_until_caps)
{
  g_autoptr (Rig) rig = rig_new ("port=0 mode=manual");
  g_autoptr (TestClient) client = test_client_connect (rig_get_port (rig));
  g_autoptr (json_t) hello = test_client_receive (client);

  ck_assert_str_eq (pong_message_get_type (hello), "hello");
  ck_assert_double_eq (json_number_value (json_object_get (hello, "protocol")), 1);
  ck_assert (json_is_null (json_object_get (hello, "video")));
  ck_assert_double_eq (number_at (hello, "params", "mode"), 1);
  ck_assert_uint_eq (json_array_size (json_object_get (hello, "schema")),
      json_object_size (json_object_get (hello, "params")));

  paint_a_frame (rig, 360);
  test_client_send (client, "{'type':'get'}");

  g_autoptr (json_t) state = test_client_receive (client);

  ck_assert_double_eq (number_at (state, "video", "aspect"), 2);
  ck_assert_double_eq (json_number_value (json_object_get (state, "frames")), 1);
}
END_TEST

static const struct {
  const char *given, *name;
  double value;
} good_values[] = {
  { "'ball_radius':0.1", "ball_radius", 0.1 },
  { "'ball_radius':1e39", "ball_radius", 0.2 },
  { "'ball_radius':-99999999999999999999999", "ball_radius", 0.005 },
  { "'score_left':2.6", "score_left", 3 },
  { "'score_left':1000", "score_left", 99 },
  { "'mode':'manual'", "mode", 1 },
  { "'mode':7", "mode", 1 },
  { "'court_color':'#1028aB'", "court_color", 0xff1028ab },
  { "'court_color':1058896", "court_color", 0x102850 },
  { "'manual_last_bounce_time':1e300", "manual_last_bounce_time", 1e300 },
};

START_TEST (value_is_clamped_and_lands_alone)
{
  g_autoptr (Rig) rig = rig_new ("port=0 trail-length=3");
  g_autoptr (TestClient) client = connect_to (rig);

  test_client_send (client, "{" UPDATE ",'inputId':'a','shaderId':'b','id':7,'params':{%s}}",
      good_values[_i].given);
  expect_text (client, "{'type':'ack','id':7}");
  ck_assert_double_eq (get (client, good_values[_i].name), good_values[_i].value);
  ck_assert_double_eq (get (client, "trail_length"), 3);
  paint_a_frame (rig, 320);
}
END_TEST

START_TEST (boolean_may_be_a_number)
{
  g_autoptr (Rig) rig = rig_new ("port=0");
  g_autoptr (TestClient) client = connect_to (rig);
  gboolean particles, in_paddles, score;

  update (client, "'particles':0,'input_in_paddles':1,'show_score':false");
  g_object_get (rig->overlay, "particles", &particles, "input-in-paddles", &in_paddles,
      "show-score", &score, NULL);
  ck_assert (!particles && in_paddles && !score);
}
END_TEST

static const struct {
  const char *given, *reason;
} bad_values[] = {
  { "'ball_radious':0.1", "ball_radious: no such parameter" },
  { "'port':1", "port: no such parameter" },
  { "'token':'x'", "token: no such parameter" },
  { "'manual_timeout':0", "manual_timeout: no such parameter" },
  { "'ball_radius':'0.1'", "ball_radius: expected a number" },
  { "'ball_radius':null", "ball_radius: expected a number" },
  { "'score_right':true", "score_right: expected a number" },
  { "'particles':'yes'", "particles: expected true, false, 0 or 1" },
  { "'mode':'fast'", "mode: expected a number or one of \\'auto\\', \\'manual\\'" },
  { "'court_color':'#0x1234'", "court_color: expected \\'#rrggbb\\' or a number" },
  { "'banner':5", "banner: expected a string (for a QR code, of at most 255 bytes)" },
  { "'court_color':'red'", "court_color: expected \\'#rrggbb\\' or a number" },
};

START_TEST (bad_value_is_named_and_the_rest_lands)
{
  g_autoptr (Rig) rig = rig_new ("port=0");
  g_autoptr (TestClient) client = connect_to (rig);
  g_autofree char *error =
      g_strdup_printf ("{'type':'error','reason':'%s','id':'x'}", bad_values[_i].reason);

  test_client_send (
      client, "{" UPDATE ",'id':'x','params':{%s,'score_left':4}}", bad_values[_i].given);
  expect_text (client, error);
  expect_text (client, "{'type':'ack','id':'x'}");
  ck_assert_double_eq (get (client, "score_left"), 4);
}
END_TEST

static const struct {
  const char *text, *reason;
} bad_messages[] = {
  { "", "not JSON" },
  { "{" UPDATE ",'params':{'score_left':4}} junk", "not JSON" },
  { "{" UPDATE ",'params':{'score_left':NaN}}", "not JSON" },
  { "[1,2]", "not a JSON object" },
  { "{}", "type: expected a string" },
  { "{'type':'put','params':{'score_left':4}}", "put: no such message type" },
  { "{" UPDATE ",'params':[4]}", "params: expected an object" },
  { "{" UPDATE ",'t':1e300,'params':{'manual_ball_x':0}}", "t: expected a number" },
  { "{'type':'subscribe','topics':['parms']}", "parms: no such topic" },
  { "{'type':'subscribe','topics':[],'id':1798897729123456789}", "id: expected a string" },
  { "{'type':'subscribe'}", "topics: expected an array" },
};

START_TEST (bad_message_gets_an_error_and_video_and_connection_go_on)
{
  g_autoptr (Rig) rig = rig_new ("port=0");
  g_autoptr (TestClient) client = connect_to (rig);

  test_client_send (client, "%s", bad_messages[_i].text);

  g_autoptr (json_t) error = test_client_receive (client);
  const char *reason = json_string_value (json_object_get (error, "reason"));

  ck_assert_msg (g_str_has_prefix (reason, bad_messages[_i].reason), "%s", reason);
  ck_assert_double_eq (get (client, "score_left"), 0);
  paint_a_frame (rig, 320);
}
END_TEST

START_TEST (update_lands_whole_between_two_frames)
{
  g_autoptr (Picture) video = picture_new_white ("I420", 320, 180);
  g_autoptr (Rig) rig = rig_new ("port=0 mode=manual" ONLY_BALL);
  g_autoptr (TestClient) client = connect_to (rig);

  for (int frame = 0; frame < 100; frame++) {
    for (int i = 0; i < 50; i++) {
      test_client_send (client, "{" UPDATE ",'params':{'manual_ball_x':0.%d,'manual_ball_y':0.%d}}",
          20 + i, 20 + i);
    }

    g_autoptr (Picture) picture = rig_paint (rig, video, NO_TIMESTAMP);
    Blob ball = picture_find (picture, 128);

    assert_near (ball.x / 320, ball.y / 180, 0.003);
  }
}
END_TEST

static void
count_call (int *calls)
{
  ++*calls;
}

START_TEST (changes_are_reported_once_a_frame)
{
  g_autoptr (Rig) rig = rig_new ("port=0");
  g_autoptr (TestClient) watcher = connect_to (rig);
  g_autoptr (TestClient) writer = connect_to (rig);
  int notified = 0, left, mode;

  g_signal_connect_swapped (rig->overlay, "notify", G_CALLBACK (count_call), &notified);
  test_client_send (
      watcher, "{'type':'subscribe','id':1,'topics':['params','video','input','regions']}");
  expect_text (watcher, "{'type':'ack','id':1}");
  update (writer, "'ball_radius':0.1,'score_left':1");
  update (writer, "'ball_radius':0.15,'score_left':2,'mode':1,'trail_length':8");
  paint_a_frame (rig, 360);
  paint_a_frame (rig, 360);

  ck_assert_int_eq (notified, 1);
  expect_text (watcher, "{'type':'video','video':{'width':360,'height':180,'aspect':2.0}}");
  expect_text (watcher, "{'type':'params','params':{'mode':1,'score_left':2,'ball_radius':0.15}}");

  g_autoptr (GstStructure) mode_message = rig_await_message (rig, "pong-mode");
  g_autoptr (GstStructure) score_message = rig_await_message (rig, "pong-score");

  ck_assert (
      gst_structure_get_enum (mode_message, "mode", g_type_from_name ("GstPongMode"), &mode));
  ck_assert (gst_structure_get_int (score_message, "score-left", &left));
  ck_assert_int_eq (mode, 1);
  ck_assert_int_eq (left, 2);

  /* The writer did not subscribe, so its next message is the answer to this. */
  test_client_send (writer, "{'type':'subscribe','id':2,'topics':[]}");
  expect_text (writer, "{'type':'ack','id':2}");
}
END_TEST

START_TEST (application_hears_of_clients_coming_and_going)
{
  g_autoptr (Rig) rig = rig_new ("port=0");

  test_client_free (connect_to (rig));
  for (int expected = 1; expected >= 0; expected--) {
    g_autoptr (GstStructure) message = rig_await_message (rig, "pong-client");
    gboolean connected;
    guint clients;

    ck_assert (gst_structure_get (
        message, "connected", G_TYPE_BOOLEAN, &connected, "clients", G_TYPE_UINT, &clients, NULL));
    ck_assert_int_eq (connected, expected);
    ck_assert_uint_eq (clients, expected);
  }
}
END_TEST

static GstPadProbeReturn
count_navigation (GstPad *pad, GstPadProbeInfo *info, gpointer count)
{
  *(int *) count += GST_EVENT_TYPE (info->data) == GST_EVENT_NAVIGATION;
  return GST_PAD_PROBE_OK;
}

static const struct {
  const char *event, *message;
} inputs[] = {
  { "event=key-press,key=Up", "'event':'key-press','key':'Up'" },
  { "event=mouse-move,pointer_x=90.0,pointer_y=135.0,button=0",
      "'event':'mouse-move','x':0.25,'y':0.75" },
  { "event=mouse-button-press,pointer_x=180.0,pointer_y=90.0,button=1",
      "'event':'mouse-button-press','x':0.5,'y':0.5,'button':1" },
  { "event=touch-motion,identifier=(uint)2,pointer_x=0.0,pointer_y=45.0",
      "'event':'touch-motion','x':0.0,'y':0.25,'finger':2" },
};

START_TEST (navigation_reaches_subscribers_and_goes_on_upstream)
{
  g_autoptr (Rig) rig = rig_new ("port=0");
  g_autoptr (TestClient) client = connect_to (rig);
  g_autofree char *fields = g_strconcat ("application/x-gst-navigation,", inputs[_i].event, NULL);
  g_autofree char *expected = g_strdup_printf ("{'type':'input',%s}", inputs[_i].message);
  int upstream = 0;

  gst_pad_add_probe (rig->source->srcpads->data, GST_PAD_PROBE_TYPE_EVENT_UPSTREAM,
      count_navigation, &upstream, NULL);
  paint_a_frame (rig, 360);
  test_client_send (client, "{'type':'subscribe','id':1,'topics':['input']}");
  expect_text (client, "{'type':'ack','id':1}");
  gst_element_send_event (
      rig->sink, gst_event_new_navigation (gst_structure_from_string (fields, NULL)));
  expect_text (client, expected);
  ck_assert_int_eq (upstream, 1);
}
END_TEST

static const struct {
  const char *properties, *target, *headers;
  guint status;
} handshakes[] = {
  { "", "/any/path", "", 101 },
  { "", "/", "Origin: http://localhost:3000\r\n", 101 },
  { "", "/", "Origin: https://127.0.0.1\r\n", 101 },
  { "", "/", "Origin: http://[::1]:80\r\n", 101 },
  { "", "/", "Origin: https://example.org\r\n", 403 },
  { "", "/", "Origin: http://localhost.example.org\r\n", 403 },
  { "", "/", "Origin: http://localhost@example.org\r\n", 403 },
  { "", "/", "Origin: null\r\n", 403 },
  { "token=\"\"", "/", "Origin: https://example.org\r\n", 403 },
  { "token=sesame", "/", "", 401 },
  { "token=sesame", "/?token=sesam", "", 401 },
  { "token=sesame", "/", "Authorization: Bearer sesame2\r\n", 401 },
  { "token=sesame", "/", "Authorization: Bearer sesame\r\n", 101 },
  { "token=sesame", "/?token=sesame", "Origin: https://example.org\r\n", 101 },
};

START_TEST (token_and_origin_decide_who_gets_in)
{
  g_autofree char *properties = g_strconcat ("port=0 ", handshakes[_i].properties, NULL);
  g_autoptr (Rig) rig = rig_new (properties);

  ck_assert_uint_eq (
      test_raw_handshake_status (rig_get_port (rig), handshakes[_i].target, handshakes[_i].headers),
      handshakes[_i].status);
}
END_TEST

START_TEST (token_comes_from_the_environment_and_cannot_be_read)
{
  g_setenv ("PONG_TOKEN", "sesame", TRUE);

  g_autoptr (Rig) rig = rig_new ("port=0");
  g_autofree char *dot =
      gst_debug_bin_to_dot_data (GST_BIN (rig->pipeline), GST_DEBUG_GRAPH_SHOW_VERBOSE);

  ck_assert_uint_eq (test_raw_handshake_status (rig_get_port (rig), "/", ""), 401);
  ck_assert_uint_eq (test_raw_handshake_status (rig_get_port (rig), "/?token=sesame", ""), 101);
  ck_assert_ptr_null (strstr (dot, "sesame"));
}
END_TEST

static const struct {
  const char *properties, *cause;
} bad_addresses[] = {
  { "", "in use" },
  { "host=0.0.0.0", "PONG_TOKEN" },
  { "host=::", "PONG_TOKEN" },
  { "host=192.0.2.1 token=x", "192.0.2.1" },
};

START_TEST (bad_address_is_an_error_that_names_the_cause)
{
  g_autoptr (Rig) holder = rig_new ("port=0");
  g_autofree char *middle =
      g_strdup_printf ("glupload ! pongoverlay name=overlay port=%u %s ! gldownload",
          rig_get_port (holder), bad_addresses[_i].properties);
  g_autoptr (Rig) rig = rig_new_custom (middle);
  g_autofree char *error = rig_fail_to_start (rig);

  ck_assert_msg (strstr (error, bad_addresses[_i].cause), "%s", error);
  rig_set (rig, "host=127.0.0.1 port=0");
  rig_play (rig);
  paint_a_frame (rig, 320);
}
END_TEST

START_TEST (limits_close_with_a_named_code)
{
  g_autoptr (Rig) rig = rig_new ("port=0");
  g_autoptr (GPtrArray) clients = g_ptr_array_new_with_free_func ((GDestroyNotify) test_raw_free);
  g_autofree char *too_long = g_strnfill (PONG_MAX_MESSAGE_BYTES + 1, ' ');

  for (int i = 0; i < 65; i++)
    g_ptr_array_add (clients, test_raw_open (rig_get_port (rig)));
  ck_assert_uint_eq (test_raw_await_close (clients->pdata[64]), 1013);
  test_raw_send_text (clients->pdata[63], too_long);
  ck_assert_uint_eq (test_raw_await_close (clients->pdata[63]), 1009);
  paint_a_frame (rig, 320);
  gst_element_set_state (rig->pipeline, GST_STATE_NULL);
  ck_assert_uint_eq (test_raw_await_close (clients->pdata[0]), 1001);
}
END_TEST

START_TEST (longest_message_gets_sixteen_errors_and_a_count_of_the_rest)
{
  g_autoptr (Rig) rig = rig_new ("port=0");
  g_autoptr (TestClient) client = connect_to (rig);
  g_autoptr (GString) message = g_string_new ("{'type':'subscribe','topics':[0");

  for (int i = 1; i < 20000; i++)
    g_string_append (message, ",0");
  g_string_append (message, "]}");
  test_client_send (client, "%-65536s", message->str);
  for (int i = 0; i < 16; i++)
    expect_text (client, "{'type':'error','reason':'topics: expected strings'}");
  expect_text (client, "{'type':'error','reason':'and 19984 more faults'}");
}
END_TEST

START_TEST (id_may_have_fifteen_digits)
{
  g_autoptr (Rig) rig = rig_new ("port=0");
  g_autoptr (TestClient) client = connect_to (rig);

  test_client_send (client, "{" UPDATE ",'params':{},'id':999999999999999}");
  expect_text (client, "{'type':'ack','id':999999999999999}");
  test_client_send (client, "{" UPDATE ",'params':{},'id':1000000000000000}");
  expect_text (
      client, "{'type':'error','reason':'id: expected a string, or a number of up to 15 digits'}");
}
END_TEST

START_TEST (client_that_never_reads_holds_up_no_frame)
{
  g_autoptr (Rig) rig = rig_new ("port=0");
  g_autoptr (TestRaw) deaf = test_raw_open (rig_get_port (rig));
  g_autoptr (TestClient) client = connect_to (rig);

  test_raw_send_text (deaf, "{\"type\":\"subscribe\",\"topics\":[\"params\"]}");
  for (int frame = 0; frame < 100; frame++) {
    for (int i = 0; i < 50; i++)
      test_raw_send_text (deaf, "{\"type\":\"get\"}");
    update (client, frame % 2 ? "'score_left':1" : "'score_left':2");
    paint_a_frame (rig, 320);
  }
  ck_assert_double_eq (get (client, "score_left"), 1);
}
END_TEST

START_TEST (script_that_sleeps_without_reading_keeps_its_connection)
{
  g_autoptr (Rig) rig = rig_new ("port=0");
  g_autoptr (TestRaw) script = test_raw_open (rig_get_port (rig));

  g_free (test_raw_receive_text (script));
  g_usleep ((gulong) 14 * G_USEC_PER_SEC);
  test_raw_send_text (script, "{\"type\":\"get\"}");

  g_autofree char *state = test_raw_receive_text (script);

  ck_assert_ptr_nonnull (strstr (state, "\"state\""));
}
END_TEST

START_TEST (rival_controllers_are_told_of_each_other)
{
  g_autoptr (Rig) rig = rig_new ("port=0 manual-timeout=60000");
  g_autoptr (TestClient) first = connect_to (rig);
  g_autoptr (TestClient) second = connect_to (rig);

  for (int i = 0; i < 2; i++) {
    update (first, "'manual_ball_x':0.1");
    update (second, "'manual_ball_x':0.9");
  }
  test_client_send (first, "{" UPDATE ",'params':{'manual_ball_x':0.2}}");
  expect_text (first, "{'type':'error','reason':'another controller is pushing a game too'}");
}
END_TEST

static void
use_decimal_commas (void)
{
  g_autofree char *folder = g_build_filename (g_getenv ("PONG_BUILD_DIR"), "tests", NULL);
  g_autofree char *locale = g_build_filename (folder, "de_DE.UTF-8", NULL);
  const char *command[] = { "localedef", "-i", "de_DE", "-f", "UTF-8", locale, NULL };

  ck_assert (g_spawn_sync (
      NULL, (GStrv) command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL));
  g_setenv ("LOCPATH", folder, TRUE);
  g_setenv ("LC_ALL", "de_DE.UTF-8", TRUE);
  ck_assert_ptr_nonnull (setlocale (LC_ALL, ""));
  ck_assert_str_eq (localeconv ()->decimal_point, ",");
}

START_TEST (decimal_commas_change_neither_json_nor_picture)
{
  g_autoptr (Picture) video = picture_new_white ("I420", 320, 180);
  g_autoptr (Picture) expected = paint_once ("ball-radius=0.125", video, 1.7);

  use_decimal_commas ();

  g_autoptr (Rig) rig = rig_new ("port=0");
  g_autoptr (TestClient) client = connect_to (rig);

  test_client_send (client, "{'type':'subscribe','topics':['params']}");
  update (client, "'ball_radius':0.125");

  g_autoptr (Picture) picture = rig_paint (rig, video, 1.7);

  expect_text (client, "{'type':'params','params':{'ball_radius':0.125}}");
  ck_assert_int_eq (picture_distance (picture, expected), 0);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, hello_comes_first_and_video_is_null_until_caps);
  ADD_TABLE_TEST (suite, value_is_clamped_and_lands_alone, good_values);
  ADD_TEST (suite, boolean_may_be_a_number);
  ADD_TABLE_TEST (suite, bad_value_is_named_and_the_rest_lands, bad_values);
  ADD_TABLE_TEST (suite, bad_message_gets_an_error_and_video_and_connection_go_on, bad_messages);
  ADD_TEST (suite, update_lands_whole_between_two_frames);
  ADD_TEST (suite, changes_are_reported_once_a_frame);
  ADD_TEST (suite, application_hears_of_clients_coming_and_going);
  ADD_TABLE_TEST (suite, navigation_reaches_subscribers_and_goes_on_upstream, inputs);
  ADD_TABLE_TEST (suite, token_and_origin_decide_who_gets_in, handshakes);
  ADD_TEST (suite, token_comes_from_the_environment_and_cannot_be_read);
  ADD_TABLE_TEST (suite, bad_address_is_an_error_that_names_the_cause, bad_addresses);
  ADD_TEST (suite, limits_close_with_a_named_code);
  ADD_TEST (suite, longest_message_gets_sixteen_errors_and_a_count_of_the_rest);
  ADD_TEST (suite, id_may_have_fifteen_digits);
  ADD_TEST (suite, client_that_never_reads_holds_up_no_frame);
  ADD_TEST (suite, script_that_sleeps_without_reading_keeps_its_connection);
  ADD_TEST (suite, rival_controllers_are_told_of_each_other);
  ADD_TEST (suite, decimal_commas_change_neither_json_nor_picture);
}
