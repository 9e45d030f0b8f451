/* birddetect with a model: a real one, tiny ones, and wrong ones. */
#include <gst/app/app.h>
#include <string.h>

#include "tests/birds/tiny-model.h"
#include "tests/birds/watch.h"
#include "tests/support/support.h"

#define YOLOX "media/model/yolox_nano.onnx"
#define MOTION_CONFIDENCE 0.15

/* Repeats one frame until @count birds are reported. Time stands still, so that the model's speed
 * makes no difference; a model that finds nothing shows as the test's timeout. */
static GArray *
stare (Rig *rig, const Picture *video, guint count)
{
  for (;;) {
    g_autoptr (GArray) birds = watch (rig, video, 0);

    if (birds->len >= count)
      return g_steal_pointer (&birds);
    g_usleep (G_USEC_PER_SEC / 200);
  }
}

static Picture *
decode_first_frame (const char *path)
{
  gst_init (NULL, NULL);

  g_autoptr (GstElement) pipeline =
      gst_parse_launch ("filesrc name=file ! decodebin ! appsink name=sink", NULL);
  g_autoptr (GstElement) sink = gst_bin_get_by_name (GST_BIN (pipeline), "sink");

  gst_child_proxy_set (GST_CHILD_PROXY (pipeline), "file::location", path, NULL);
  gst_element_set_state (pipeline, GST_STATE_PAUSED);

  g_autoptr (GstSample) sample = gst_app_sink_pull_preroll (GST_APP_SINK (sink));

  gst_element_set_state (pipeline, GST_STATE_NULL);
  return picture_from_sample (sample);
}

/* Whichever comes first of Mesa and ONNX Runtime chooses the process's C++ library. */
static const char *const pipelines[] = {
  "birddetect name=overlay",
  "videoconvert ! video/x-raw,format=YUY2 ! birddetect name=overlay",
  "videoconvert ! video/x-raw,format=BGRx ! birddetect name=overlay",
  "birddetect name=overlay ! glupload ! duckoverlay ! gldownload",
};

static void
assert_yolox_finds_the_first_bird (const char *middle)
{
  g_autofree char *model = need_material (YOLOX);
  g_autofree char *clip = need_material ("media/birds/V_BIRD_017.mp4");
  g_autoptr (Picture) video = decode_first_frame (clip);
  g_autoptr (Rig) rig = rig_new_custom (middle);

  g_object_set (rig->overlay, "model", model, "motion", FALSE, NULL);
  rig_play (rig);

  g_autoptr (GArray) birds = stare (rig, video, 1);
  const PongRegion *bird = find_bird (birds, 306 / 640.0, 67 / 512.0, 0.015);

  ck_assert_ptr_nonnull (bird);
  ck_assert_double_gt (bird->confidence, MOTION_CONFIDENCE);
  assert_near (bird->w * 640, 17, 8);
}

START_TEST (yolox_finds_a_real_bird_in_a_still_frame)
{
  need_onnx ();
  assert_yolox_finds_the_first_bird (pipelines[_i]);
}
END_TEST

START_TEST (model_loads_before_gl_does)
{
  need_onnx ();
  assert_yolox_finds_the_first_bird (pipelines[0]);
  assert_yolox_finds_the_first_bird (pipelines[G_N_ELEMENTS (pipelines) - 1]);
}
END_TEST

static const struct {
  TinyModel model;
  float side;
  const char *video;
} v8_cases[] = {
  { { { 1, 3, 64, 64 }, { 1, 84, 2 } }, 64, "format=RGB,width=90,height=90" },
  { { { OPEN_SIZE, 3, OPEN_SIZE, OPEN_SIZE }, { 1, 84, 2 } }, 640,
      "format=RGB,width=91,height=91" },
};

/* This model sees a bird at the same place in any white picture, if white is given to it as 1. */
START_TEST (v8_layout_is_read_in_the_whole_frame_and_in_tiles)
{
  need_onnx ();

  const float side = v8_cases[_i].side;
  const float values[84][2] = { { side / 2 }, { side / 2 }, { side / 8 }, { side / 16 },
    [4 + 14] = { 0.75F } };
  g_autofree char *path = tiny_model_write (&v8_cases[_i].model, &values[0][0]);
  g_autofree char *properties = g_strdup_printf ("model=\"%s\"", path);
  g_autoptr (Rig) rig = watcher_new (properties);
  g_autoptr (Picture) video = picture_new (v8_cases[_i].video, (Color){ { 255, 255, 255, 255 } });
  g_autoptr (GArray) birds = stare (rig, video, 5);
  const PongRegion *whole = find_bird (birds, 0.5, 0.5, 0.01);

  ck_assert_ptr_nonnull (whole);
  assert_near (whole->w, 1 / 8.0, 0.01);
  assert_near (whole->h, 1 / 16.0, 0.01);
  assert_near (whole->confidence, 0.75, 0.01);
  ck_assert_ptr_nonnull (find_bird (birds, 0.28, 0.28, 0.02));
  ck_assert_ptr_nonnull (find_bird (birds, 0.72, 0.72, 0.02));
}
END_TEST

static const char *const awkward_videos[] = { "format=I420,width=1,height=1",
  "format=NV12,width=3,height=999", "format=UYVY,width=321,height=241",
  "format=GRAY8,width=2000,height=2",
  "format=I420,width=720,height=576,pixel-aspect-ratio=64/45,interlace-mode=interleaved" };

START_TEST (model_is_shown_video_of_any_shape)
{
  need_onnx ();

  /* The bird is at the very corner, which even the thinnest picture fills. */
  const float values[84] = { 0.5F, 0.5F, 1, 1, [4 + 14] = 1 };
  g_autofree char *path = tiny_model_write (&(TinyModel){ { 1, 3, 64, 64 }, { 1, 84, 1 } }, values);
  g_autofree char *properties = g_strdup_printf ("model=\"%s\"", path);
  g_autoptr (Rig) rig = watcher_new (properties);
  g_autoptr (Picture) video = picture_new (awkward_videos[_i], (Color){ { 235, 128, 128, 255 } });
  g_autoptr (GArray) birds = stare (rig, video, 1);

  ck_assert_ptr_nonnull (find_bird (birds, 0, 0, 0.71));
}
END_TEST

static void
assert_refused (const char *model, gboolean motion, const char *cause)
{
  g_autoptr (Rig) rig = rig_new_custom ("birddetect name=overlay");

  g_object_set (rig->overlay, "model", model, "motion", motion, NULL);
  ck_assert_int_eq (
      gst_element_set_state (rig->pipeline, GST_STATE_PLAYING), GST_STATE_CHANGE_FAILURE);

  g_autofree char *error = rig_await_error (rig);

  ck_assert_msg (strstr (error, cause), "no '%s' in: %s", cause, error);
}

static const struct {
  TinyModel model;
  const char *cause;
} wrong_models[] = {
  { { { 1, 3, 64, 64 }, { 1, 1000 } }, "its output is [1,1000]. Use YOLOX" },
  { { { 1, 3, 64, 64 }, { 1, 252, 85 } }, "its output is [1,252,85]" },
  { { { 1, 3, 64, 64 }, { 1, 300, 6 } }, "its output is [1,300,6]" },
  { { { 1, 64, 64, 3 }, { 1, 84, 2 } }, "its input is [1,64,64,3]" },
  { { { 1, 3, 50000, 50000 }, { 1, 84, 2 } }, "its input is [1,3,50000,50000]" },
  { { { 1, 3, 64, 64 }, { 1, 84, 2 }, .takes_half_floats = TRUE }, "must be float32" },
};

START_TEST (model_of_another_kind_is_refused_with_the_reason)
{
  need_onnx ();

  g_autofree char *path = tiny_model_write (&wrong_models[_i].model, NULL);

  assert_refused (path, TRUE, wrong_models[_i].cause);
}
END_TEST

START_TEST (what_is_no_model_is_refused_with_the_reason)
{
  g_autofree char *text = scratch_file ("notes.onnx", "This is not a model.\n");

  assert_refused (text, TRUE, HAVE_ONNX ? "notes.onnx': ONNX Runtime says" : "tools/setup birds");
  assert_refused ("/nonexistent.onnx", TRUE, "'/nonexistent.onnx': No such file");
  assert_refused (NULL, FALSE, "Set model=FILE");
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, yolox_finds_a_real_bird_in_a_still_frame, pipelines);
  ADD_TEST (suite, model_loads_before_gl_does);
  ADD_TABLE_TEST (suite, v8_layout_is_read_in_the_whole_frame_and_in_tiles, v8_cases);
  ADD_TABLE_TEST (suite, model_is_shown_video_of_any_shape, awkward_videos);
  ADD_TABLE_TEST (suite, model_of_another_kind_is_refused_with_the_reason, wrong_models);
  ADD_TEST (suite, what_is_no_model_is_refused_with_the_reason);
}
