/* The one merge behind every way of controlling an overlay.
 *
 * Thread-safe. The lock is held only to copy values, never to parse or send, so no writer can hold
 * up a frame. "now" is a monotonic clock, in seconds: pong_now () outside tests.
 */
#pragma once

#include "scene/game.h"
#include "scene/param-json.h"

G_BEGIN_DECLS

#define PONG_DEFAULT_TIMEOUT_MS 2000

typedef struct _PongControl PongControl;
typedef struct _PongSender PongSender;

typedef struct {
  int width, height; /* 0 until caps are known */
  double aspect;
} PongVideo;

typedef struct {
  PongValues values;
  PongVideo video;
  guint64 frames;
} PongState;

/* What has changed since the frame before. */
typedef struct {
  PongState state;
  PongParamSet changed;
  PongParamSet pushed; /* those of them that a sender changed */
  gboolean video_changed;
} PongNews;

double pong_now (void);

PongControl *pong_control_new (const PongGame *game);
void pong_control_free (PongControl *control);

const PongGame *pong_control_get_game (PongControl *control);

/* The silence after which a controller's loan ends; 0: never. */
void pong_control_set_timeout (PongControl *control, guint milliseconds);
guint pong_control_get_timeout (PongControl *control);

void pong_control_set_video (PongControl *control, const PongVideo *video);

/* Values that last, and are drawn exactly as set. */
void pong_control_set (PongControl *control, const PongValues *values, PongParamSet which);

void pong_control_get (PongControl *control, double now, PongState *state);

PongSender *pong_control_add_sender (PongControl *control);
void pong_control_remove_sender (PongControl *control, PongSender *sender);
/* The update always lands. Returns FALSE if two controllers are taking turns with the game. */
gboolean pong_control_push (
    PongControl *control, PongSender *sender, const PongUpdate *update, double now);

/* A sender whose updates come from a recording, made for @aspect (0 if unknown). They are dated in
 * stream time, which also ends their loan, so the same frame always gets the same picture. */
PongSender *pong_control_add_playback (PongControl *control, double aspect);
/* Moves @playback on to @stream_time, and there lands @update, unless that is NULL. */
void pong_control_play (
    PongControl *control, PongSender *playback, const PongUpdate *update, double stream_time);
/* Undoes all that @playback did. */
void pong_control_rewind (PongControl *control, PongSender *playback);

/* Keeps @picture, which may be NULL, until it is replaced or @sender is removed. */
void pong_control_set_picture (
    PongControl *control, const PongSender *sender, guint slot, GBytes *picture);
PongPictures pong_control_get_pictures (PongControl *control);

/* Shows the game the fields of a regions message. */
void pong_control_see (PongControl *control, const json_t *regions, double stream_time);

/* Makes the present values the ones that the next news is measured from. */
void pong_control_forget_news (PongControl *control);

void pong_control_next_frame (PongControl *control, double stream_time, double running_time,
    double now, PongScene *scene, PongNews *news);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PongControl, pong_control_free)

G_END_DECLS
