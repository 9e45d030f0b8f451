/* pongctl host --game ducks, as its clients and a duckoverlay meet it. */

#include "scene/sheet.h"
#include "tests/pongctl/venue.h"
#include "tests/support/support.h"

#define REGIONS_META "GstPongRegionsMeta"

static Venue *
open_range (const char *options)
{
  g_autofree char *for_ducks = g_strconcat ("--game ducks ", options, NULL);

  return venue_new_on (stage_new_with ("duckoverlay", ""), for_ducks);
}

/* Stands in for a detector that follows one speck. */
static GstPadProbeReturn
report_bird (GstPad *pad, GstPadProbeInfo *info, gpointer unused)
{
  /* The overlay registers it with its first frame. */
  if (!gst_meta_get_info (REGIONS_META))
    return GST_PAD_PROBE_OK;

  GstStructure *found = gst_structure_from_string (
      "pong-regions, time=(guint64)0, "
      "regions=<(structure)\"region,label=bird,id=1,x=0.1,y=0.9,w=0.01,h=0.01,confidence=0.5;\">",
      NULL);

  info->data = gst_buffer_make_writable (info->data);
  gst_structure_set (
      gst_custom_meta_get_structure (gst_buffer_add_custom_meta (info->data, REGIONS_META)),
      "found", GST_TYPE_STRUCTURE, found, NULL);
  gst_structure_free (found);
  return GST_PAD_PROBE_OK;
}

static void
let_bird_in (const Venue *venue)
{
  g_autoptr (GstPad) pad = gst_element_get_static_pad (venue->stage->rig->overlay, "sink");

  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_BUFFER, report_bird, NULL, NULL);
}

static double
number_of (const json_t *message, const char *key)
{
  return json_number_value (json_object_get (message, key));
}

static double
get_first_duck (const json_t *frame, guint field)
{
  return json_number_value (
      json_array_get (json_object_get (json_object_get (frame, "uniforms"), "u_ducks"), field));
}

/* A frame in which the duck is well on its way. */
static json_t *
await_flying_duck (TestClient *player)
{
  for (gint64 deadline = test_deadline ();;) {
    g_autoptr (json_t) frame = test_client_await (player, "frame");

    if (get_first_duck (frame, 0) > 0.2)
      return g_steal_pointer (&frame);
    ck_assert_int_lt (g_get_monotonic_time (), deadline);
  }
}

static void
await_host_time (TestClient *player, double time)
{
  for (double now = 0; now < time;) {
    g_autoptr (json_t) frame = test_client_await (player, "frame");

    now = number_of (frame, "t");
  }
}

static void
assert_shot (TestClient *player, const char *result)
{
  g_autoptr (json_t) shot = test_client_await (player, "shot");

  ck_assert_str_eq (text_of (shot, "result"), result);
}

START_TEST (late_player_wins_a_round_and_keeps_the_score_over_a_reload)
{
  g_autoptr (Venue) venue = open_range ("--first-to 2 --max-rewind 3 --typed-names");
  g_autoptr (TestClient) first = enter (venue, venue->code);

  await_property (venue, "banner", "scan to play");
  test_client_send (first, "{'type':'join','name':'<i>Ada'}");

  g_autoptr (json_t) you = await_text (first, "you", "status", "playing");
  g_autoptr (TestClient) rival = join (venue, "playing", NULL);

  await_property (venue, "name-1", "<i>Ada");
  json_decref (await_text (first, "room", "phase", "playing"));
  let_bird_in (venue);
  for (int score = 0; score < 2; score++) {
    g_autoptr (TestClient) player = enter (venue, text_of (you, "key"));
    g_autoptr (json_t) again = test_client_await (player, "you");

    ck_assert_double_eq (number_of (again, "score"), score);
    /* Until the last duck has fallen. */
    for (double side = 1; score > 0 && side > 0;) {
      g_autoptr (json_t) frame = test_client_await (player, "frame");

      side = get_first_duck (frame, 2);
    }

    g_autoptr (json_t) frame = await_flying_duck (player);
    double x = get_first_duck (frame, 0), y = get_first_duck (frame, 1);

    await_host_time (player, number_of (frame, "t") + 0.3);
    test_client_send (rival, "{'type':'fire','x':%g,'y':%g}", x, y);
    assert_shot (rival, "miss");
    test_client_send (
        player, "{'type':'fire','seen':%f,'x':%g,'y':%g}", number_of (frame, "t"), x, y);
    assert_shot (player, "hit");
  }
  await_property (venue, "banner", "<i>Ada wins");
  json_decref (await_text (rival, "room", "phase", "over"));
}
END_TEST

/* Nothing else on the stream is magenta. */
static gboolean
shows_magenta (const Stage *stage)
{
  g_autoptr (GstSample) sample = NULL;
  int count = 0;

  g_object_get (stage->rig->sink, "last-sample", &sample, NULL);
  if (!sample)
    return FALSE;

  g_autoptr (GstCaps) rgb = gst_caps_from_string ("video/x-raw, format=RGBA");
  g_autoptr (GstSample) converted =
      gst_video_convert_sample (sample, rgb, GST_CLOCK_TIME_NONE, NULL);
  g_autoptr (Picture) picture = picture_from_sample (converted);

  for (int y = 0; y < GST_VIDEO_FRAME_HEIGHT (&picture->frame); y++) {
    for (int x = 0; x < GST_VIDEO_FRAME_WIDTH (&picture->frame); x++)
      count += *picture_at (picture, 0, x, y) > 200 && *picture_at (picture, 1, x, y) < 50 &&
          *picture_at (picture, 2, x, y) > 200;
  }
  return count > 25;
}

static char *
encode_magenta_face (void)
{
  guchar pixels[PONG_PICTURE_BYTES];

  for (gsize i = 0; i < sizeof pixels; i++)
    pixels[i] = i % 3 == 1 ? 0 : 255;
  return g_base64_encode (pixels, sizeof pixels);
}

static gpointer
keep_aiming (gpointer data)
{
  TestClient **player = data;

  for (TestClient *client; (client = g_atomic_pointer_get (player)); g_usleep (100000))
    test_client_send (client, "{'type':'aim','x':0.5,'y':0.9}");
  return NULL;
}

static void
await_magenta (const Stage *stage, gboolean shows)
{
  for (gint64 deadline = test_deadline (); shows_magenta (stage) != shows; g_usleep (20000))
    ck_assert_int_lt (g_get_monotonic_time (), deadline);
}

START_TEST (face_goes_on_air_only_while_allowed_and_outlasts_a_pipeline)
{
  g_autoptr (Venue) venue = open_range ("--mode free");
  g_autoptr (TestClient) boss = enter (venue, venue->secret);
  g_autoptr (TestClient) player = join (venue, "playing", NULL);
  g_autofree char *face = encode_magenta_face ();
  g_autofree char *same_port = g_strdup_printf ("port=%u", rig_get_port (venue->stage->rig));
  TestClient *aiming = player;
  GThread *hand = g_thread_new ("hand", keep_aiming, &aiming);

  test_client_send (player, "{'type':'face','rgb':'%s'}", face);
  json_decref (await_text (player, "error", "reason", "the operator has not allowed cameras"));
  test_client_send (boss, "{'type':'settings','settings':{'cameras':true}}");
  test_client_send (boss, "{'type':'seat'}");
  json_decref (await_text (boss, "error", "reason", "no such message type"));
  ck_assert (!shows_magenta (venue->stage));
  test_client_send (player, "{'type':'face','rgb':'%s'}", face);
  await_magenta (venue->stage, TRUE);

  stage_free (venue->stage);
  venue->stage = stage_new_with ("duckoverlay", same_port);
  await_magenta (venue->stage, TRUE);
  test_client_send (boss, "{'type':'settings','settings':{'cameras':false}}");
  await_magenta (venue->stage, FALSE);
  g_atomic_pointer_set (&aiming, NULL);
  g_thread_join (hand);
}
END_TEST

static const struct {
  gboolean from_operator;
  const char *message, *complaint;
} bad_messages[] = {
  { FALSE, "{'type':'aim','x':0.5}", "x and y" },
  { FALSE, "{'type':'fire','y':'up'}", "x and y" },
  { FALSE, "{'type':'fire','seen':'then'}", "seen: expected a number" },
  { FALSE, "{'type':'beat'}", "on: expected" },
  { FALSE, "{'type':'face','rgb':'AAAA'}", "rgb: expected" },
  { FALSE, "{'type':'steer','y':0}", "can only" },
  { FALSE, "{'type':'settings','settings':{'magazine':12}}", "can only" },
  { TRUE, "{'type':'settings'}", "settings: expected an object" },
  { TRUE, "{'type':'settings','settings':{'magazine':12,'luck':1}}", "luck: no such setting" },
  { TRUE, "{'type':'settings','settings':{'magazine':2.5}}", "magazine: expected a whole" },
  { TRUE, "{'type':'settings','settings':{'max_rewind':4}}", "max_rewind: expected seconds" },
  { TRUE, "{'type':'settings','settings':{'cameras':1}}", "cameras: expected true or false" },
};

START_TEST (message_may_have_ten_kibibytes)
{
  g_autoptr (Venue) venue = open_range ("");
  g_autoptr (TestClient) watcher = enter (venue, venue->code);

  test_client_send (watcher, "%-10240s", "{'type':'fire'}");
  assert_shot (watcher, "closed");
  test_client_send (watcher, "%-10241s", "{'type':'fire'}");

  g_autoptr (GError) error = test_client_await_close (watcher);

  ck_assert_ptr_nonnull (error);
  assert_contains (error->message, "1009: message is too long");
}
END_TEST

START_TEST (bad_message_is_named_and_changes_nothing)
{
  g_autoptr (Venue) venue = open_range ("--cameras --magazine 3");
  g_autoptr (TestClient) boss = enter (venue, venue->secret);
  g_autoptr (TestClient) player = join (venue, "playing", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (bad_messages); i++) {
    TestClient *sender = bad_messages[i].from_operator ? boss : player;

    test_client_send (sender, "%s", bad_messages[i].message);

    g_autoptr (json_t) error = test_client_await (sender, "error");

    assert_contains (text_of (error, "reason"), bad_messages[i].complaint);
  }

  g_autoptr (TestClient) watcher = enter (venue, venue->code);
  g_autoptr (json_t) room = test_client_await (watcher, "room");

  ck_assert_double_eq (number_of (json_object_get (room, "settings"), "magazine"), 3);
  test_client_send (watcher, "{'type':'fire'}");
  assert_shot (watcher, "closed");
}
END_TEST

static const struct {
  const char *element, *arguments;
  int status;
  const char *complaint;
} mistakes[] = {
  { "duckoverlay", "host --game chess", 2, "not pong or ducks" },
  { "duckoverlay", "host --game ducks --crowd", 2, "--crowd is for --game pong" },
  { "duckoverlay", "host --game ducks --mirror", 2, "--mirror is for --game pong" },
  { "duckoverlay", "host --magazine 3", 2, "--magazine is for --game ducks" },
  { "duckoverlay", "host --game ducks --mode fast", 2, "--mode: expected free, timed or first" },
  { "duckoverlay", "host --game ducks --seconds 9", 2, "from 10 to 600" },
  { "duckoverlay", "host --game ducks --max-rewind nan", 2, "--max-rewind: expected seconds" },
  { "duckoverlay", "host --port 0", 1, "it is a duckoverlay" },
  { "duckoverlay", "play", 1, "it is a duckoverlay" },
  { "pongoverlay", "host --port 0 --game ducks", 1, "it is a pongoverlay" },
  /* Only a warning: it is the wrong element that ends this one. */
  { "pongoverlay", "host --port 0 --game ducks --stream-delay 2", 1, "over --max-rewind (1 s)" },
};

START_TEST (mistake_is_named)
{
  g_autoptr (Stage) stage = stage_new_with (mistakes[_i].element, "");
  g_auto (Outcome) outcome = run_pongctl (stage, mistakes[_i].arguments);

  assert_status (outcome, mistakes[_i].status);
  assert_contains (outcome.err, mistakes[_i].complaint);
  ck_assert_ptr_null (strstr (outcome.err, "no such parameter"));
}
END_TEST

START_TEST (list_is_printed_with_whole_numbers_whole)
{
  g_autoptr (Stage) stage = stage_new_with ("duckoverlay", "");
  g_auto (Outcome) set = run_pongctl (stage, "set 'hunters=[{\"gun\":3,\"x\":0.25}]'");
  g_auto (Outcome) got = run_pongctl (stage, "get hunters");

  assert_status (set, 0);
  assert_contains (got.out, "[{\"gun\":3,\"x\":0.25,");
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, late_player_wins_a_round_and_keeps_the_score_over_a_reload);
  ADD_TEST (suite, face_goes_on_air_only_while_allowed_and_outlasts_a_pipeline);
  ADD_TEST (suite, message_may_have_ten_kibibytes);
  ADD_TEST (suite, bad_message_is_named_and_changes_nothing);
  ADD_TABLE_TEST (suite, mistake_is_named, mistakes);
  ADD_TEST (suite, list_is_printed_with_whole_numbers_whole);
}
