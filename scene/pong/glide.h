/* Carries a pushed match forward to the moment of each frame. */
#pragma once

#include "scene/game.h"
#include "scene/pong/params.h"

G_BEGIN_DECLS

#define PONG_N_PADDLE_PARAMS (PARAM_PADDLE_R_X - PARAM_PADDLE_L_Y + 1)

typedef struct {
  gboolean active;
  PongBall ball;
  double time;
} PongFlight;

typedef struct {
  gboolean active;
  double from, start, seconds;
} PongEase;

/* Starts zeroed. */
typedef struct {
  PongFlight flight;
  PongFlight before_turn; /* for a late frame, which must not see a return that is yet to come */
  double turned_at;
  PongEase paddles[PONG_N_PADDLE_PARAMS];
  gboolean bounce_pushed; /* then the two times below count, and not the parameter */
  double bounced_at, hit_at;
} PongGlide;

/* Seconds, infinite for never. */
typedef struct {
  double bounce;
  double hit; /* off a paddle */
} PongAges;

void pong_glide_follow (PongGlide *glide, const PongWrite *write);

void pong_glide_get_paddles (const PongGlide *glide, const PongValues *values,
    const PongFrame *frame, PongPaddle paddles[PONG_N_SIDES]);
PongBall pong_glide_get_ball (const PongGlide *glide, const PongValues *values,
    const PongFrame *frame, const PongPaddle paddles[PONG_N_SIDES]);
PongAges pong_glide_get_ages (
    const PongGlide *glide, const PongValues *values, const PongFrame *frame);

G_END_DECLS
