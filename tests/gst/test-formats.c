/* Video as it really comes: odd sizes, padding, matrices, other textures and other GLs. */

#include <gst/gl/gl.h>
#include <math.h>

#include "tests/support/rig.h"
#include "tests/support/support.h"

#define BUSY_STYLE                                                                                 \
  "ball-radius=0.15 ball-border-thickness=0.02 input-in-paddles=true bg-alpha=0.4 "                \
  "court-color=0xff102850 paddle-color=0xffffc020 score-left=12 score-right=34"

static void
use_gles (void)
{
  if (!GST_GL_HAVE_GLES2)
    skip_test ("this GStreamer was built without OpenGL ES");
  g_setenv ("GST_GL_API", "gles2", TRUE);
}

static void
use_gles_2_0 (void)
{
  use_gles ();
  g_setenv ("MESA_GLES_VERSION_OVERRIDE", "2.0", TRUE);
}

static void
assert_round (Blob ball, double diameter, double pixel_aspect)
{
  assert_near (ball.height, diameter * 0.975, 1.5);
  assert_near (ball.width * pixel_aspect, diameter * 0.975, 1.5 * pixel_aspect);
}

START_TEST (ball_stays_round_and_score_stays_when_caps_change)
{
  static const struct {
    const char *format;
    int width, height;
  } steps[] = { { "I420", 640, 360 }, { "I420", 360, 640 }, { "RGBA", 800, 600 },
    { "NV12", 1280, 720 }, { "I420", 640, 360 } };
  g_autoptr (Rig) rig = rig_new ("mode=manual manual-ball-x=0.3 trail-length=0 score-left=7");

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++) {
    int width = steps[i].width, height = steps[i].height;
    g_autoptr (Picture) video = picture_new_white (steps[i].format, width, height);
    g_autoptr (Picture) picture = rig_paint (rig, video, i);
    GstVideoRectangle left_half = { 0.1 * width, height / 4, 0.35 * width, height / 2 };

    ck_assert_str_eq (picture->frame.info.finfo->name, steps[i].format);
    assert_round (picture_find_in (picture, 128, left_half), 0.1 * height, 1);
    /* Only a 7 has its top row lit and its bottom right cell dark. */
    ck_assert_int_gt (*picture_at (picture, 0, 0.413 * width, 0.068 * height), 200);
    ck_assert_int_lt (*picture_at (picture, 0, 0.413 * width, 0.132 * height), 20);
  }
}
END_TEST

static const struct {
  const char *format;
  int width, height, padding;
  gboolean gles_2_0;
} layouts[] = {
  { "I420", 321, 241 },
  { "NV12", 321, 241 },
  { "RGBA", 321, 241 },
  { "I420", 322, 242, 62 },
  { "NV12", 321, 241, 63 },
  { "RGBA", 321, 241, 63 },
  { "RGBA", 241, 321, 63, TRUE },
  { "I420", 1, 1 },
};

START_TEST (odd_sizes_and_padded_rows_give_no_skew_and_no_green_edge)
{
  static const char *const opacities[] = { "bg-alpha=0", "bg-alpha=0.5", "bg-alpha=1" };
  int width = layouts[_i].width, height = layouts[_i].height;

  if (layouts[_i].gles_2_0)
    use_gles_2_0 ();

  g_autoptr (Picture) white = picture_new_white (layouts[_i].format, width, height);
  g_autoptr (Picture) video =
      picture_pad (picture_new_white (layouts[_i].format, width, height), layouts[_i].padding);
  g_autoptr (Rig) rig = rig_new ("court-color=0xffffff input-in-paddles=true ball-radius=0.2");

  /* White on white: any padding or skew would show. */
  for (guint i = 0; i < G_N_ELEMENTS (opacities); i++) {
    rig_set (rig, opacities[i]);

    g_autoptr (Picture) picture = rig_paint (rig, video, 0);

    ck_assert_int_le (picture_distance (picture, white), 1);
  }

  rig_set (rig, "bg-alpha=0 court-color=0 paddle-color=0 input-in-paddles=false mode=manual");

  g_autoptr (Picture) picture = rig_paint (rig, video, 0);

  assert_near (picture_find (picture, 128).x, width / 2.0, 0.1);
  assert_near (picture_find (picture, 128).y, height / 2.0, 0.1);
}
END_TEST

START_TEST (ball_is_round_as_displayed_with_wide_pixels)
{
  g_autoptr (Picture) video = picture_new (
      "format=I420,width=720,height=576,pixel-aspect-ratio=64/45", (Color){ { 235, 128, 128 } });
  g_autoptr (Picture) picture = paint_once (ONLY_BALL "ball-radius=0.2", video, 0);

  ck_assert_int_eq (picture->frame.info.par_n, 64);
  assert_round (picture_find (picture, 128), 0.4 * 576, 64.0 / 45);
}
END_TEST

static const struct {
  const char *fields;
  Color green;
} colorimetries[] = {
  { "format=I420,colorimetry=bt601", { { 145, 54, 34 } } },
  { "format=I420,colorimetry=bt709", { { 173, 42, 26 } } },
  { "format=NV12,colorimetry=bt709", { { 173, 42, 26 } } },
  { "format=NV12,colorimetry=1:4:0:0", { { 150, 44, 21 } } },
  { "format=I420,colorimetry=1:3:5:1", { { 182, 30, 12 } } },
  { "format=RGBA", { { 0, 255, 0, 255 } } },
};

START_TEST (video_outside_the_game_is_untouched_and_our_colours_are_right)
{
  g_autofree char *fields = g_strconcat (colorimetries[_i].fields, ",width=640,height=360", NULL);
  g_autoptr (Picture) video = picture_new (fields, (Color){ { 0 } });
  g_autoptr (Picture) black = picture_new ("format=RGBA,width=640,height=360", (Color){ { 0 } });

  picture_fill_noise (video);

  g_autoptr (Picture) picture =
      paint_once ("mode=manual bg-alpha=1 paddle-color=0x00ff00", video, 0);
  g_autoptr (Picture) cover = paint_once ("mode=manual bg-alpha=1", black, 0);
  int untouched = 0;

  for (int y = 0; y < 360; y += 2) {
    for (int x = 0; x < 640; x += 2) {
      /* Four pixels share their colour, so the game owns all four if it has one. */
      if (*picture_at (cover, 3, x, y) || *picture_at (cover, 3, x + 1, y) ||
          *picture_at (cover, 3, x, y + 1) || *picture_at (cover, 3, x + 1, y + 1))
        continue;
      for (int c = 0; c < (int) GST_VIDEO_FRAME_N_COMPONENTS (&video->frame); c++) {
        if (*picture_at (picture, c, x, y) != *picture_at (video, c, x, y) ||
            *picture_at (picture, c, x + 1, y + 1) != *picture_at (video, c, x + 1, y + 1))
          ck_abort_msg ("component %d changed at %d, %d", c, x, y);
      }
      untouched += 4;
    }
  }
  ck_assert_int_gt (untouched, 0.95 * 640 * 360);
  for (int c = 0; c < (int) GST_VIDEO_FRAME_N_COMPONENTS (&video->frame); c++)
    ck_assert_int_eq (*picture_at (picture, c, 32, 180), colorimetries[_i].green.value[c]);
}
END_TEST

static const struct {
  const char *format, *conversion;
} conversions[] = {
  { "YUY2", "glupload" },
  { "BGRx", "glupload" },
  { "NV12", "glupload ! video/x-raw(memory:GLMemory),texture-target=rectangle" },
};

START_TEST (other_formats_and_targets_work_behind_glcolorconvert)
{
  if (GST_CHECK_VERSION (1, 26, 0) && strstr (conversions[_i].conversion, "rectangle"))
    skip_test ("glcolorconvert 1.26 fails on rectangle textures, whatever follows it");

  g_autofree char *middle = g_strdup_printf (
      "videoconvert ! video/x-raw,format=%s ! %s ! glcolorconvert ! pongoverlay name=overlay "
      "mode=manual" ONLY_BALL "! gldownload",
      conversions[_i].format, conversions[_i].conversion);
  g_autoptr (Picture) video = picture_new_white ("RGBA", 640, 360);
  g_autoptr (Rig) rig = rig_new_custom (middle);

  rig_play (rig);

  g_autoptr (Picture) picture = rig_paint (rig, video, 0);

  assert_round (picture_find (picture, 128), 36, 1);
}
END_TEST

/* Nothing on a desktop makes external textures, so this stops at negotiation. */
START_TEST (external_textures_negotiate_behind_glcolorconvert)
{
  g_autoptr (Rig) rig = rig_new_custom (
      "glupload ! glcolorconvert name=convert ! pongoverlay name=overlay ! gldownload");
  g_autoptr (GstElement) convert = gst_bin_get_by_name (GST_BIN (rig->pipeline), "convert");
  g_autoptr (GstCaps) external = gst_caps_from_string (
      "video/x-raw(memory:GLMemory),format=RGBA,width=640,height=360,texture-target=external-oes");
  g_autoptr (GstCaps) direct =
      gst_pad_query_caps (GST_BASE_TRANSFORM_SINK_PAD (rig->overlay), external);
  g_autoptr (GstCaps) converted =
      gst_pad_query_caps (GST_BASE_TRANSFORM_SINK_PAD (convert), external);

  ck_assert (gst_caps_is_empty (direct));
  ck_assert (!gst_caps_is_empty (converted));
}
END_TEST

static const struct {
  const char *format, *overlay;
} busy_games[] = {
  { "RGBA", "pongoverlay " BUSY_STYLE },
  { "I420", "pongoverlay " BUSY_STYLE },
  { "NV12", "pongoverlay " BUSY_STYLE },
  { "NV12", "duckoverlay mode=manual ducks=\"[{}]\" hunters=\"[{}]\" name-1=ann time-left=9" },
};

static Picture *
paint_busy (int game, GstGLAPI expected_api)
{
  g_autoptr (Picture) video = picture_new_white (busy_games[game].format, 640, 360);
  g_autofree char *middle =
      g_strdup_printf ("glupload ! %s name=overlay ! gldownload", busy_games[game].overlay);
  g_autoptr (Rig) rig = rig_new_custom (middle);

  rig_play (rig);
  picture_fill_noise (video);

  Picture *picture = rig_paint (rig, video, 1.8);
  g_autoptr (GstGLContext) context = NULL;

  g_object_get (rig->overlay, "context", &context, NULL);
  ck_assert (gst_gl_context_get_gl_api (context) & expected_api);
  return picture;
}

START_TEST (gles_and_desktop_gl_draw_the_same)
{
  g_setenv ("GST_GL_API", "opengl3", TRUE);
  g_autoptr (Picture) core = paint_busy (_i, GST_GL_API_OPENGL3);
  g_setenv ("GST_GL_API", "opengl", TRUE);
  g_autoptr (Picture) compatible = paint_busy (_i, GST_GL_API_OPENGL);

  ck_assert_int_le (picture_distance (core, compatible), 2);
  use_gles ();

  g_autoptr (Picture) embedded = paint_busy (_i, GST_GL_API_GLES2);

  ck_assert_int_le (picture_distance (core, embedded), 2);
}
END_TEST

START_TEST (gles_with_no_one_channel_targets_gets_rgba)
{
  use_gles_2_0 ();
  g_setenv ("MESA_EXTENSION_OVERRIDE", "-GL_EXT_texture_rg -GL_ARB_texture_rg", TRUE);

  g_autoptr (Picture) video = picture_new_white ("I420", 640, 360);
  g_autoptr (Rig) rig = rig_new_custom (
      "glupload ! glcolorconvert ! pongoverlay name=overlay" ONLY_BALL "! gldownload");

  rig_play (rig);

  g_autoptr (Picture) picture = rig_paint (rig, video, 0);

  ck_assert_str_eq (picture->frame.info.finfo->name, "RGBA");
  assert_round (picture_find (picture, 128), 36, 1);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, ball_stays_round_and_score_stays_when_caps_change);
  ADD_TABLE_TEST (suite, odd_sizes_and_padded_rows_give_no_skew_and_no_green_edge, layouts);
  ADD_TEST (suite, ball_is_round_as_displayed_with_wide_pixels);
  ADD_TABLE_TEST (
      suite, video_outside_the_game_is_untouched_and_our_colours_are_right, colorimetries);
  ADD_TABLE_TEST (suite, other_formats_and_targets_work_behind_glcolorconvert, conversions);
  ADD_TEST (suite, external_textures_negotiate_behind_glcolorconvert);
  ADD_TABLE_TEST (suite, gles_and_desktop_gl_draw_the_same, busy_games);
  ADD_TEST (suite, gles_with_no_one_channel_targets_gets_rgba);
}
