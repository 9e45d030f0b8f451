#include "gst/control/control.h"

#include <math.h>
#include <string.h>

#include "gst/control/store.h"
#include "gst/control/timeline.h"

/* Two pushes of moving state this close, or within the timeout, make a controller. */
#define KEEPS_PUSHING_SECONDS 1.0

struct _PongSender {
  PongLayer layer;
  gboolean has_pushed;
  double last_moved;

  gboolean recorded;
  double aspect, last_played, position; /* if recorded */
};

struct _PongControl {
  const PongGame *game;

  GMutex lock; /* guards all below */
  PongStore store;
  guint timeout_ms;
  PongTimeline timeline;
  const PongSender *timekeeper; /* whose clock the timeline follows */
  gpointer motion;
  PongPictures pictures;
  const PongSender *picture_senders[PONG_MAX_PICTURES];
  PongVideo video;
  guint64 frames;

  PongValues reported;
  PongParamSet pushed_since_report;
  gboolean video_changed;
};

#define LOCK_SCOPE(control)                                                                        \
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&(control)->lock)

double
pong_now (void)
{
  return (double) g_get_monotonic_time () / G_USEC_PER_SEC;
}

PongControl *
pong_control_new (const PongGame *game)
{
  PongControl *control = g_new0 (PongControl, 1);

  control->game = game;
  g_mutex_init (&control->lock);
  pong_store_init (&control->store, &game->table);
  control->timeout_ms = PONG_DEFAULT_TIMEOUT_MS;
  control->motion = g_malloc0 (game->motion_size);
  control->reported = control->store.current;
  return control;
}

void
pong_control_free (PongControl *control)
{
  pong_pictures_clear (&control->pictures);
  g_free (control->motion);
  pong_store_clear (&control->store);
  g_mutex_clear (&control->lock);
  g_free (control);
}

const PongGame *
pong_control_get_game (PongControl *control)
{
  return control->game;
}

void
pong_control_set_timeout (PongControl *control, guint milliseconds)
{
  LOCK_SCOPE (control);

  control->timeout_ms = milliseconds;
}

guint
pong_control_get_timeout (PongControl *control)
{
  LOCK_SCOPE (control);

  return control->timeout_ms;
}

void
pong_control_set_video (PongControl *control, const PongVideo *video)
{
  LOCK_SCOPE (control);

  control->video_changed |= video->width != control->video.width ||
      video->height != control->video.height || video->aspect != control->video.aspect;
  control->video = *video;
}

static void
stop_moving (PongControl *control, PongParamSet which)
{
  control->game->follow (control->motion, &(PongWrite){ .given = which });
}

static void
end_overdue_loans (PongControl *control, double now)
{
  if (control->timeout_ms > 0)
    stop_moving (control, pong_store_end_loans (&control->store, now - control->timeout_ms / 1e3));
}

void
pong_control_set (PongControl *control, const PongValues *values, PongParamSet which)
{
  LOCK_SCOPE (control);

  pong_store_write (&control->store, NULL, values, which);
  stop_moving (control, which);
}

static void
read_state (const PongControl *control, PongState *state)
{
  state->values = control->store.current;
  state->video = control->video;
  state->frames = control->frames;
}

void
pong_control_get (PongControl *control, double now, PongState *state)
{
  LOCK_SCOPE (control);

  end_overdue_loans (control, now);
  read_state (control, state);
}

PongSender *
pong_control_add_sender (PongControl *control)
{
  PongSender *sender = g_new0 (PongSender, 1);
  LOCK_SCOPE (control);

  sender->last_moved = -INFINITY;
  pong_store_add_layer (&control->store, &sender->layer);
  return sender;
}

void
pong_control_remove_sender (PongControl *control, PongSender *sender)
{
  LOCK_SCOPE (control);

  if (control->timekeeper == sender)
    control->timekeeper = NULL;
  for (guint i = 0; i < PONG_MAX_PICTURES; i++) {
    if (control->picture_senders[i] == sender)
      pong_pictures_set (&control->pictures, i, NULL);
  }
  pong_store_remove_layer (&control->store, &sender->layer);
  g_free (sender);
}

/* Returns TRUE if the clock has changed hands. */
static gboolean
take_clock (PongControl *control, const PongSender *sender)
{
  if (control->timekeeper == sender)
    return FALSE;
  control->timekeeper = sender;
  pong_timeline_change_sender (&control->timeline);
  return TRUE;
}

/* Whoever pushes moving state sets the clock. Other pushes count from their arrival. */
static PongWrite
date_push (PongControl *control, const PongSender *sender, const PongUpdate *update, double now)
{
  PongWrite write = { 0 };

  if (update->given & control->game->moving) {
    write.new_clock = take_clock (control, sender);
    pong_timeline_note_push (&control->timeline, update->timed ? update->t : now, now);
  }
  if (update->timed && control->timekeeper == sender)
    write.time = update->t;
  else
    write.time = pong_timeline_sender_time (&control->timeline, now);
  return write;
}

/* @when is on the clock that the sender's silence is measured by. */
static void
land (PongControl *control, PongSender *sender, const PongUpdate *update, PongWrite write,
    double when)
{
  double before[PONG_MAX_PARAMS];

  memcpy (before, control->store.current.number, sizeof before);
  write.given = update->given;
  write.before = before;
  write.after = &control->store.current;
  write.pushed = TRUE;
  write.first = !sender->has_pushed;
  write.timed = update->timed;
  write.t = update->t;
  pong_store_write (&control->store, &sender->layer, &update->values, update->given);
  control->game->follow (control->motion, &write);
  control->pushed_since_report |= update->given;

  sender->has_pushed = TRUE;
  if (!(update->given & control->game->moving))
    return;
  if (when - sender->last_moved <= MAX (control->timeout_ms / 1e3, KEEPS_PUSHING_SECONDS))
    sender->layer.on_loan = TRUE;
  sender->last_moved = when;
}

gboolean
pong_control_push (PongControl *control, PongSender *sender, const PongUpdate *update, double now)
{
  LOCK_SCOPE (control);
  const PongSender *rival = control->timekeeper;
  gboolean contested = (update->given & control->game->moving) && sender->layer.on_loan && rival &&
      rival != sender && rival->layer.on_loan;

  land (control, sender, update, date_push (control, sender, update, now), now);
  sender->layer.last_heard = now;
  return !contested;
}

PongSender *
pong_control_add_playback (PongControl *control, double aspect)
{
  PongSender *playback = pong_control_add_sender (control);
  LOCK_SCOPE (control);

  playback->recorded = playback->layer.holds_style = TRUE;
  playback->aspect = aspect;
  /* No time on the wall ends its loan. */
  playback->layer.last_heard = INFINITY;
  return playback;
}

void
pong_control_play (
    PongControl *control, PongSender *playback, const PongUpdate *update, double stream_time)
{
  LOCK_SCOPE (control);

  if (playback->layer.on_loan && control->timeout_ms > 0 &&
      stream_time - playback->last_played > control->timeout_ms / 1e3)
    stop_moving (
        control, pong_store_undo (&control->store, &playback->layer, control->store.lendable));
  playback->position = stream_time;
  if (!update)
    return;
  land (control, playback, update,
      (PongWrite){ .new_clock = take_clock (control, playback), .time = stream_time }, stream_time);
  playback->last_played = stream_time;
}

void
pong_control_rewind (PongControl *control, PongSender *playback)
{
  LOCK_SCOPE (control);
  PongParamSet all = pong_params_all (&control->game->table);

  control->pushed_since_report |= pong_store_undo (&control->store, &playback->layer, all);
  stop_moving (control, all);
  if (control->timekeeper == playback)
    control->timekeeper = NULL;
  playback->has_pushed = FALSE;
  playback->last_moved = -INFINITY;
}

void
pong_control_set_picture (
    PongControl *control, const PongSender *sender, guint slot, GBytes *picture)
{
  LOCK_SCOPE (control);

  pong_pictures_set (&control->pictures, slot, picture);
  control->picture_senders[slot] = sender;
}

PongPictures
pong_control_get_pictures (PongControl *control)
{
  LOCK_SCOPE (control);
  PongPictures pictures = { 0 };

  for (guint i = 0; i < PONG_MAX_PICTURES; i++)
    pong_pictures_set (&pictures, i, control->pictures.slots[i]);
  return pictures;
}

void
pong_control_see (PongControl *control, const json_t *regions, double stream_time)
{
  LOCK_SCOPE (control);

  if (control->game->see)
    control->game->see (
        control->motion, json_object_get (regions, "regions"), stream_time, control->video.aspect);
}

static void
forget_news (PongControl *control)
{
  control->reported = control->store.current;
  control->pushed_since_report = 0;
  control->video_changed = FALSE;
}

void
pong_control_forget_news (PongControl *control)
{
  LOCK_SCOPE (control);

  forget_news (control);
}

static void
take_news (PongControl *control, PongNews *news)
{
  read_state (control, &news->state);
  news->changed = pong_values_diff (&control->reported, &news->state.values, &control->game->table);
  news->pushed = news->changed & control->pushed_since_report;
  news->video_changed = control->video_changed;
  forget_news (control);
}

void
pong_control_next_frame (PongControl *control, double stream_time, double running_time, double now,
    PongScene *scene, PongNews *news)
{
  LOCK_SCOPE (control);
  PongFrame frame = {
    .aspect = control->video.aspect,
    .played_aspect = control->video.aspect,
    .stream_time = stream_time,
    .moment = pong_timeline_next_frame (&control->timeline, running_time, now),
  };
  const PongSender *timekeeper = control->timekeeper;

  if (timekeeper && timekeeper->recorded) {
    frame.moment = timekeeper->position;
    if (timekeeper->aspect > 0)
      frame.played_aspect = timekeeper->aspect;
  }
  end_overdue_loans (control, now);
  control->frames++;
  *scene = (PongScene){ .aspect = frame.aspect, .values = control->store.current };
  control->game->lay_out (control->motion, &frame, scene);
  take_news (control, news);
}
