/* papertrack: what it finds, where that goes, and what it leaves alone. */
#include <math.h>

#include "tests/paper/tracker.h"
#include "tests/support/client.h"
#include "tests/support/support.h"
#include "tools/pongctl/paper/calibration.h"

/* From a generated sheet's centre to its tag's edge, in the sheet's widths. */
#define TAG_REACH (4.0 / 13)

static Picture *
film_all_sheets (const char *format, int width, int height)
{
  g_autoptr (Tabletop) tabletop = tabletop_new (width, height, tabletop_wide_view, NULL);
  g_autoptr (PaperGame) game = paper_game_new (NULL);

  return picture_from_grey (tabletop_film (tabletop, game->sheets, N_SHEETS), format);
}

static void
assert_finds_all_sheets (Rig *rig, const Picture *video)
{
  g_autoptr (GArray) found = track (rig, video, 0);

  ck_assert_uint_eq (found->len, N_SHEETS);
  for (int i = 0; i < N_CORNERS; i++) {
    assert_near (find_tag (found, TAG_CORNER + i)->centre.x, tabletop_wide_view[i].x, 0.002);
    assert_near (find_tag (found, TAG_CORNER + i)->centre.y, tabletop_wide_view[i].y, 0.002);
  }
}

/* How far the nearest match's worst corner is from a line such as "0, (277.9 327.4), ...", whose
 * corners are pixels and go the other way round. */
static double
match_listed_tag (const char *line, const GArray *found, const Grey *photo)
{
  g_auto (GStrv) numbers = g_regex_split_simple ("[ ,()]+", line, 0, 0);
  double best = INFINITY;

  ck_assert_uint_ge (g_strv_length (numbers), 9);
  for (guint i = 0; i < found->len; i++) {
    const Found *tag = &g_array_index (found, Found, i);
    double worst = tag->id == g_ascii_strtoll (numbers[0], NULL, 10) ? 0 : INFINITY;

    for (int k = 0; k < 4; k++) {
      PongPoint listed = { g_ascii_strtod (numbers[1 + 2 * k], NULL) / photo->width,
        g_ascii_strtod (numbers[2 + 2 * k], NULL) / photo->height };

      worst = fmax (worst, pixels_apart (listed, tag->corners[3 - k], photo));
    }
    best = fmin (best, worst);
  }
  return best;
}

static const struct {
  const char *name;
  guint tags;
} photos[] = {
  { "media/tags/33369213973_9d9bb4cc96_c", 12 },
  { "media/tags/34085369442_304b6bafd9_c", 25 },
  { "media/tags/34139872896_defdb2f8d9_c", 10 },
};

START_TEST (finest_setting_finds_every_tag_in_a_photo)
{
  g_autofree char *jpeg_name = g_strconcat (photos[_i].name, ".jpg", NULL);
  g_autofree char *list_name = g_strconcat (photos[_i].name, ".txt", NULL);
  g_autofree char *jpeg = need_material (jpeg_name);
  g_autofree char *list = need_material (list_name);
  g_autofree Grey *photo = read_jpeg (jpeg, "jpegdec");
  g_autoptr (Rig) rig = tracker_new ("decimate=1");
  g_autoptr (Picture) video = picture_from_grey (photo, "I420");
  g_autoptr (GArray) found = track (rig, video, 0);
  g_autofree char *text = NULL;
  double worst = 0;

  ck_assert (g_file_get_contents (list, &text, NULL, NULL));

  g_auto (GStrv) lines = g_strsplit (g_strstrip (text), "\n", -1);

  for (GStrv line = lines; *line; line++)
    worst = fmax (worst, match_listed_tag (*line, found, photo));
  g_print ("# %u tags, with corners within %.3f px\n", found->len, worst);
  ck_assert_uint_eq (g_strv_length (lines), photos[_i].tags);
  ck_assert_uint_eq (found->len, photos[_i].tags);
  ck_assert_double_lt (worst, 1);
}
END_TEST

START_TEST (corners_go_clockwise_from_the_top_left_and_turn_with_the_angle)
{
  static const PongPoint corners[4] = { { -TAG_REACH, -TAG_REACH }, { TAG_REACH, -TAG_REACH },
    { TAG_REACH, TAG_REACH }, { -TAG_REACH, TAG_REACH } };
  g_autoptr (Rig) rig = tracker_new ("");
  g_autoptr (Tabletop) tabletop = tabletop_new (1280, 720, tabletop_wide_view, NULL);
  g_autofree Grey *page = grey_new_page (42);

  for (int angle = 0; angle < 360; angle += 25) {
    Sheet sheet = { page, { 0.3, 0.6 }, angle };
    const Grey *frame = tabletop_film (tabletop, &sheet, 1);
    g_autoptr (Picture) video = picture_from_grey (frame, "I420");
    g_autoptr (GArray) found = track (rig, video, 0);
    const Found *tag = find_tag (found, 42);

    ck_assert (tag->angle >= 0 && tag->angle < 360);
    ck_assert_double_lt (angle_error (tag, tabletop, &sheet), 1);
    for (int i = 0; i < 4; i++)
      ck_assert_double_lt (
          pixels_apart (tag->corners[i], tabletop_locate (tabletop, &sheet, corners[i]), frame), 1);
  }
}
END_TEST

static const char *const formats[] = { "I420", "NV12", "YV12", "NV21", "Y42B", "NV16", "Y444",
  "GRAY8", "YUY2", "UYVY", "RGBA", "BGRA", "RGBx", "BGRx", "RGB", "BGR" };

START_TEST (every_format_is_read_with_and_without_padding)
{
  g_autoptr (Rig) rig = tracker_new ("");

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++) {
    g_autoptr (Picture) video = film_all_sheets (formats[i], 642, 361);

    assert_finds_all_sheets (rig, video);
    video = picture_pad (video, 22);
    assert_finds_all_sheets (rig, video);
  }
}
END_TEST

static const char *const decimations[] = { "", "decimate=1", "decimate=3", "decimate=8" };

START_TEST (tiny_frames_give_empty_results)
{
  static const int sizes[][2] = { { 1, 1 }, { 2, 300 }, { 300, 3 }, { 15, 15 }, { 16, 16 },
    { 17, 500 }, { 49, 48 }, { 128, 129 } };
  g_autoptr (Rig) rig = tracker_new (decimations[_i]);

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++) {
    g_autoptr (Picture) video = picture_new_white ("I420", sizes[i][0], sizes[i][1]);

    picture_fill_noise (video);

    g_autoptr (GArray) found = track (rig, video, 0);

    ck_assert_uint_eq (found->len, 0);
  }
}
END_TEST

START_TEST (size_can_change_and_the_pipeline_restart)
{
  g_autoptr (Rig) rig = tracker_new ("");
  g_autoptr (Picture) small = film_all_sheets ("I420", 640, 360);
  g_autoptr (Picture) large = film_all_sheets ("NV12", 1920, 1080);

  for (int i = 0; i < 4; i++) {
    assert_finds_all_sheets (rig, small);
    assert_finds_all_sheets (rig, large);
    /* It stops while the detector is at work. */
    picture_free (rig_paint (rig, large, 0));
    gst_element_set_state (rig->pipeline, i % 2 ? GST_STATE_NULL : GST_STATE_READY);
    gst_bus_set_flushing (GST_ELEMENT_BUS (rig->pipeline), TRUE);
    gst_bus_set_flushing (GST_ELEMENT_BUS (rig->pipeline), FALSE);
    rig_play (rig);
  }
}
END_TEST

/* The last puts the sink on the tee's other branch. */
static const char *const passages[] = {
  "papertrack name=overlay decimate=1",
  "tee name=t ! queue ! fakesink async=false t. ! queue ! papertrack name=overlay",
  "tee name=t ! queue ! papertrack name=overlay ! fakesink async=false t. ! queue",
};

START_TEST (video_passes_bit_for_bit)
{
  g_autoptr (Rig) rig = rig_new_custom (passages[_i]);
  g_autoptr (Picture) video = film_all_sheets ("I420", 640, 360);

  rig_play (rig);
  /* From the second on, a frame carries a result. */
  for (int i = 0; i < 3; i++) {
    g_autoptr (Picture) passed = rig_paint (rig, video, i);
    g_autoptr (GstStructure) message = rig_await_message (rig, "pong-regions");
    g_autoptr (GArray) found = read_found (message);

    ck_assert_int_eq (picture_distance (passed, video), 0);
    ck_assert_uint_eq (found->len, N_SHEETS);
  }
}
END_TEST

typedef struct {
  GAsyncQueue *results, *permits;
} Turnstile;

/* Results are posted from the detector's thread, so this holds that up. */
static GstBusSyncReply
hold_detector (GstBus *bus, GstMessage *message, gpointer data)
{
  Turnstile *turnstile = data;

  if (gst_message_has_name (message, "pong-regions")) {
    g_async_queue_push (turnstile->results, gst_message_ref (message));
    g_async_queue_pop (turnstile->permits);
  }
  return GST_BUS_PASS;
}

static void
assert_next_result_is_of (Turnstile *turnstile, int seconds)
{
  g_autoptr (GstMessage) message = g_async_queue_pop (turnstile->results);
  GstClockTime time;

  ck_assert (gst_structure_get_uint64 (gst_message_get_structure (message), "time", &time));
  ck_assert_uint_eq (time, seconds * GST_SECOND);
}

START_TEST (frames_flow_past_a_stuck_detector_which_then_takes_the_newest)
{
  g_autoptr (GAsyncQueue) results = g_async_queue_new (), permits = g_async_queue_new ();
  Turnstile turnstile = { results, permits };
  g_autoptr (Rig) rig = tracker_new ("");
  g_autoptr (Picture) video = picture_new_white ("I420", 320, 240);

  gst_bus_set_sync_handler (GST_ELEMENT_BUS (rig->pipeline), hold_detector, &turnstile, NULL);
  picture_free (rig_paint (rig, video, 0));
  assert_next_result_is_of (&turnstile, 0);
  for (int i = 1; i <= 50; i++)
    picture_free (rig_paint (rig, video, i));
  g_async_queue_push (permits, rig);
  assert_next_result_is_of (&turnstile, 50);
  g_async_queue_push (permits, rig);
}
END_TEST

/* What a subscriber behind glupload hears of @video. */
static json_t *
hear_regions (const Picture *video)
{
  g_autoptr (Rig) rig =
      rig_new_custom ("papertrack ! glupload ! pongoverlay name=overlay port=0 ! gldownload");

  rig_play (rig);

  g_autoptr (TestClient) client = test_client_connect (rig_get_port (rig));

  test_client_send (client, "{'type':'subscribe','topics':['regions'],'id':1}");
  json_decref (test_client_await (client, "ack"));
  g_array_unref (track (rig, video, 3));
  g_array_unref (track (rig, video, 4));
  return test_client_await (client, "regions");
}

static const char *const uploads[] = { "I420", "NV12", "RGBA" };

START_TEST (result_rides_the_next_frame_to_a_subscriber)
{
  g_autoptr (Picture) video = film_all_sheets (uploads[_i], 640, 360);
  g_autoptr (json_t) message = hear_regions (video);
  g_autoptr (GArray) tags = tags_read (message);

  ck_assert_double_eq (json_number_value (json_object_get (message, "time")), 3);
  ck_assert_uint_eq (tags->len, N_SHEETS);
  ck_assert_int_eq (g_array_index (tags, Tag, 0).id, TAG_CORNER);
  assert_near (g_array_index (tags, Tag, 0).centre.x, tabletop_wide_view[0].x, 0.002);
  assert_near (g_array_index (tags, Tag, 0).centre.y, tabletop_wide_view[0].y, 0.002);
}
END_TEST

static const int screens[][2] = { { 1280, 720 }, { 1024, 768 }, { 1920, 1080 }, { 720, 1280 } };

/* A camera that sees exactly the picture must find that the court is its frame. */
START_TEST (projected_markers_are_where_the_calibration_expects_them)
{
  g_autoptr (Picture) video = picture_new_white ("I420", screens[_i][0], screens[_i][1]);
  g_autoptr (Picture) projected = paint_once ("mode=manual corner-markers=true", video, 0);
  g_autoptr (json_t) message = hear_regions (projected);
  g_autoptr (GArray) tags = tags_read (message);
  Calibration calibration = { .projected = TRUE };

  calibration_look (&calibration, tags, 0);
  ck_assert_uint_eq (tags->len, N_CORNERS);
  ck_assert (calibration.fitted);
  for (int i = 0; i < N_CORNERS; i++) {
    PongPoint corner = { i % 2, i >= 2 }, mapped = calibration_to_court (&calibration, corner);

    assert_near (mapped.x, corner.x, 0.003);
    assert_near (mapped.y, corner.y, 0.003);
  }
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, finest_setting_finds_every_tag_in_a_photo, photos);
  ADD_TEST (suite, corners_go_clockwise_from_the_top_left_and_turn_with_the_angle);
  ADD_TEST (suite, every_format_is_read_with_and_without_padding);
  ADD_TABLE_TEST (suite, tiny_frames_give_empty_results, decimations);
  ADD_TEST (suite, size_can_change_and_the_pipeline_restart);
  ADD_TABLE_TEST (suite, video_passes_bit_for_bit, passages);
  ADD_TEST (suite, frames_flow_past_a_stuck_detector_which_then_takes_the_newest);
  ADD_TABLE_TEST (suite, result_rides_the_next_frame_to_a_subscriber, uploads);
  ADD_TABLE_TEST (suite, projected_markers_are_where_the_calibration_expects_them, screens);
}
