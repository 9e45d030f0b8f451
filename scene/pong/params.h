/* Pong's parameters. */
#pragma once

#include "scene/param.h"
#include "sim/court.h"

G_BEGIN_DECLS

typedef enum { PONG_MODE_AUTO, PONG_MODE_MANUAL } PongMode;

/* Pairs stand left then right, so that a PongSide can be added to the first. */
enum {
  PARAM_MODE,
  PARAM_BALL_X,
  PARAM_BALL_Y,
  PARAM_BALL_VX,
  PARAM_BALL_VY,
  PARAM_PADDLE_L_Y,
  PARAM_PADDLE_R_Y,
  PARAM_PADDLE_L_X,
  PARAM_PADDLE_R_X,
  PARAM_BOUNCE_TIME,
  PARAM_BOUNCE_X,
  PARAM_BOUNCE_Y,
  PARAM_BOUNCE_KIND,
  PARAM_COUNTDOWN,
  PARAM_SCORE_LEFT,
  PARAM_SCORE_RIGHT,
  PARAM_NAME_LEFT,
  PARAM_NAME_RIGHT,
  PARAM_BANNER,
  PARAM_CAPTION,
  PARAM_QR,
  PARAM_CORNER_MARKERS,

  PARAM_BALL_RADIUS,
  PARAM_BALL_BORDER,
  PARAM_PADDLE_WIDTH,
  PARAM_PADDLE_HEIGHT,
  PARAM_PADDLE_MARGIN,
  PARAM_BG_ALPHA,
  PARAM_INPUT_IN_PADDLES,
  PARAM_SHOW_SCORE,
  PARAM_PARTICLES,
  PARAM_TRAIL_LENGTH,
  PARAM_TRAIL_INTENSITY,
  PARAM_PARTICLE_INTENSITY,
  PARAM_COURT_COLOR,
  PARAM_PADDLE_COLOR,

  PARAM_AUTO_SPEED,
  PARAM_AUTO_VX,
  PARAM_AUTO_VY,
  PARAM_AUTO_START_X,
  PARAM_AUTO_START_Y,
  PARAM_AUTO_SKILL,

  N_PARAMS
};

#define BALL_PARAMS                                                                                \
  (PONG_PARAM_BIT (PARAM_BALL_X) | PONG_PARAM_BIT (PARAM_BALL_Y) |                                 \
      PONG_PARAM_BIT (PARAM_BALL_VX) | PONG_PARAM_BIT (PARAM_BALL_VY))

extern const PongParam pong_params[N_PARAMS];

PongBall pong_values_get_ball (const PongValues *values);
PongCourt pong_values_get_court (const PongValues *values, double aspect);

G_END_DECLS
