/* Places are in the scene, not the frame, so what moves only with the camera stands still here.
 * Lengths are in the frame's longer sides, and times in seconds. */
#include "gst/detect/tracks.h"

#define MAX_TRACKS 256
/* How far a sighting may be from where it was expected: at once, and for each second unseen. */
#define GATE 0.008
#define MAX_SPEED 1.2
#define MAX_SWERVE 0.12
#define MAX_DRIFT_SECONDS 0.3
/* Velocity follows the sightings with about this lag. */
#define VELOCITY_LAG 0.06
#define SIZE_EASING 0.3

/* Motion proves a bird by this much evidence along a path this long. Weak sightings need a longer
 * and straighter one: a twig sways, but goes nowhere. */
#define PROOF 3
#define MIN_TRAVEL 0.006
#define MAX_DETOUR 0.5
#define STANDSTILL 1e-4
/* The model proves one by this much. */
#define MODEL_PROOF 2
/* And ends one that only it could see, by looking in vain so many times. */
#define MAX_VAIN_LOOKS 3

/* How long a track lasts unseen, and for how much of that a bird is still reported. */
#define CANDIDATE_PATIENCE 0.11
#define PATIENCE 1.0
#define COAST 0.15
/* Only the model sees a perched bird, and it has many tiles to visit. */
#define PERCHED_SPEED 0.02
#define PERCHED_PATIENCE 3.0

typedef struct {
  int id; /* 0 until it is proven */
  PongBox box;
  double vx, vy;
  double seen, looked_for;
  guint sightings, motions, vain_looks;
  double evidence, model_evidence, confidence;
  double start_x, start_y, path;
  PongView start_view;
} Track;

struct PongTracks {
  GArray *all;
  int last_id;
  double now;
};

typedef struct {
  guint track, sighting;
  double cost;
} Pair;

PongTracks *
pong_tracks_new (void)
{
  PongTracks *tracks = g_new0 (PongTracks, 1);

  tracks->all = g_array_new (FALSE, FALSE, sizeof (Track));
  return tracks;
}

void
pong_tracks_free (PongTracks *tracks)
{
  g_array_unref (tracks->all);
  g_free (tracks);
}

void
pong_tracks_forget (PongTracks *tracks)
{
  g_array_set_size (tracks->all, 0);
}

static Track *
get_track (const PongTracks *tracks, guint index)
{
  return &g_array_index (tracks->all, Track, index);
}

/* In @view's frame. */
static PongBox
predict (const Track *track, const PongView *view)
{
  double ahead = view->seconds - track->seen;

  return (PongBox){ track->box.x + track->vx * ahead - view->x,
    track->box.y + track->vy * ahead - view->y, track->box.w, track->box.h };
}

static gboolean
is_perched (const Track *track)
{
  return track->model_evidence > 0 && track->vain_looks < MAX_VAIN_LOOKS &&
      hypot (track->vx, track->vy) < PERCHED_SPEED;
}

static double
get_side (const PongBox *box)
{
  return MAX (box->w, box->h);
}

/* Lower is likelier, and infinite is impossible. */
static double
get_cost (const Track *track, const PongView *view, const PongSighting *sighting, gboolean by_model)
{
  const PongBox *box = &sighting->box;
  PongBox expected = predict (track, view);
  /* A bird that is lost in a tree must not live on in its twigs. */
  double trust = by_model ? 1 : sqrt (sighting->evidence);
  double unseen = MIN (fabs (view->seconds - track->seen), MAX_DRIFT_SECONDS);
  double swerve = MAX_SWERVE + hypot (track->vx, track->vy) / 2;
  double drift = trust * (track->sightings > 1 ? swerve : MAX_SPEED);
  double gate = GATE + MAX (get_side (box), get_side (&expected)) / 2 + drift * unseen;
  double distance = hypot (box->x - expected.x, box->y - expected.y);

  /* Proven birds choose first, lest a stray sighting beside one take over its flight. */
  return distance > gate ? INFINITY : distance + (track->id ? 0 : 1);
}

static int
cheapest_first (gconstpointer a, gconstpointer b)
{
  double difference = ((const Pair *) a)->cost - ((const Pair *) b)->cost;

  return (difference > 0) - (difference < 0);
}

static GArray *
list_pairs (
    const PongTracks *tracks, const PongView *view, const GArray *sightings, gboolean by_model)
{
  GArray *pairs = g_array_new (FALSE, FALSE, sizeof (Pair));

  for (guint t = 0; t < tracks->all->len; t++) {
    for (guint s = 0; s < sightings->len; s++) {
      Pair pair = { t, s,
        get_cost (
            get_track (tracks, t), view, &g_array_index (sightings, PongSighting, s), by_model) };

      if (isfinite (pair.cost))
        g_array_append_val (pairs, pair);
    }
  }
  g_array_sort (pairs, cheapest_first);
  return pairs;
}

static void
move (Track *track, const PongView *view, const PongBox *box)
{
  double elapsed = view->seconds - track->seen;
  double dx = box->x + view->x - track->box.x, dy = box->y + view->y - track->box.y;

  if (elapsed <= 0)
    return;

  double easing = MAX (1.0 / track->sightings, elapsed / (elapsed + VELOCITY_LAG));

  track->vx += easing * (dx / elapsed - track->vx);
  track->vy += easing * (dy / elapsed - track->vy);
  track->box = (PongBox){ track->box.x + dx, track->box.y + dy,
    track->box.w + SIZE_EASING * (box->w - track->box.w),
    track->box.h + SIZE_EASING * (box->h - track->box.h) };
  track->path += hypot (dx, dy);
  track->seen = view->seconds;
  track->sightings++;
}

static gboolean
has_flown (const Track *track, const PongView *view)
{
  double dx = track->box.x - track->start_x, dy = track->box.y - track->start_y;
  double travel = hypot (dx, dy), weakness = track->motions / track->evidence;
  /* A logo, or dust on the lens, crosses the scene in a pan, but stays put in the frame. */
  double across_frame =
      hypot (dx - (view->x - track->start_view.x), dy - (view->y - track->start_view.y));

  return track->evidence >= PROOF && across_frame >= MIN_TRAVEL &&
      travel >= MAX (MIN_TRAVEL, get_side (&track->box) / 4) * weakness &&
      track->path <= travel * (1 + MAX_DETOUR / sqrt (weakness));
}

static void
credit (PongTracks *tracks, Track *track, const PongView *view, const PongSighting *sighting,
    gboolean by_model)
{
  move (track, view, &sighting->box);
  if (by_model) {
    /* What is already seen to move needs only to look like something that flies. */
    track->model_evidence += track->motions >= PROOF ? 1 : sighting->evidence;
    track->confidence = sighting->confidence;
    track->vain_looks = 0;
  } else {
    track->motions++;
    track->evidence += sighting->evidence;
    track->confidence = MAX (track->confidence, sighting->confidence);
  }
  if (!track->id && (by_model ? track->model_evidence >= MODEL_PROOF : has_flown (track, view)))
    track->id = ++tracks->last_id;
}

/* A second box on a known bird is a part of it, or the same bird in another tile. */
static gboolean
is_taken (const PongTracks *tracks, const PongView *view, const PongBox *box)
{
  for (guint i = 0; i < tracks->all->len; i++) {
    PongBox known = predict (get_track (tracks, i), view);

    if (pong_box_contains (&known, box->x, box->y) || pong_box_contains (box, known.x, known.y))
      return TRUE;
  }
  return FALSE;
}

static void
begin (PongTracks *tracks, const PongView *view, const PongSighting *sighting, gboolean by_model)
{
  const PongBox *box = &sighting->box;
  Track track = { .box = { box->x + view->x, box->y + view->y, box->w, box->h },
    .seen = view->seconds,
    .looked_for = -INFINITY,
    .sightings = 1,
    .start_x = box->x + view->x,
    .start_y = box->y + view->y,
    .start_view = *view };

  if (tracks->all->len == MAX_TRACKS || sighting->evidence == 0 || is_taken (tracks, view, box))
    return;
  credit (tracks, &track, view, sighting, by_model);
  g_array_append_val (tracks->all, track);
}

/* Codecs leave faint marks that appear and then stay exactly where they are. */
static gboolean
is_stain (const Track *track, const PongView *view, const PongSighting *sighting)
{
  return sighting->evidence < 1 &&
      hypot (sighting->box.x + view->x - track->box.x, sighting->box.y + view->y - track->box.y) <
      STANDSTILL;
}

static void
add_sightings (PongTracks *tracks, const PongView *view, const GArray *sightings, gboolean by_model)
{
  g_autoptr (GArray) pairs = list_pairs (tracks, view, sightings, by_model);
  gboolean *is_used = g_new0 (gboolean, sightings->len);
  gboolean is_served[MAX_TRACKS] = { FALSE };

  for (guint i = 0; i < pairs->len; i++) {
    const Pair *pair = &g_array_index (pairs, Pair, i);
    const PongSighting *sighting = &g_array_index (sightings, PongSighting, pair->sighting);
    Track *track = get_track (tracks, pair->track);

    if (is_served[pair->track] || is_used[pair->sighting])
      continue;
    is_served[pair->track] = is_used[pair->sighting] = TRUE;
    if (by_model || !is_stain (track, view, sighting))
      credit (tracks, track, view, sighting, by_model);
  }
  for (guint i = 0; i < sightings->len; i++) {
    if (!is_used[i])
      begin (tracks, view, &g_array_index (sightings, PongSighting, i), by_model);
  }
  g_free (is_used);
}

static double
get_patience (const Track *track)
{
  if (is_perched (track))
    return PERCHED_PATIENCE;
  return track->id || track->model_evidence > 0 ? PATIENCE : CANDIDATE_PATIENCE;
}

void
pong_tracks_add_motion (PongTracks *tracks, const PongView *view, const GArray *sightings)
{
  /* By the frame before, so that at any frame rate a track gets a second chance. */
  for (guint i = tracks->all->len; i-- > 0;) {
    if (tracks->now - get_track (tracks, i)->seen > get_patience (get_track (tracks, i)))
      g_array_remove_index (tracks->all, i);
  }
  tracks->now = view->seconds;
  add_sightings (tracks, view, sightings, FALSE);
}

void
pong_tracks_add_look (
    PongTracks *tracks, const PongView *view, const PongBox *area, const GArray *sightings)
{
  for (guint i = 0; i < tracks->all->len; i++) {
    Track *track = get_track (tracks, i);
    PongBox box = predict (track, view);

    track->vain_looks += pong_box_contains (area, box.x, box.y);
  }
  add_sightings (tracks, view, sightings, TRUE);
}

gboolean
pong_tracks_pick (PongTracks *tracks, const PongView *view, PongBox *box)
{
  Track *pick = NULL;

  for (guint i = 0; i < tracks->all->len; i++) {
    Track *track = get_track (tracks, i);

    if ((track->motions >= PROOF || track->model_evidence > 0) &&
        (!pick || track->looked_for < pick->looked_for))
      pick = track;
  }
  if (pick) {
    pick->looked_for = view->seconds;
    *box = predict (pick, view);
  }
  return pick != NULL;
}

GArray *
pong_tracks_list_birds (const PongTracks *tracks, const PongView *view)
{
  GArray *birds = g_array_new (FALSE, FALSE, sizeof (PongTrackedBird));

  for (guint i = 0; i < tracks->all->len; i++) {
    const Track *track = get_track (tracks, i);
    PongTrackedBird bird = { track->id, predict (track, view), track->confidence, track->vx,
      track->vy };

    if (track->id && (view->seconds - track->seen <= COAST || is_perched (track)))
      g_array_append_val (birds, bird);
  }
  return birds;
}
