/* pongctl host, as its clients and the overlay meet it. */

#include "tests/pongctl/venue.h"
#include "tests/support/support.h"

/* Takes over @client. */
static void
assert_closed_with (TestClient *client, const char *code)
{
  g_autoptr (GError) error = test_client_await_close (client);

  ck_assert_ptr_nonnull (error);
  assert_contains (error->message, code);
  test_client_free (client);
}

static void
assert_steers_left_paddle (const Venue *venue, TestClient *player, double y)
{
  for (gint64 deadline = test_deadline ();
       ABS (stage_get (venue->stage, "manual-paddle-l-y") - y) > 1e-9;) {
    ck_assert_int_lt (g_get_monotonic_time (), deadline);
    test_client_send (player, "{'type':'steer','y':%g}", y);
    g_usleep (50000);
  }
}

START_TEST (stream_shows_the_code_and_then_the_player)
{
  g_autoptr (Venue) venue = venue_new ("--typed-names --computer bot:ace");
  g_autoptr (TestClient) player = enter (venue, venue->code);

  await_property (venue, "qr", venue->join_url);
  await_property (venue, "banner", "scan to play");
  ck_assert_double_eq (stage_get (venue->stage, "mode"), 0);
  ck_assert (g_str_has_prefix (venue->join_url, "http://127.0.0.1:"));

  test_client_send (player, "{'type':'join','name':'<i>Ada'}");
  await_property (venue, "name-left", "<i>Ada");
  await_property (venue, "name-right", "ace");
  assert_steers_left_paddle (venue, player, 0.25);
}
END_TEST

START_TEST (key_brings_the_paddle_back_even_after_a_new_code)
{
  g_autoptr (Venue) venue = venue_new ("");
  g_autoptr (TestClient) boss = enter (venue, venue->secret);
  g_autofree char *key = NULL;
  TestClient *first = join (venue, "playing", &key);
  TestClient *watcher = enter (venue, venue->code);

  json_decref (test_client_await (watcher, "welcome"));
  test_client_send (boss, "{'type':'new_code'}");
  assert_closed_with (watcher, "4006");
  assert_closed_with (enter (venue, venue->code), "4001");

  g_autoptr (TestClient) second = enter (venue, key);

  assert_closed_with (first, "4005");
  json_decref (await_text (second, "you", "status", "playing"));
  assert_steers_left_paddle (venue, second, 0.75);
}
END_TEST

START_TEST (operator_locks_kicks_and_styles)
{
  g_autoptr (Venue) venue = venue_new ("");
  g_autoptr (TestClient) boss = enter (venue, venue->secret);
  g_autofree char *key = NULL;
  TestClient *player = join (venue, "playing", &key);
  g_autoptr (TestClient) latecomer = enter (venue, venue->code);

  test_client_send (boss, "{'type':'style','params':{'ball_radius':0.125,'score_left':9}}");
  json_decref (await_text (boss, "error", "reason", "the game's own parameters are not style"));
  stage_await (venue->stage, "ball-radius", 0.125, 0.125);

  test_client_send (boss, "{'type':'lock','on':true}");
  test_client_send (boss, "{'type':'lock','on':0}");
  json_decref (await_text (boss, "error", "reason", "on: expected true or false"));
  test_client_send (boss, "{'type':'kick','member':1}");
  assert_closed_with (player, "4002");
  assert_closed_with (enter (venue, key), "4001");
  await_property (venue, "qr", "");
  test_client_send (latecomer, "{'type':'join'}");
  json_decref (await_text (latecomer, "error", "reason", "the room is locked"));
}
END_TEST

START_TEST (restarted_pipeline_gets_the_code_and_the_operators_style)
{
  g_autoptr (Venue) venue = venue_new ("");
  g_autoptr (TestClient) boss = enter (venue, venue->secret);
  g_autofree char *same_port =
      g_strdup_printf ("port=%u trail-length=3", rig_get_port (venue->stage->rig));

  test_client_send (boss, "{'type':'style','params':{'ball_radius':0.125}}");
  stage_await (venue->stage, "ball-radius", 0.125, 0.125);
  stage_free (venue->stage);
  venue->stage = stage_new (same_port);
  stage_await (venue->stage, "ball-radius", 0.125, 0.125);
  await_property (venue, "qr", venue->join_url);
  ck_assert_double_eq (stage_get (venue->stage, "trail-length"), 3);
}
END_TEST

static TestRaw *
enter_raw (const Venue *venue)
{
  g_autofree char *target = g_strconcat ("/socket?token=", venue->code, NULL);
  TestRaw *raw = test_raw_connect (venue->port);

  ck_assert_uint_eq (test_raw_handshake (raw, target, ""), 101);
  return raw;
}

START_TEST (mischief_changes_nothing_for_the_others)
{
  static const char *const orders[] = { "{'type':'pause','on':true}", "{'type':'kick','member':1}",
    "{'type':'style','params':{'ball_radius':0.2}}", "{'type':'new_code'}",
    "{'type':'pong_shader_partial_update','params':{'score_right':9}}" };
  g_autoptr (Venue) venue = venue_new ("--first-to 99");
  g_autoptr (TestClient) player = join (venue, "playing", NULL);
  g_autoptr (TestClient) rival = join (venue, "playing", NULL);
  g_autoptr (TestRaw) deaf = enter_raw (venue), flood = enter_raw (venue),
                      talker = enter_raw (venue);
  g_autofree char *too_long = g_strnfill (1025, ' ');

  assert_closed_with (enter (venue, "AAAAAAAA"), "4001");
  assert_closed_with (enter (venue, ""), "4001");
  for (guint i = 0; i < G_N_ELEMENTS (orders); i++) {
    test_client_send (rival, "%s", orders[i]);
    json_decref (await_text (rival, "error", "reason", "a player can only join, steer and leave"));
  }
  test_client_send (rival, "{'type':'steer','side':0,'y':0}");
  test_raw_send_text (deaf, "{\"type\":\"join\"}");
  for (int i = 0; i < 2000; i++)
    test_raw_send_text (flood, "{\"type\":\"steer\",\"y\":0}");
  ck_assert_uint_eq (test_raw_await_close (flood), 4004);
  test_raw_send_text (talker, too_long);
  ck_assert_uint_eq (test_raw_await_close (talker), 1009);

  assert_steers_left_paddle (venue, player, 0.75);
  await_property (venue, "qr", venue->join_url);
  ck_assert_double_eq (stage_get (venue->stage, "ball-radius"), 0.05);
  ck_assert_double_lt (stage_get (venue->stage, "score-right"), 9);
}
END_TEST

START_TEST (player_never_hears_the_secret_or_anothers_key)
{
  g_autoptr (Venue) venue = venue_new ("");
  g_autoptr (TestClient) boss = enter (venue, venue->secret);
  g_autoptr (TestClient) player = enter (venue, venue->code);
  g_autofree char *key = NULL;
  g_autoptr (TestClient) other = join (venue, "playing", &key);

  json_decref (test_client_await (boss, "panel"));
  test_client_send (other, "{'type':'steer','y':0}");
  test_client_send (player, "{'type':'join'}");
  for (int i = 0; i < 60; i++) {
    g_autofree char *text = test_client_receive_text (player);

    ck_assert_ptr_null (strstr (text, venue->secret));
    ck_assert_ptr_null (strstr (text, key));
    ck_assert_ptr_null (strstr (text, "\"panel\""));
  }
}
END_TEST

START_TEST (seventeenth_operator_is_refused_but_not_a_player)
{
  g_autoptr (Venue) venue = venue_new ("");
  g_autoptr (GPtrArray) bosses = g_ptr_array_new_with_free_func ((GDestroyNotify) test_client_free);

  for (int i = 0; i < 16; i++) {
    g_ptr_array_add (bosses, enter (venue, venue->secret));
    json_decref (await_text (bosses->pdata[i], "welcome", "role", "operator"));
  }
  assert_closed_with (enter (venue, venue->secret), "4003: the room is full");
  test_client_free (join (venue, "playing", NULL));
}
END_TEST

START_TEST (full_room_refuses_a_player_but_not_the_operator)
{
  g_autoptr (Venue) venue = venue_new ("--max-clients 2 --crowd");
  g_autoptr (TestClient) first = join (venue, "team", NULL);
  g_autoptr (TestClient) second = join (venue, "team", NULL);
  g_autoptr (TestClient) boss = enter (venue, venue->secret);

  assert_closed_with (enter (venue, venue->code), "4003");
  json_decref (await_text (boss, "welcome", "role", "operator"));
  assert_steers_left_paddle (venue, first, 0.25);
  json_decref (test_client_await (second, "frame"));
}
END_TEST

static const struct {
  const char *path, *status, *content;
} files[] = {
  { "/", "200", "Content-Security-Policy: default-src 'self'" },
  { "/operator", "200", "text/html" },
  { "/shaders/pong.vert", "200", "Piece place" },
  { "/shaders/../../../etc/passwd", "404", "" },
  { "/web.gresource.xml", "404", "" },
};

START_TEST (pages_are_built_in)
{
  g_autoptr (Venue) venue = venue_new ("");
  g_autoptr (TestRaw) raw = test_raw_connect (venue->port);
  g_autofree char *request =
      g_strdup_printf ("GET %s HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n", files[_i].path);

  test_raw_write (raw, request, -1);

  g_autofree char *response = test_raw_read_to_end (raw);

  ck_assert_msg (
      g_str_has_prefix (response + strlen ("HTTP/1.1 "), files[_i].status), "%.80s", response);
  assert_contains (response, files[_i].content);
}
END_TEST

START_TEST (public_url_goes_on_the_stream)
{
  Venue *venue = venue_new ("--public-url https://pong.example.org/break");

  ck_assert (g_str_has_prefix (venue->join_url, "https://pong.example.org/break/#"));
  await_property (venue, "qr", venue->join_url);
  venue_free (venue);
}
END_TEST

static const struct {
  const char *options;
  int status;
  const char *complaint;
} mistakes[] = {
  { "--public-url pong.example.org", 2, "http://" },
  { "--public-url https://example.org/?a", 2, "without" },
  { "--watch-url 'https://a;script-src/'", 2, "--watch-url" },
  { "--watch-url https://me:secret@example.org/whep", 2, "password" },
  { "--tls-cert cert.pem", 2, "--tls-key" },
  { "--tls-cert missing.pem --tls-key missing.pem", 1, "missing.pem" },
  { "--lan --listen ::", 2, "not both" },
  { "--max-clients 100001", 2, "from 1 to 100000" },
  { "--computer human", 2, "--computer" },
  { "--listen 192.0.2.1", 1, "192.0.2.1" },
};

START_TEST (mistake_is_named)
{
  g_autoptr (Stage) stage = stage_new ("");
  g_autofree char *arguments = g_strconcat ("host --port 0 ", mistakes[_i].options, NULL);
  g_auto (Outcome) outcome = run_pongctl (stage, arguments);

  assert_status (outcome, mistakes[_i].status);
  assert_contains (outcome.err, mistakes[_i].complaint);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, stream_shows_the_code_and_then_the_player);
  ADD_TEST (suite, key_brings_the_paddle_back_even_after_a_new_code);
  ADD_TEST (suite, operator_locks_kicks_and_styles);
  ADD_TEST (suite, restarted_pipeline_gets_the_code_and_the_operators_style);
  ADD_TEST (suite, mischief_changes_nothing_for_the_others);
  ADD_TEST (suite, player_never_hears_the_secret_or_anothers_key);
  ADD_TEST (suite, seventeenth_operator_is_refused_but_not_a_player);
  ADD_TEST (suite, full_room_refuses_a_player_but_not_the_operator);
  ADD_TABLE_TEST (suite, pages_are_built_in, files);
  ADD_TEST (suite, public_url_goes_on_the_stream);
  ADD_TABLE_TEST (suite, mistake_is_named, mistakes);
}
