/* duckoverlay's picture, and what feeds it. */

#include <math.h>

#include "scene/sheet.h"
#include "sim/duck.h"
#include "tests/support/client.h"
#include "tests/support/rig.h"
#include "tests/support/support.h"

#define UPDATE "'type':'pong_shader_partial_update'"
#define WIDE "format=RGBA,width=1280,height=720"
/* Between black and a sprite's outline, in red and in luma. */
#define DARK 17

static const Color black = { { 0, 0, 0, 255 } };

static Rig *
rig_new_ducks (const char *properties)
{
  g_autofree char *middle =
      g_strdup_printf ("glupload ! duckoverlay name=overlay %s ! gldownload", properties);
  Rig *rig = rig_new_custom (middle);

  rig_play (rig);
  return rig;
}

static void
set_list (Rig *rig, const char *name, const char *json)
{
  g_autofree char *quoted = g_strdelimit (g_strdup (json), "'", '"');

  g_object_set (rig->overlay, name, quoted, NULL);
}

static Blob
find (Rig *rig, const Picture *video, double seconds)
{
  g_autoptr (Picture) picture = rig_paint (rig, video, seconds);

  return picture_find (picture, DARK);
}

static PongPoint
centre_of (Blob blob)
{
  return (PongPoint){ blob.left + blob.width / 2.0, blob.top + blob.height / 2.0 };
}

static GstPadProbeReturn
attach_regions (GstPad *pad, GstPadProbeInfo *info, gpointer text)
{
  g_autoptr (GstStructure) found = gst_structure_new_from_string (text);

  info->data = gst_buffer_make_writable (info->data);
  gst_structure_set (
      gst_custom_meta_get_structure (gst_buffer_add_custom_meta (info->data, "GstPongRegionsMeta")),
      "found", GST_TYPE_STRUCTURE, found, NULL);
  return GST_PAD_PROBE_REMOVE;
}

#define REGION(label, place)                                                                       \
  "pong-regions, regions=<[region, label=" label ", id=1, " place ", w=0.03, h=0.03]>"

/* Acts as a detector on the next frame. The overlay must have seen one, to register the meta. */
static void
detect (Rig *rig, const char *regions)
{
  g_autoptr (GstPad) pad = gst_element_get_static_pad (rig->source, "src");

  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_BUFFER, attach_regions, (gpointer) regions, NULL);
}

static const char *const shapes[] = {
  WIDE,
  "format=I420,width=1920,height=1080",
  "format=NV12,width=640,height=480",
  "format=I420,width=720,height=1280",
  "format=I420,width=321,height=241",
  "format=I420,width=720,height=576,pixel-aspect-ratio=64/45",
};

START_TEST (duck_is_drawn_where_the_hit_test_has_it_and_flies_at_45_degrees)
{
  g_autoptr (Picture) video = picture_new (shapes[_i], black);
  g_autoptr (Rig) rig = rig_new_ducks ("");
  const GstVideoInfo *info = &video->frame.info;
  double pixel_aspect = (double) info->par_n / info->par_d;
  double aspect = pixel_aspect * info->width / info->height;
  PongDuck released = pong_duck_for_bird ((PongPoint){ 0.1, 0.9 }, 0.03, 0.03, aspect);
  PongPoint drawn = { 0 };

  ck_assert_int_eq (find (rig, video, 9).count, 0);
  /* A second detector's finds must neither hide the bird nor be taken for one. */
  detect (rig, REGION ("tag", "x=0.5, y=0.5"));
  detect (rig, REGION ("bird", "x=0.1, y=0.9"));
  for (int frame = 0; frame < 25; frame++) {
    PongDuck duck = pong_duck_after (released, frame * 0.077, 0);
    PongPoint place = pong_duck_place (&duck, aspect);
    Blob blob = find (rig, video, 10 + frame * 0.077);

    drawn = centre_of (blob);
    assert_near (drawn.x, place.x * info->width, 0.52);
    assert_near (drawn.y, place.y * info->height, 0.52);
    assert_near (blob.height, duck.side * info->height, 0.52);
    assert_near (blob.width * pixel_aspect, blob.height, 1.5);
  }
  assert_near (atan2 (0.9 * info->height - drawn.y, (drawn.x - 0.1 * info->width) * pixel_aspect),
      G_PI_4, 0.005);
  ck_assert_int_eq (find (rig, video, 15).count, 0);
  ck_assert_int_eq (find (rig, video, 5).count, 0);
}
END_TEST

START_TEST (bird_releases_a_duck_again_after_a_seek_back)
{
  g_autoptr (Picture) video = picture_new (WIDE, black);
  g_autoptr (Rig) rig = rig_new_ducks ("");

  find (rig, video, 0);
  for (int seconds = 2; seconds > 0; seconds--) {
    detect (rig, REGION ("bird", "x=0.5, y=0.5"));
    assert_near (centre_of (find (rig, video, seconds)).x, 640, 1);
  }
}
END_TEST

START_TEST (sprite_has_only_its_own_few_colours)
{
  g_autoptr (Picture) video = picture_new (WIDE, black);
  g_autoptr (Rig) rig = rig_new_ducks ("mode=manual");
  g_autoptr (GHashTable) colors = g_hash_table_new (NULL, NULL);

  set_list (rig, "ducks", "[{'x':0.3337,'y':0.5013,'side':0.0731}]");

  g_autoptr (Picture) picture = rig_paint (rig, video, 0);

  for (int i = 0; i < 1280 * 720; i++)
    g_hash_table_add (colors,
        GUINT_TO_POINTER (GST_READ_UINT32_BE (picture_at (picture, 0, i % 1280, i / 1280))));
  /* The sky, the outline and seven inks. */
  ck_assert_uint_eq (g_hash_table_size (colors), 9);
}
END_TEST

static const char *const formats[] = { "I420", "NV12", "RGBA" };

START_TEST (video_is_untouched_while_there_is_no_game)
{
  g_autoptr (Picture) video = picture_new_white (formats[_i], 321, 241);
  g_autoptr (Rig) rig = rig_new_ducks ("");

  picture_fill_noise (video);

  g_autoptr (Picture) picture = rig_paint (rig, video, 0);

  ck_assert_int_eq (picture_distance (picture, video), 0);
}
END_TEST

static TestClient *
connect_to (Rig *rig)
{
  TestClient *client = test_client_connect (rig_get_port (rig));
  g_autoptr (json_t) hello = test_client_await (client, "hello");

  ck_assert_str_eq (json_string_value (json_object_get (hello, "game")), "ducks");
  return client;
}

static void
await_ack (TestClient *client)
{
  g_autoptr (json_t) answer = test_client_receive (client);

  ck_assert_str_eq (pong_message_get_type (answer), "ack");
}

/* White on the left and black on the right. */
static void
send_face (TestClient *client, int slot)
{
  guint8 pixels[PONG_PICTURE_BYTES];

  for (gsize i = 0; i < sizeof pixels; i++)
    pixels[i] = i / 3 % PONG_PICTURE_SIDE < PONG_PICTURE_SIDE / 2 ? 255 : 0;

  g_autofree char *base64 = g_base64_encode (pixels, sizeof pixels);

  test_client_send (client, "{'type':'picture','id':1,'slot':%d,'rgb':'%s'}", slot, base64);
  await_ack (client);
}

/* How much brighter the first row's chip is on its right than on its left. */
static int
measure_face (Rig *rig, const Picture *video)
{
  g_autoptr (Picture) picture = rig_paint (rig, video, 0);

  return *picture_at (picture, 0, 52, 38) - *picture_at (picture, 0, 24, 38);
}

START_TEST (face_is_mirrored_and_leaves_with_its_sender)
{
  g_autofree char *fields = g_strdup_printf ("format=%s,width=1280,height=720", formats[_i]);
  g_autoptr (Picture) video = picture_new (fields, black);
  g_autoptr (Rig) rig = rig_new_ducks ("port=0");
  TestClient *client = connect_to (rig);

  send_face (client, 7);
  set_list (rig, "hunters", "[{'gun':7}]");
  ck_assert_int_eq (measure_face (rig, video), 0);
  set_list (rig, "hunters", "[{'gun':6,'face':true}]");
  ck_assert_int_eq (measure_face (rig, video), 0);
  set_list (rig, "hunters", "[{'gun':7,'face':true}]");
  ck_assert_int_ge (measure_face (rig, video), 219);

  test_client_send (client, "{'type':'picture','id':1,'slot':7,'rgb':null}");
  await_ack (client);
  ck_assert_int_eq (measure_face (rig, video), 0);

  send_face (client, 7);
  test_client_free (client);
  for (int i = 0; i < 2; i++)
    gst_structure_free (rig_await_message (rig, "pong-client"));
  ck_assert_int_eq (measure_face (rig, video), 0);
}
END_TEST

#define FOUR "{},{},{},{},"

static const struct {
  const char *fields, *reason;
} faults[] = {
  { UPDATE ",'params':{'ducks':3}", "ducks: expected an array of objects" },
  { UPDATE ",'params':{'ducks':[{},3]}", "ducks[1]: expected an object" },
  { UPDATE ",'params':{'ducks':[{'z':3}]}", "ducks[0]: z: no such field" },
  { UPDATE ",'params':{'ducks':[{'x':'left'}]}", "ducks[0]: x: expected a number" },
  { UPDATE ",'params':{'hunters':[" FOUR FOUR "{}]}", "hunters: expected at most 8 entries" },
  { "'type':'picture','slot':8,'rgb':null", "slot: expected 0 to 7" },
  { "'type':'picture','slot':0.5,'rgb':null", "slot: expected 0 to 7" },
  { "'type':'picture','slot':0,'rgb':'iVBORw0KGgo='", "rgb: expected " PONG_PICTURE_EXPECTED },
  { "'type':'picture','slot':0", "rgb: expected " PONG_PICTURE_EXPECTED },
};

START_TEST (fault_is_named_and_changes_nothing)
{
  g_autoptr (Rig) rig = rig_new_ducks ("port=0");
  g_autoptr (TestClient) client = connect_to (rig);
  g_autofree char *ducks = NULL;

  set_list (rig, "ducks", "[{'x':7,'age':1}]");
  test_client_send (client, "{%s}", faults[_i].fields);

  g_autoptr (json_t) error = test_client_await (client, "error");

  ck_assert_str_eq (json_string_value (json_object_get (error, "reason")), faults[_i].reason);
  g_object_get (rig->overlay, "ducks", &ducks, NULL);
  ck_assert_str_eq (
      g_strdelimit (ducks, "\"", '\''), "[{'x':1,'y':0.5,'side':0.1,'age':1,'hit':-1}]");
}
END_TEST

static const struct {
  const char *params;
  double flown; /* pixels, half a second into the recording */
} pushes[] = {
  { "'freeze':0", 0.5 * 0.35 * 1280 },
  { "'freeze':0.4", 0.1 * 0.35 * 1280 },
  { "'paused':true", 0 },
};

START_TEST (pushed_duck_flies_on_until_the_next_push)
{
  g_autofree char *line = g_strdup_printf (
      "{" UPDATE ",'t':0,'params':{'mode':1,'ducks':[{'x':0.25,'y':0.75,'age':0.7}],%s}}\n",
      pushes[_i].params);
  g_autofree char *path = scratch_file ("ducks.jsonl", g_strdelimit (line, "'", '"'));
  g_autofree char *properties =
      g_strdup_printf ("filesrc location=\"%s\" ! overlay.control overlay.", path);
  g_autoptr (Picture) video = picture_new (WIDE, black);
  g_autoptr (Rig) rig = rig_new_ducks (properties);
  PongPoint drawn = centre_of (find (rig, video, 0.5));

  assert_near (drawn.x, 320 + pushes[_i].flown, 0.52);
  assert_near (drawn.y, 540 - pushes[_i].flown, 0.52);
}
END_TEST

START_TEST (crosshair_shows_unless_its_hunter_is_away)
{
  g_autoptr (Picture) video = picture_new (WIDE, black);
  g_autoptr (Rig) rig = rig_new_ducks ("show-score=false");

  set_list (rig, "hunters", "[{'x':0.25,'y':0.75},{'gun':1,'away':true}]");

  Blob blob = find (rig, video, 0);

  assert_near (centre_of (blob).x, 320, 0.52);
  assert_near (centre_of (blob).y, 540, 0.52);
  ck_assert_int_eq (blob.width, 65);
}
END_TEST

START_TEST (duck_flies_over_the_scoreboard)
{
  g_autoptr (Picture) video = picture_new (WIDE, black);
  g_autoptr (Rig) rig = rig_new_ducks ("mode=manual");

  set_list (rig, "ducks", "[{'x':0.03,'y':0.05}]");

  g_autoptr (Picture) alone = rig_paint (rig, video, 0);

  set_list (rig, "hunters", "[{}]");

  g_autoptr (Picture) over = rig_paint (rig, video, 0);

  ck_assert_int_gt (*picture_at (alone, 1, 38, 42), DARK);
  ck_assert_int_eq (*picture_at (over, 1, 38, 42), *picture_at (alone, 1, 38, 42));
}
END_TEST

static const char *const changes[][2] = {
  { "hunters", "[{'score':123,'ammo':3},{'gun':1,'score':24}]" },
  { "hunters", "[{'score':23,'ammo':3},{'gun':1,'score':23}]" },
  { "hunters", "[{'score':123,'ammo':4},{'gun':1,'score':23}]" },
  { "hunters", "[{'score':123,'ammo':3},{'gun':1,'score':23,'fired':0}]" },
  { "name-2", "bo" },
  { "magazine", "7" },
  { "countdown", "3" },
  { "time-left", "60.5" },
  { "banner", "ann wins" },
  { "caption", "a caption" },
  { "qr", "http://pong.example.org/" },
};

START_TEST (each_part_of_a_round_shows)
{
  g_autoptr (Picture) video = picture_new (WIDE, black);
  g_autoptr (Rig) rig = rig_new_ducks ("name-1=ann time-left=59.5");
  g_autofree char *value = g_strdelimit (g_strdup (changes[_i][1]), "'", '"');

  set_list (rig, "hunters", "[{'score':123,'ammo':3},{'gun':1,'score':23}]");

  g_autoptr (Picture) before = rig_paint (rig, video, 0);

  gst_util_set_object_arg (G_OBJECT (rig->overlay), changes[_i][0], value);

  g_autoptr (Picture) after = rig_paint (rig, video, 0);

  ck_assert_int_gt (picture_distance (before, after), 40);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, duck_is_drawn_where_the_hit_test_has_it_and_flies_at_45_degrees, shapes);
  ADD_TEST (suite, bird_releases_a_duck_again_after_a_seek_back);
  ADD_TEST (suite, sprite_has_only_its_own_few_colours);
  ADD_TABLE_TEST (suite, video_is_untouched_while_there_is_no_game, formats);
  ADD_TABLE_TEST (suite, face_is_mirrored_and_leaves_with_its_sender, formats);
  ADD_TABLE_TEST (suite, fault_is_named_and_changes_nothing, faults);
  ADD_TABLE_TEST (suite, pushed_duck_flies_on_until_the_next_push, pushes);
  ADD_TEST (suite, crosshair_shows_unless_its_hunter_is_away);
  ADD_TEST (suite, duck_flies_over_the_scoreboard);
  ADD_TABLE_TEST (suite, each_part_of_a_round_shows, changes);
}
