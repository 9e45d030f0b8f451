/* birddetect's arithmetic: YOLO's numbers, tiles and tracks. */
#include <float.h>

#include "gst/detect/tiles.h"
#include "gst/detect/tracks.h"
#include "gst/detect/yolo.h"
#include "tests/support/picture.h"
#include "tests/support/support.h"

enum { PERSON = 0, BIRD = 14, KITE = 33 };

#define SIDE 64
#define CELLS (8 * 8 + 4 * 4 + 2 * 2)

static GArray *
decode (const gint64 *shape, const void *output)
{
  GArray *sightings = g_array_new (FALSE, FALSE, sizeof (PongSighting));
  PongYolo yolo;

  ck_assert (pong_yolo_init (&yolo, SIDE, SIDE, shape, 3));
  pong_yolo_decode (&yolo, output, sightings);
  return sightings;
}

static void
assert_sighting (const GArray *sightings, guint index, PongSighting expected)
{
  const PongSighting *found = &g_array_index (sightings, PongSighting, index);

  assert_near (found->box.x, expected.box.x, 1e-4);
  assert_near (found->box.y, expected.box.y, 1e-4);
  assert_near (found->box.w, expected.box.w, 1e-4);
  assert_near (found->box.h, expected.box.h, 1e-4);
  assert_near (found->confidence, expected.confidence, 1e-4);
  ck_assert_double_eq (found->evidence, expected.evidence);
}

START_TEST (yolox_boxes_are_placed_by_their_cell_and_stride)
{
  static float output[CELLS][85] = {
    [8 * 8 + 4 * 2 + 1] = { 0.5F, 0.25F, 0, -G_LN2, 0.8F, [5 + BIRD] = 0.5F },
    [3] = { 0, 0, 0, 0, 0.3F, [5 + BIRD] = 0.6F },
    [5] = { 0, 0, 0, 0, 1, [5 + PERSON] = 1 },
  };
  g_autoptr (GArray) sightings = decode ((gint64[]){ 1, CELLS, 85 }, output);

  ck_assert_uint_eq (sightings->len, 1);
  assert_sighting (sightings, 0, (PongSighting){ { 24, 36, 16, 8 }, 0.4, 1 });
}
END_TEST

START_TEST (overlapping_boxes_leave_the_surest_and_a_kite_is_no_evidence)
{
  static float output[84][CELLS] = { { 20, 22, 50 }, { 30, 30, 10 }, { 10, 10, 6 }, { 8, 8, 4 },
    [4 + BIRD] = { 0.5F, 0.9F }, [4 + KITE] = { 0, 0, 0.7F } };
  g_autoptr (GArray) sightings = decode ((gint64[]){ 1, 84, CELLS }, output);

  ck_assert_uint_eq (sightings->len, 2);
  assert_sighting (sightings, 0, (PongSighting){ { 22, 30, 10, 8 }, 0.9, 1 });
  assert_sighting (sightings, 1, (PongSighting){ { 50, 10, 6, 4 }, 0.7, 0 });
}
END_TEST

START_TEST (wild_numbers_give_only_boxes_within_the_input)
{
  static const float wild[] = { NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, 0, 1, -1, 30, 200 };
  const gint64 shape[][3] = { { 1, CELLS, 85 }, { 1, 84, 80 } };
  static float output[CELLS * 85];
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint count = 0;

  for (int round = 0; round < 200; round++) {
    for (gsize i = 0; i < G_N_ELEMENTS (output); i++)
      output[i] = wild[g_rand_int_range (random, 0, G_N_ELEMENTS (wild))];

    g_autoptr (GArray) sightings = decode (shape[round % 2], output);

    for (guint i = 0; i < sightings->len; i++, count++) {
      const PongSighting *found = &g_array_index (sightings, PongSighting, i);

      ck_assert (pong_box_contains (
          &(PongBox){ SIDE / 2.0, SIDE / 2.0, SIDE, SIDE }, found->box.x, found->box.y));
      ck_assert (found->box.w > 0 && found->box.w <= SIDE && found->box.h <= SIDE);
      ck_assert (found->confidence > 0 && found->confidence <= 1);
    }
  }
  ck_assert_uint_gt (count, 0);
}
END_TEST

START_TEST (each_layout_gets_its_own_order_range_and_padding)
{
  const guint8 rgb[] = { 255, 102, 51 };
  const float expected[][6] = { { 51, 114, 102, 114, 255, 114 },
    { 1, 114 / 255.0F, 0.4F, 114 / 255.0F, 0.2F, 114 / 255.0F } };
  const PongYoloLayout layouts[] = { PONG_YOLO_X, PONG_YOLO_V8 };

  for (int i = 0; i < 2; i++) {
    float input[6];

    pong_yolo_encode (&(PongYolo){ layouts[i], 2, 1 }, rgb, 1, 1, sizeof rgb, input);
    for (int k = 0; k < 6; k++)
      assert_near (input[k], expected[i][k], 1e-6);
  }
}
END_TEST

static const struct {
  int width, height, columns, rows;
} grids[] = { { 640, 512, 3, 2 }, { 1920, 1080, 6, 3 }, { 1080, 1920, 3, 6 }, { 7680, 4320, 8, 5 },
  { 321, 241, 3, 2 }, { 1, 1, 1, 1 } };

START_TEST (tiles_follow_the_frame_size_and_cover_it)
{
  int width = grids[_i].width, height = grids[_i].height;
  PongTiles tiles = pong_tiles_plan (width, height, 416);
  GstVideoRectangle last = { 0 };

  ck_assert_int_eq (tiles.columns, grids[_i].columns);
  ck_assert_int_eq (tiles.rows, grids[_i].rows);
  ck_assert_int_eq (pong_tiles_get (&tiles, 0).w, width);
  for (int turn = 1; turn <= tiles.columns * tiles.rows; turn++) {
    GstVideoRectangle tile = pong_tiles_get (&tiles, turn);

    ck_assert_int_le (tile.x, last.x + 0.81 * last.w);
    ck_assert_int_le (tile.y, last.y + 0.81 * last.h);
    last = tile;
  }
  ck_assert_int_eq (last.x + last.w, width);
  ck_assert_int_eq (last.y + last.h, height);
}
END_TEST

static GArray *
list_sightings (const double (*places)[2], guint count)
{
  GArray *sightings = g_array_new (FALSE, FALSE, sizeof (PongSighting));

  for (guint i = 0; i < count; i++) {
    PongSighting sighting = { { places[i][0], places[i][1], 0.02, 0.02 }, 0.5, 1 };

    g_array_append_val (sightings, sighting);
  }
  return sightings;
}

START_TEST (birds_keep_their_ids_as_they_cross_unseen)
{
  g_autoptr (PongTracks) tracks = pong_tracks_new ();

  for (int frame = 0; frame <= 30; frame++) {
    const PongView view = { frame / 30.0 };
    const double places[][2] = { { 0.35 + frame / 100.0, 0.3 }, { 0.65 - frame / 100.0, 0.3 } };
    g_autoptr (GArray) sightings = list_sightings (places, frame >= 14 && frame <= 16 ? 0 : 2);

    pong_tracks_add_motion (tracks, &view, sightings);

    g_autoptr (GArray) birds = pong_tracks_list_birds (tracks, &view);

    ck_assert_uint_eq (birds->len, frame < 2 ? 0 : 2);
    for (guint i = 0; i < birds->len; i++)
      assert_near (g_array_index (birds, PongTrackedBird, i).box.x, places[i][0], 1e-6);
  }
}
END_TEST

START_TEST (perched_bird_takes_two_looks_to_prove_and_three_to_lose)
{
  const guint seen[] = { 1, 1, 0, 0, 0 }, reported[] = { 0, 1, 1, 1, 0 };
  g_autoptr (PongTracks) tracks = pong_tracks_new ();
  g_autoptr (GArray) none = list_sightings (NULL, 0);

  for (gsize i = 0; i < G_N_ELEMENTS (seen); i++) {
    const PongView then = { i * 0.5 }, now = { then.seconds + 0.3 };
    g_autoptr (GArray) sightings = list_sightings ((const double[][2]){ { 0.5, 0.3 } }, seen[i]);

    pong_tracks_add_motion (tracks, &now, none);
    pong_tracks_add_look (tracks, &then, &(PongBox){ 0.5, 0.5, 1, 1 }, sightings);

    g_autoptr (GArray) birds = pong_tracks_list_birds (tracks, &now);

    ck_assert_uint_eq (birds->len, reported[i]);
  }
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, yolox_boxes_are_placed_by_their_cell_and_stride);
  ADD_TEST (suite, overlapping_boxes_leave_the_surest_and_a_kite_is_no_evidence);
  ADD_TEST (suite, wild_numbers_give_only_boxes_within_the_input);
  ADD_TEST (suite, each_layout_gets_its_own_order_range_and_padding);
  ADD_TABLE_TEST (suite, tiles_follow_the_frame_size_and_cover_it, grids);
  ADD_TEST (suite, birds_keep_their_ids_as_they_cross_unseen);
  ADD_TEST (suite, perched_bird_takes_two_looks_to_prove_and_three_to_lose);
}
