/* The painter's short cuts change nothing that anyone can see. */

#include <math.h>

#include "tests/support/rig.h"
#include "tests/support/support.h"

typedef struct {
  gboolean holds_input;
  GstBuffer *held;
  gpointer input;
  gboolean in_place;
} Watch;

static GstPadProbeReturn
watch_buffer (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  Watch *watch = data;

  if (GST_PAD_IS_SRC (pad))
    watch->in_place = info->data == watch->input;
  else if (watch->holds_input)
    gst_buffer_replace (&watch->held, info->data);
  watch->input = info->data;
  return GST_PAD_PROBE_OK;
}

static Picture *
paint_watched (const char *middle, const Picture *video, Watch *watch)
{
  g_autoptr (Rig) rig = rig_new_custom (middle);

  for (GList *pad = rig->overlay->pads; pad; pad = pad->next)
    gst_pad_add_probe (pad->data, GST_PAD_PROBE_TYPE_BUFFER, watch_buffer, watch, NULL);
  rig_play (rig);
  picture_free (rig_paint (rig, video, 0));

  Picture *picture = rig_paint (rig, video, 1.8);

  gst_clear_buffer (&watch->held);
  return picture;
}

#define POOLED(format) "videoconvert ! video/x-raw,format=" format " ! glupload"

static const struct {
  const char *upstream, *properties;
  gboolean in_place;
} paths[] = {
  { POOLED ("I420"), "bg-alpha=0", TRUE },
  { POOLED ("NV12"), "bg-alpha=0.4", TRUE },
  { POOLED ("RGBA"), "bg-alpha=1", TRUE },
  { "glupload ! glcolorconvert ! video/x-raw(memory:GLMemory),format=RGBA", "bg-alpha=0", TRUE },
  { "videoconvert ! video/x-raw,format=I420 ! identity drop-allocation=true ! glupload",
      "bg-alpha=1", FALSE },
  /* An overlay's own output, which has no pixel buffer on llvmpipe. */
  { "videoconvert ! video/x-raw,format=I420 ! identity drop-allocation=true ! glupload ! "
    "duckoverlay",
      "bg-alpha=0.4", TRUE },
};

START_TEST (only_a_frame_that_is_ours_alone_is_painted_in_place)
{
  g_autofree char *middle =
      g_strdup_printf ("%s ! pongoverlay name=overlay input-in-paddles=true %s ! gldownload",
          paths[_i].upstream, paths[_i].properties);
  g_autoptr (Picture) video = picture_new_white ("BGRA", 640, 360);
  Watch alone = { 0 }, shared = { .holds_input = TRUE };

  picture_fill_noise (video);

  g_autoptr (Picture) painted = paint_watched (middle, video, &alone);
  g_autoptr (Picture) copied = paint_watched (middle, video, &shared);
  guint major, minor, micro, nano;

  gst_version (&major, &minor, &micro, &nano);
  ck_assert_int_eq (
      alone.in_place, paths[_i].in_place && !(minor == 22 && micro >= 4 && micro <= 6));
  ck_assert (!shared.in_place);
  ck_assert_int_eq (picture_distance (painted, copied), 0);
}
END_TEST

static const char *const velocities[] = {
  "manual-vel-x=1.7",
  "manual-vel-x=-1.5 manual-vel-y=2",
  "manual-vel-y=-4",
  "manual-vel-x=5",
};

/* One large ghost is cut into wedges. Black video on a white court shows any gap or overlap. */
START_TEST (ghost_in_wedges_has_no_seam_and_no_gap_beside_the_ball)
{
  g_autofree char *properties = g_strconcat ("mode=manual ball-radius=0.2 trail-length=1 "
                                             "trail-intensity=1 court-color=0xffffff ",
      velocities[_i], NULL);
  g_autoptr (Picture) video =
      picture_new ("format=RGBA,width=1280,height=720", (Color){ { 0, 0, 0, 255 } });
  g_autoptr (Rig) rig = rig_new (properties);
  g_autoptr (Picture) picture = rig_paint (rig, video, 0);
  double vx, vy, radius = 144 * (1 - 0.55 / 2);
  int outside_ball = 0;

  g_object_get (rig->overlay, "manual-vel-x", &vx, "manual-vel-y", &vy, NULL);
  for (int i = 0; i < 1280 * 720; i++) {
    int x = i % 1280, y = i / 1280;
    double from_ghost =
        hypot (x + 0.5 - 1280 * (0.5 - 0.035 * vx), y + 0.5 - 720 * (0.5 - 0.035 * vy));
    double from_ball = hypot (x + 0.5 - 640, y + 0.5 - 360);

    if (from_ghost > 0.85 * radius)
      continue;
    if (from_ball < 0.95 * 144)
      ck_assert_int_eq (*picture_at (picture, 0, x, y), 0);
    if (from_ball > 144) {
      assert_near (*picture_at (picture, 0, x, y), 255 * (1 - pow (0.5, 1.5)), 1.5);
      outside_ball++;
    }
  }
  ck_assert_int_gt (outside_ball, 100);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, only_a_frame_that_is_ours_alone_is_painted_in_place, paths);
  ADD_TABLE_TEST (suite, ghost_in_wedges_has_no_seam_and_no_gap_beside_the_ball, velocities);
}
