#include "gst/detect/birds.h"

#include "gst/detect/motion.h"
#include "gst/detect/spotter.h"
#include "gst/detect/tiles.h"
#include "gst/detect/tracks.h"

/* After a gap of more seconds than this, nothing is where it was. */
#define MAX_GAP 2.0

struct PongBirds {
  gboolean uses_motion;
  PongMotion *motion;
  PongTracks *tracks;
  PongView view;
  int width, height; /* of the last frame */
  guint flushes;

  PongSpotter *spotter;
  gboolean is_looking, is_look_stale;
  PongView look_view;
  guint looks, turn;
};

PongBirds *
pong_birds_new (const char *model, gboolean uses_motion, GError **error)
{
  PongSpotter *spotter = model ? pong_spotter_new (model, error) : NULL;

  if (!model && !uses_motion) {
    g_set_error_literal (error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_SETTINGS,
        "With motion=false and no model, nothing looks for birds. Set model=FILE.");
  }
  if (!spotter && (model || !uses_motion))
    return NULL;

  PongBirds *birds = g_new (PongBirds, 1);

  *birds = (PongBirds){ uses_motion, pong_motion_new (), pong_tracks_new (), .spotter = spotter };
  return birds;
}

void
pong_birds_free (PongBirds *birds)
{
  g_clear_pointer (&birds->spotter, pong_spotter_free);
  pong_motion_free (birds->motion);
  pong_tracks_free (birds->tracks);
  g_free (birds);
}

static gboolean
follows_on (const PongBirds *birds, const PongStill *frame)
{
  double gap = frame->seconds - birds->view.seconds;

  return frame->info.width == birds->width && frame->info.height == birds->height &&
      frame->flushes == birds->flushes && gap >= 0 && gap <= MAX_GAP;
}

static void
watch_motion (PongBirds *birds, const PongStill *frame, const PongLuma *luma)
{
  g_autoptr (GArray) sightings = g_array_new (FALSE, FALSE, sizeof (PongSighting));
  gboolean same_scene = follows_on (birds, frame);

  if (!same_scene) {
    pong_motion_free (birds->motion);
    birds->motion = pong_motion_new ();
  }
  birds->width = frame->info.width;
  birds->height = frame->info.height;
  birds->flushes = frame->flushes;
  birds->view.seconds = frame->seconds;
  if (birds->uses_motion)
    same_scene &= pong_motion_find (birds->motion, luma, &birds->view, sightings);
  if (!same_scene) {
    pong_tracks_forget (birds->tracks);
    birds->is_look_stale = TRUE;
  }
  pong_tracks_add_motion (birds->tracks, &birds->view, sightings);
}

static gboolean
finish_look (PongBirds *birds, GError **error)
{
  g_autoptr (PongLook) look = pong_spotter_try_finish (birds->spotter);

  if (!look)
    return TRUE;
  birds->is_looking = FALSE;
  if (look->error) {
    g_propagate_prefixed_error (error, g_steal_pointer (&look->error), "The model broke down: ");
    g_clear_pointer (&birds->spotter, pong_spotter_free);
    return FALSE;
  }
  /* With no motion to tell them apart, whatever looks as if it flies has to count. */
  for (guint i = 0; !birds->uses_motion && i < look->sightings->len; i++)
    g_array_index (look->sightings, PongSighting, i).evidence = 1;
  if (!birds->is_look_stale)
    pong_tracks_add_look (birds->tracks, &birds->look_view, &look->area, look->sightings);
  return TRUE;
}

/* Every other look is at a track. The rest go round the frame, for birds that do not move. */
static GstVideoRectangle
choose_tile (PongBirds *birds)
{
  PongTiles tiles =
      pong_tiles_plan (birds->width, birds->height, pong_spotter_get_side (birds->spotter));
  double side = MAX (birds->width, birds->height);
  PongBox box;

  if (birds->looks++ % 2 == 0 || !pong_tracks_pick (birds->tracks, &birds->view, &box))
    return pong_tiles_get (&tiles, birds->turn++);
  if (box.w * side > tiles.width / 2.0 || box.h * side > tiles.height / 2.0)
    return pong_tiles_get (&tiles, 0);
  return pong_tiles_centre_on (&tiles, box.x * side, box.y * side);
}

static void
start_look (PongBirds *birds, const PongStill *frame)
{
  pong_spotter_start (birds->spotter, frame, choose_tile (birds));
  birds->look_view = birds->view;
  birds->is_looking = TRUE;
  birds->is_look_stale = FALSE;
}

static void
report (const PongBirds *birds, const PongView *before, GArray *regions)
{
  g_autoptr (GArray) found = pong_tracks_list_birds (birds->tracks, &birds->view);
  double side = MAX (birds->width, birds->height);
  double across = side / birds->width, down = side / birds->height;
  double elapsed = birds->view.seconds - before->seconds;
  double camera_vx = elapsed > 0 ? (birds->view.x - before->x) / elapsed : 0;
  double camera_vy = elapsed > 0 ? (birds->view.y - before->y) / elapsed : 0;

  for (guint i = 0; i < found->len; i++) {
    const PongTrackedBird *bird = &g_array_index (found, PongTrackedBird, i);
    PongRegion region = { "bird", bird->id, bird->box.x * across, bird->box.y * down,
      bird->box.w * across, bird->box.h * down, bird->confidence,
      .vx = (bird->vx - camera_vx) * across, .vy = (bird->vy - camera_vy) * down };

    if (pong_box_contains (&(PongBox){ 0.5, 0.5, 1, 1 }, region.x, region.y))
      g_array_append_val (regions, region);
  }
}

gboolean
pong_birds_find (
    PongBirds *birds, const PongStill *frame, const PongLuma *luma, GArray *regions, GError **error)
{
  PongView before = birds->view;

  watch_motion (birds, frame, luma);

  gboolean works = !birds->is_looking || finish_look (birds, error);

  if (birds->spotter && !birds->is_looking)
    start_look (birds, frame);
  report (birds, &before, regions);
  return works;
}
