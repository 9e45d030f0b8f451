/* birddetect with no model: what counts as a bird, and what does not. */
#include <math.h>

#include "tests/birds/watch.h"
#include "tests/support/support.h"

#define WIDTH 640
#define HEIGHT 360
/* By this frame, a bird that flew from the first must be reported. */
#define SETTLED 12

typedef struct {
  const char *format;
  int width, height;
  double speed, span; /* the bird's, in frame widths */
  double pan;         /* pixels a frame */
  gboolean untimed;
} Flight;

static SkyBird
locate (const Flight *flight, int frame)
{
  return (SkyBird){ 0.2 + flight->speed * frame / FRAME_RATE, 0.3, flight->span };
}

static Picture *
film (Sky *sky, const Flight *flight, int frame)
{
  const guint8 *luma = sky_film (sky, flight->pan * frame);

  sky_add_bird (sky, locate (flight, frame), frame / FRAME_RATE);
  return picture_from_luma (luma, flight->format, flight->width, flight->height);
}

/* Checks a second of @flight, and returns the one id that the bird had. */
static int
follow (Rig *rig, const Flight *flight)
{
  g_autoptr (Sky) sky = sky_new (flight->width, flight->height);
  int id = 0;

  for (int frame = 0; frame < FRAME_RATE; frame++) {
    g_autoptr (Picture) video = film (sky, flight, frame);
    g_autoptr (GArray) birds =
        watch (rig, video, flight->untimed ? NO_TIMESTAMP : frame / FRAME_RATE);
    SkyBird truth = locate (flight, frame);
    const PongRegion *bird = find_bird (birds, truth.x, truth.y, MAX (truth.span, 0.02) / 2);

    ck_assert_msg (birds->len == (bird != NULL), "a false bird in frame %d", frame);
    ck_assert_msg (bird || frame < SETTLED, "no bird in frame %d", frame);
    if (bird) {
      id = id ? id : bird->id;
      ck_assert_int_eq (bird->id, id);
      assert_near (bird->w, truth.span, truth.span / 2);
    }
  }
  return id;
}

static const Flight flights[] = {
  { "I420", WIDTH, HEIGHT, 0.2, 0.03 },
  { "I420", WIDTH, HEIGHT, 0.7, 0.03 },
  { "I420", WIDTH, HEIGHT, 0.04, 0.02 },
  { "I420", WIDTH, HEIGHT, 0.2, 0.008 },
  { "I420", WIDTH, HEIGHT, 0.3, 0.12 },
  { "I420", WIDTH, HEIGHT, 0.1, 0.03, .pan = 5.3 },
  { "I420", WIDTH, HEIGHT, 0.2, 0.03, .untimed = TRUE },
  { "NV12", 1920, 1080, 0.2, 0.02 },
  { "YUY2", 360, 640, 0.2, 0.04 },
  { "BGRx", 321, 241, 0.2, 0.04 },
};

START_TEST (flying_bird_is_followed_under_one_id)
{
  g_autoptr (Rig) rig = watcher_new ("");

  ck_assert_int_eq (follow (rig, &flights[_i]), 1);
}
END_TEST

START_TEST (bird_has_a_new_id_after_a_change_of_size_or_a_step_back_in_time)
{
  g_autoptr (Rig) rig = watcher_new ("");

  ck_assert_int_eq (follow (rig, &flights[0]), 1);
  ck_assert_int_eq (follow (rig, &flights[0]), 2);
  ck_assert_int_eq (follow (rig, &flights[G_N_ELEMENTS (flights) - 1]), 3);
}
END_TEST

static const struct {
  double gap, jump; /* half way: seconds with no frame, and pixels that the scenery moves at once */
  int last_id;
} breaks[] = {
  { 0, 0, 1 },
  { 2.1, 0, 2 },
  { 0, 1.5 * WIDTH, 2 },
};

START_TEST (bird_has_a_new_id_after_a_gap_or_a_cut)
{
  g_autoptr (Rig) rig = watcher_new ("");
  g_autoptr (Sky) sky = sky_new (WIDTH, HEIGHT);
  g_autoptr (GArray) birds = NULL;

  for (int frame = 0; frame <= 4 * SETTLED; frame++) {
    gboolean after = frame > 2 * SETTLED;
    const guint8 *luma = sky_film (sky, after * breaks[_i].jump);

    sky_add_bird (sky, locate (&flights[0], frame), frame / FRAME_RATE);

    g_autoptr (Picture) video = picture_from_luma (luma, "I420", WIDTH, HEIGHT);

    g_clear_pointer (&birds, g_array_unref);
    birds = watch (rig, video, frame / FRAME_RATE + after * breaks[_i].gap);
  }
  ck_assert_uint_eq (birds->len, 1);
  ck_assert_int_eq (g_array_index (birds, PongRegion, 0).id, breaks[_i].last_id);
}
END_TEST

/* The birds that ride on this frame as it leaves, or NULL if no result does. */
static GArray *
pass_frame (Rig *rig, Sky *sky, const Flight *flight, int frame)
{
  g_autoptr (Picture) video = film (sky, flight, frame);
  g_autoptr (Picture) passed = rig_paint (rig, video, frame / FRAME_RATE);
  g_autoptr (GstSample) sample = NULL;

  ck_assert_int_eq (picture_distance (video, passed), 0);
  gst_structure_free (rig_await_message (rig, PONG_REGIONS_NAME));
  g_object_get (rig->sink, "last-sample", &sample, NULL);

  const GstStructure *found =
      pong_regions_next (gst_sample_get_buffer (sample), &(gpointer){ NULL });

  return found ? read_birds (found) : NULL;
}

START_TEST (result_is_moved_on_to_the_frame_that_it_rides_on_but_not_past_a_flush)
{
  const Flight *fast = &flights[1];
  g_autoptr (Rig) rig = watcher_new ("");
  g_autoptr (Sky) sky = sky_new (WIDTH, HEIGHT);

  for (int frame = 0; frame < SETTLED; frame++) {
    g_autoptr (GArray) birds = pass_frame (rig, sky, fast, frame);

    ck_assert ((birds != NULL) == (frame > 0));
  }

  g_autoptr (GArray) birds = pass_frame (rig, sky, fast, SETTLED);

  ck_assert_uint_eq (birds->len, 1);
  assert_near (g_array_index (birds, PongRegion, 0).x, locate (fast, SETTLED).x,
      fast->speed / FRAME_RATE / 4);

  gst_element_send_event (rig->source, gst_event_new_flush_start ());
  gst_element_send_event (rig->source, gst_event_new_flush_stop (TRUE));
  ck_assert_ptr_null (pass_frame (rig, sky, fast, SETTLED + 1));

  g_autoptr (GArray) after = pass_frame (rig, sky, fast, SETTLED + 2);

  ck_assert_uint_eq (after->len, 0);
}
END_TEST

typedef struct {
  double pan;   /* pixels a frame, from frame 10 to frame 50 */
  double shake; /* pixels */
  double flicker;
  int noise;
  int cut_every, stray_every; /* frames */
} Trouble;

static const Trouble troubles[] = {
  { .pan = 0.3 },
  { .pan = 1.7 },
  { .pan = -6 },
  { .pan = 23.5 },
  { .pan = 60 },
  { .pan = 130 },
  { .shake = 9 },
  { .flicker = 0.12 },
  { .noise = 12 },
  { .pan = 3, .shake = 4, .flicker = 0.05, .noise = 6 },
  { .cut_every = 7 },
  { .pan = 4, .cut_every = 20 },
  { .stray_every = 9 },
};

static Picture *
film_trouble (Sky *sky, const Trouble *trouble, int frame, GRand *random)
{
  int cuts = trouble->cut_every ? frame / trouble->cut_every : 0;
  double pan = trouble->pan * CLAMP (frame - 10, 0, 40) + trouble->shake * sin (frame) + 777 * cuts;
  double gain = 1 + trouble->flicker * sin (2 * frame);
  guint8 *luma = sky_film (sky, pan);

  /* This one is part of the picture, like a bird in a photograph. */
  sky_add_bird (sky, (SkyBird){ 0.6 - pan / WIDTH, 0.4, 0.03 }, 0);
  if (trouble->stray_every && frame % trouble->stray_every == 0)
    sky_add_bird (sky, (SkyBird){ 0.1 + frame / 100.0, 0.2, 0.03 }, 0);
  for (int i = 0; i < WIDTH * HEIGHT; i++) {
    double level = luma[i] * gain + g_rand_int_range (random, -trouble->noise, trouble->noise + 1);

    luma[i] = CLAMP (level, 0, 255);
  }
  return picture_from_luma (luma, "I420", WIDTH, HEIGHT);
}

START_TEST (still_picture_has_no_birds_whatever_the_camera_does)
{
  g_autoptr (Rig) rig = watcher_new ("");
  g_autoptr (Sky) sky = sky_new (WIDTH, HEIGHT);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int frame = 0; frame < 70; frame++) {
    g_autoptr (Picture) video = film_trouble (sky, &troubles[_i], frame, random);
    g_autoptr (GArray) birds = watch (rig, video, frame / FRAME_RATE);

    ck_assert_msg (birds->len == 0, "a bird in frame %d", frame);
  }
}
END_TEST

static const int awkward_sizes[][2] = { { 1, 1 }, { 19, 19 }, { 20, 20 }, { 23, 67 }, { 4000, 3 },
  { 2000, 61 } };

START_TEST (noise_of_any_size_has_no_birds)
{
  g_autoptr (Rig) rig = watcher_new ("");
  g_autoptr (Picture) video =
      picture_new_white ("I420", awkward_sizes[_i][0], awkward_sizes[_i][1]);

  for (int frame = 0; frame < 10; frame++) {
    g_autoptr (GArray) birds = watch (rig, video, frame / FRAME_RATE);

    ck_assert_uint_eq (birds->len, 0);
    picture_fill_noise (video);
  }
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, flying_bird_is_followed_under_one_id, flights);
  ADD_TEST (suite, bird_has_a_new_id_after_a_change_of_size_or_a_step_back_in_time);
  ADD_TABLE_TEST (suite, bird_has_a_new_id_after_a_gap_or_a_cut, breaks);
  ADD_TEST (suite, result_is_moved_on_to_the_frame_that_it_rides_on_but_not_past_a_flush);
  ADD_TABLE_TEST (suite, still_picture_has_no_birds_whatever_the_camera_does, troubles);
  ADD_TABLE_TEST (suite, noise_of_any_size_has_no_birds, awkward_sizes);
}
