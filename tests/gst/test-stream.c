/* The element in a pipeline: time, seeks, neighbours, state changes and properties. */

#include <gst/app/app.h>
#include <gst/controller/controller.h>
#include <gst/gl/gl.h>
#include <malloc.h>
#include <math.h>

#include "tests/support/rig.h"
#include "tests/support/support.h"

/* Auto mode's ball at 1280 wide: 0.315 crossings a second, of 0.84375 widths. */
#define PIXELS_A_FRAME (0.315 * 0.84375 * 1280 / 60)

/* 30 days are a whole number of crossings, so the ball is in the middle again. */
static const double starts[] = { 0, 30 * 24 * 3600, NO_TIMESTAMP };

START_TEST (ball_moves_evenly_at_any_age_and_with_no_timestamps)
{
  g_autoptr (Picture) video = picture_new_white ("I420", 1280, 720);
  g_autoptr (Rig) rig = rig_new (ONLY_BALL);

  for (int i = 0; i < 20; i++) {
    g_autoptr (Picture) picture =
        rig_paint (rig, video, starts[_i] == NO_TIMESTAMP ? NO_TIMESTAMP : starts[_i] + i / 60.0);

    assert_near (picture_find (picture, 128).x, 640 + i * PIXELS_A_FRAME, 0.2);
  }
}
END_TEST

static Picture *
preroll_at (GstElement *pipeline, GstClockTime position)
{
  g_autoptr (GstElement) sink = gst_bin_get_by_name (GST_BIN (pipeline), "sink");

  gst_element_get_state (pipeline, NULL, NULL, GST_CLOCK_TIME_NONE);
  ck_assert (gst_element_seek_simple (pipeline, GST_FORMAT_TIME, GST_SEEK_FLAG_FLUSH, position));
  gst_element_get_state (pipeline, NULL, NULL, GST_CLOCK_TIME_NONE);

  g_autoptr (GstSample) sample = gst_app_sink_pull_preroll (GST_APP_SINK (sink));

  return picture_from_sample (sample);
}

START_TEST (seeking_back_gives_the_same_frame)
{
  gst_init (NULL, NULL);

  g_autoptr (GstElement) pipeline = gst_parse_launch (
      "videotestsrc pattern=smpte75 ! glupload ! pongoverlay ! gldownload ! appsink name=sink",
      NULL);

  gst_element_set_state (pipeline, GST_STATE_PAUSED);

  g_autoptr (Picture) first = preroll_at (pipeline, 1700 * GST_MSECOND);
  g_autoptr (Picture) later = preroll_at (pipeline, 9 * GST_SECOND);
  g_autoptr (Picture) again = preroll_at (pipeline, 1700 * GST_MSECOND);

  ck_assert_int_gt (picture_distance (first, later), 100);
  ck_assert_int_eq (picture_distance (first, again), 0);
  gst_element_set_state (pipeline, GST_STATE_NULL);
}
END_TEST

static const char *const tees[] = {
  "tee name=tee ! queue ! appsink name=other sync=false "
  "tee. ! queue ! glupload ! pongoverlay name=overlay bg-alpha=1 ! gldownload",
  "glupload ! tee name=tee ! queue ! gldownload ! appsink name=other sync=false "
  "tee. ! queue ! pongoverlay name=overlay bg-alpha=1 ! gldownload",
};

START_TEST (other_branch_of_a_tee_is_not_painted_on)
{
  g_autoptr (Picture) video = picture_new_white ("I420", 320, 240);
  g_autoptr (Rig) rig = rig_new_custom (tees[_i]);
  g_autoptr (GstElement) other_sink = gst_bin_get_by_name (GST_BIN (rig->pipeline), "other");

  picture_fill_noise (video);
  rig_play (rig);
  for (int i = 0; i < 3; i++) {
    g_autoptr (Picture) painted = rig_paint (rig, video, i);
    g_autoptr (GstSample) sample = gst_app_sink_pull_sample (GST_APP_SINK (other_sink));
    g_autoptr (Picture) other = picture_from_sample (sample);

    ck_assert_int_gt (picture_distance (painted, video), 100);
    ck_assert_int_eq (picture_distance (other, video), 0);
  }
}
END_TEST

static int
count_entries (const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  int count = 0;

  while (g_dir_read_name (folder))
    count++;
  return count;
}

static void
cycle (Rig *rig, const Picture *video, guint port, int times)
{
  for (int i = 0; i < times; i++) {
    rig_play (rig);
    picture_free (rig_paint (rig, video, 0));
    ck_assert_uint_eq (rig_get_port (rig), port);
    gst_element_set_state (rig->pipeline, GST_STATE_NULL);
  }
}

#ifdef __SANITIZE_ADDRESS__
size_t __sanitizer_get_current_allocated_bytes (void);
#define count_heap_bytes __sanitizer_get_current_allocated_bytes
#else
#define count_heap_bytes() mallinfo2 ().uordblks
#endif

START_TEST (two_hundred_restarts_leak_nothing_and_bind_the_port_again)
{
  g_autoptr (Picture) video = picture_new_white ("I420", 320, 240);
  g_autoptr (Rig) rig = rig_new ("port=0");
  guint port = rig_get_port (rig);

  gst_element_set_state (rig->pipeline, GST_STATE_NULL);
  g_object_set (rig->overlay, "port", port, NULL);
  cycle (rig, video, port, 20);

  int descriptors = count_entries ("/proc/self/fd");
  int threads = count_entries ("/proc/self/task");
  gssize least_growth = G_MAXSSIZE;

  /* The driver grows a cache now and then. A leak would show in every batch. */
  for (int batch = 0; batch < 4; batch++) {
    gssize heap = count_heap_bytes ();

    cycle (rig, video, port, 50);
    least_growth = MIN (least_growth, (gssize) count_heap_bytes () - heap);
  }
  ck_assert_int_eq (count_entries ("/proc/self/fd"), descriptors + 200 * LWS_DESCRIPTORS_LEAKED);
  /* GLib's thread pool keeps an idle one or two. */
  ck_assert_int_le (count_entries ("/proc/self/task"), threads + 2);
  ck_assert_int_lt (least_growth / 50, 1024);
}
END_TEST

START_TEST (display_that_works_is_not_replaced)
{
  g_autoptr (Picture) video = picture_new_white ("RGBA", 320, 240);
  g_autoptr (GstGLDisplay) display = gst_gl_display_new_with_type (GST_GL_DISPLAY_TYPE_EGL_DEVICE);
  g_autoptr (Rig) rig = rig_new_custom ("glupload ! pongoverlay name=overlay ! gldownload");
  g_autoptr (GstContext) context = gst_context_new (GST_GL_DISPLAY_CONTEXT_TYPE, TRUE);

  gst_context_set_gl_display (context, display);
  gst_element_set_context (rig->pipeline, context);
  rig_play (rig);
  picture_free (rig_paint (rig, video, 0));
  ck_assert_ptr_eq (GST_GL_BASE_FILTER (rig->overlay)->display, display);
}
END_TEST

START_TEST (two_overlays_in_nested_bins_share_the_mended_display)
{
  g_autoptr (Picture) video = picture_new_white ("NV12", 640, 360);
  g_autoptr (Rig) rig = rig_new_custom (
      "glupload ! ( pongoverlay name=overlay mode=manual" ONLY_BALL ") ! "
      "pongoverlay bg-alpha=1 mode=manual manual-ball-x=-1" ONLY_BALL "! gldownload");

  rig_play (rig);

  g_autoptr (Picture) picture = rig_paint (rig, video, 0);

  assert_near (picture_find (picture, 128).x, 320, 0.5);
}
END_TEST

START_TEST (headless_pipelines_share_a_context_that_outlives_either)
{
  g_autoptr (Picture) video = picture_new_white ("I420", 320, 240);
  g_autoptr (Rig) rig = rig_new ("");
  g_autoptr (Picture) before = rig_paint (rig, video, 1);

  Rig *other = rig_new ("");

  picture_free (rig_paint (other, video, 0));
  ck_assert_ptr_eq (
      GST_GL_BASE_FILTER (other->overlay)->context, GST_GL_BASE_FILTER (rig->overlay)->context);
  rig_free (other);

  g_autoptr (Picture) after = rig_paint (rig, video, 1);

  ck_assert_int_eq (picture_distance (before, after), 0);
}
END_TEST

START_TEST (missing_driver_is_an_error_that_says_what_to_install)
{
  g_setenv ("__EGL_VENDOR_LIBRARY_FILENAMES", "/dev/null", TRUE);

  g_autoptr (Rig) rig = rig_new_custom ("glupload ! pongoverlay name=overlay ! gldownload");
  g_autofree char *error = rig_fail_to_start (rig);

  ck_assert_ptr_nonnull (strstr (error, "libegl-mesa0"));
}
END_TEST

START_TEST (frame_too_large_for_the_driver_is_an_error_that_names_the_limit)
{
  g_autoptr (Rig) rig = rig_new_custom ("fakesink videotestsrc ! video/x-raw,width=100000,height=2 "
                                        "! glupload ! pongoverlay name=overlay ! gldownload");

  gst_element_set_state (rig->pipeline, GST_STATE_PAUSED);

  g_autofree char *error = rig_await_error (rig);

  ck_assert_msg (strstr (error, "100000x2, but"), "%s", error);
}
END_TEST

START_TEST (controller_animates_a_property_by_stream_time)
{
  g_autoptr (Picture) video = picture_new_white ("I420", 1000, 500);
  g_autoptr (Rig) rig = rig_new ("mode=manual manual-vel-x=1" ONLY_BALL);
  g_autoptr (GstControlSource) source = gst_interpolation_control_source_new ();

  g_object_set (source, "mode", GST_INTERPOLATION_MODE_LINEAR, NULL);
  gst_timed_value_control_source_set (GST_TIMED_VALUE_CONTROL_SOURCE (source), 0, 0.2);
  gst_timed_value_control_source_set (GST_TIMED_VALUE_CONTROL_SOURCE (source), 6 * GST_SECOND, 0.8);
  gst_object_add_control_binding (GST_OBJECT (rig->overlay),
      gst_direct_control_binding_new_absolute (GST_OBJECT (rig->overlay), "manual-ball-x", source));

  for (int second = 0; second <= 6; second += 2) {
    g_autoptr (Picture) picture = rig_paint (rig, video, second);

    assert_near (picture_find (picture, 128).x, 200 + 100 * second, 0.2);
  }
}
END_TEST

START_TEST (every_parameter_can_be_animated_and_reads_back)
{
  g_autoptr (Rig) rig = rig_new_custom ("glupload ! pongoverlay name=overlay ! gldownload");
  g_autoptr (GstControlSource) top = gst_interpolation_control_source_new ();
  guint count, params = 0;
  g_autofree GParamSpec **specs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (rig->overlay), &count);

  gst_timed_value_control_source_set (GST_TIMED_VALUE_CONTROL_SOURCE (top), 0, 0);
  gst_timed_value_control_source_set (GST_TIMED_VALUE_CONTROL_SOURCE (top), 1, 1);
  for (guint i = 0; i < count; i++) {
    g_auto (GValue) low = G_VALUE_INIT, high = G_VALUE_INIT;

    if (specs[i]->owner_type != G_OBJECT_TYPE (rig->overlay) || G_IS_PARAM_SPEC_STRING (specs[i]))
      continue;
    params++;
    ck_assert (gst_object_add_control_binding (GST_OBJECT (rig->overlay),
        gst_direct_control_binding_new (GST_OBJECT (rig->overlay), specs[i]->name, top)));
    gst_object_sync_values (GST_OBJECT (rig->overlay), 0);
    g_object_get_property (G_OBJECT (rig->overlay), specs[i]->name, &low);
    gst_object_sync_values (GST_OBJECT (rig->overlay), 1);
    g_object_get_property (G_OBJECT (rig->overlay), specs[i]->name, &high);
    ck_assert_msg (g_param_values_cmp (specs[i], &low, &high) < 0, "%s", specs[i]->name);
  }
  ck_assert_uint_eq (params, 37);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, ball_moves_evenly_at_any_age_and_with_no_timestamps, starts);
  ADD_TEST (suite, seeking_back_gives_the_same_frame);
  ADD_TABLE_TEST (suite, other_branch_of_a_tee_is_not_painted_on, tees);
  ADD_TEST (suite, two_hundred_restarts_leak_nothing_and_bind_the_port_again);
  ADD_TEST (suite, display_that_works_is_not_replaced);
  ADD_TEST (suite, two_overlays_in_nested_bins_share_the_mended_display);
  ADD_TEST (suite, headless_pipelines_share_a_context_that_outlives_either);
  ADD_TEST (suite, missing_driver_is_an_error_that_says_what_to_install);
  ADD_TEST (suite, frame_too_large_for_the_driver_is_an_error_that_names_the_limit);
  ADD_TEST (suite, controller_animates_a_property_by_stream_time);
  ADD_TEST (suite, every_parameter_can_be_animated_and_reads_back);
}
