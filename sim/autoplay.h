/* Auto mode: a game that needs no players, as a pure function of time. */
#pragma once

#include "sim/court.h"

typedef enum { PONG_AXIS_X, PONG_AXIS_Y, PONG_N_AXES } PongAxis;

typedef struct {
  double start[PONG_N_AXES]; /* share of the way across at time 0 */
  double rate[PONG_N_AXES];  /* crossings a second */
  double skill;              /* 1 keeps the paddles dead on the ball */
} PongAutoplay;

typedef struct {
  double x, y; /* the ball's centre then */
  double age;  /* seconds; infinite on an axis along which the ball does not move */
} PongAutoplayBounce;

typedef struct {
  PongBall ball;
  double paddle_y[PONG_N_SIDES];
  PongAutoplayBounce bounces[PONG_N_AXES]; /* the latest on each axis */
} PongAutoplayState;

PongAutoplayState pong_autoplay_at (const PongAutoplay *play, const PongCourt *court, double time);
