/* The court's geometry and the ball's flight, shared by the rules and the picture.
 *
 * x and y run from 0 to 1, origin top left. Speeds are in those units a second.
 */
#pragma once

#define PONG_DEFAULT_ASPECT (16.0 / 9.0)
#define PONG_DEFAULT_BALL_RADIUS 0.05
#define PONG_DEFAULT_PADDLE_WIDTH 0.02
#define PONG_DEFAULT_PADDLE_HEIGHT 0.18
#define PONG_DEFAULT_PADDLE_MARGIN 0.04

typedef enum { PONG_LEFT, PONG_RIGHT, PONG_N_SIDES } PongSide;

typedef enum { PONG_BOUNCE_WALL, PONG_BOUNCE_PADDLE } PongBounceKind;

typedef struct {
  double aspect;        /* displayed width over height */
  double ball_radius;   /* in heights, as asked for; see pong_court_ball_radius () */
  double paddle_width;  /* in widths */
  double paddle_height; /* in heights */
  double paddle_margin; /* from the frame's edge to the paddle's back, in widths */
} PongCourt;

typedef struct {
  double x, y;
  double vx, vy;
} PongBall;

typedef struct {
  double x, y; /* centre */
} PongPaddle;

/* The radius in use, in heights: a ball is at most half as wide as the paddles stand apart. */
double pong_court_ball_radius (const PongCourt *court);

/* The centre x of a paddle that stands at the margin. */
double pong_court_paddle_x (const PongCourt *court, PongSide side);

/* The y nearest to @y at which a paddle is wholly on screen. */
double pong_court_clamp_paddle (const PongCourt *court, double y);

/* Carries @ball along for @seconds (0 or more), off the walls, and stops it where it meets a
 * paddle. It takes any ball that a controller may push: one at rest stays exactly where it is,
 * even outside the court. */
void pong_ball_glide (
    PongBall *ball, const PongCourt *court, const PongPaddle paddles[PONG_N_SIDES], double seconds);
