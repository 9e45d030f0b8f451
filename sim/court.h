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

#define PONG_DEFAULT_COURT                                                                         \
  ((PongCourt){ PONG_DEFAULT_ASPECT, PONG_DEFAULT_BALL_RADIUS, PONG_DEFAULT_PADDLE_WIDTH,          \
      PONG_DEFAULT_PADDLE_HEIGHT, PONG_DEFAULT_PADDLE_MARGIN })

typedef enum { PONG_LEFT, PONG_RIGHT, PONG_N_SIDES } PongSide;

typedef enum { PONG_BOUNCE_WALL, PONG_BOUNCE_PADDLE } PongBounceKind;

typedef enum { PONG_CONTACT_NONE, PONG_CONTACT_WALL, PONG_CONTACT_PADDLE } PongContact;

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

static inline PongSide
pong_side_opposite (PongSide side)
{
  return side == PONG_LEFT ? PONG_RIGHT : PONG_LEFT;
}

/* The sign of x velocity that leads toward @side. */
static inline double
pong_side_direction (PongSide side)
{
  return side == PONG_LEFT ? -1 : 1;
}

/* The radius in use, in heights: a ball is at most half as wide as the paddles stand apart. */
double pong_court_ball_radius (const PongCourt *court);

/* The centre x of a paddle that stands at the margin. */
double pong_court_paddle_x (const PongCourt *court, PongSide side);

/* The y nearest to @y at which a paddle is wholly on screen. */
double pong_court_clamp_paddle (const PongCourt *court, double y);

/* The y nearest to @y at which the ball is wholly between the walls. */
double pong_court_clamp_ball (const PongCourt *court, double y);

/* The side that @ball flies toward. */
static inline PongSide
pong_ball_heading (const PongBall *ball)
{
  return ball->vx < 0 ? PONG_LEFT : PONG_RIGHT;
}

/* How far @ball has to go in x until it is level with the face of the paddle that it flies toward.
 * Negative once it is past that. */
double pong_ball_gap (
    const PongBall *ball, const PongCourt *court, const PongPaddle paddles[PONG_N_SIDES]);

/* Carries @ball along for *@seconds or up to its first contact, and takes the time used off
 * *@seconds. A wall turns the ball round; what a paddle does to it is up to the caller. */
PongContact pong_ball_sweep (PongBall *ball, const PongCourt *court,
    const PongPaddle paddles[PONG_N_SIDES], double *seconds);

/* Carries @ball along for @seconds (0 or more), off the walls, and stops it where it meets a
 * paddle, with its velocity kept. It takes any ball that a controller may push: one at rest stays
 * exactly where it is, even outside the court, and one beyond a wall heads back in. */
void pong_ball_glide (
    PongBall *ball, const PongCourt *court, const PongPaddle paddles[PONG_N_SIDES], double seconds);
