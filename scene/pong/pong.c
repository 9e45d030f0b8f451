#include "scene/pong/pong.h"

#include <math.h>

#include "scene/pong/glide.h"
#include "sim/autoplay.h"

/* As in pong.vert: markers, dashes, digits and names; ghosts' wedges, paddles, sparks and ball. */
#define COURT_PIECES (24 + 14 + 4 + 2 * NAME_LETTERS)
#define MOVING_PIECES (15 * 8 + 2 + 20 + 1)
/* Older than any spark or ghost. Shaders need not know infinity. */
#define LONG_AGO 10.0

typedef struct {
  double x, y, age;
  PongBounceKind kind;
} Bounce;

/* The game at one moment, whichever mode it came from. */
typedef struct {
  PongBall ball;
  PongPaddle paddles[PONG_N_SIDES];
  Bounce bounces[2];
  double since_hit;
} Still;

static Still
auto_still (const PongValues *values, const PongCourt *court, double time)
{
  const double *number = values->number;
  double speed = number[PARAM_AUTO_SPEED];
  PongAutoplay play = {
    .start = { number[PARAM_AUTO_START_X], number[PARAM_AUTO_START_Y] },
    .rate = { number[PARAM_AUTO_VX] * speed, number[PARAM_AUTO_VY] * speed },
    .skill = number[PARAM_AUTO_SKILL],
  };
  PongAutoplayState state = pong_autoplay_at (&play, court, time);
  Still still = { .ball = state.ball, .since_hit = INFINITY };

  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++)
    still.paddles[side] = (PongPaddle){ pong_court_paddle_x (court, side), state.paddle_y[side] };
  for (PongAxis axis = PONG_AXIS_X; axis < PONG_N_AXES; axis++) {
    const PongAutoplayBounce *bounce = &state.bounces[axis];

    still.bounces[axis] = (Bounce){ bounce->x, bounce->y, bounce->age };
  }
  return still;
}

static Still
manual_still (const PongGlide *glide, const PongValues *values, const PongFrame *frame)
{
  const double *number = values->number;
  PongAges ages = pong_glide_get_ages (glide, values, frame);
  Still still = { .since_hit = ages.hit };

  pong_glide_get_paddles (glide, values, frame, still.paddles);
  still.ball = pong_glide_get_ball (glide, values, frame, still.paddles);
  still.bounces[0] = (Bounce){ number[PARAM_BOUNCE_X], number[PARAM_BOUNCE_Y], ages.bounce,
    number[PARAM_BOUNCE_KIND] };
  still.bounces[1].age = INFINITY;
  return still;
}

static void
show_still (PongScene *scene, const Still *still)
{
  double *number = scene->values.number;
  const Bounce *bounces = still->bounces;

  number[PARAM_BALL_X] = still->ball.x;
  number[PARAM_BALL_Y] = still->ball.y;
  number[PARAM_BALL_VX] = still->ball.vx;
  number[PARAM_BALL_VY] = still->ball.vy;
  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++) {
    number[PARAM_PADDLE_L_X + side] = still->paddles[side].x;
    number[PARAM_PADDLE_L_Y + side] = still->paddles[side].y;
  }
  scene->uniforms[0] = (PongUniform){ "u_bounces", 2,
    {
        { bounces[0].x, bounces[0].y, MIN (bounces[0].age, LONG_AGO), bounces[0].kind },
        { bounces[1].x, bounces[1].y, MIN (bounces[1].age, LONG_AGO), bounces[1].kind },
    } };
  scene->uniforms[1] = (PongUniform){ "u_trail", 1, { { MIN (still->since_hit, LONG_AGO) } } };
}

static void
choose_thumbnails (PongScene *scene)
{
  const double *number = scene->values.number;
  double aspect = scene->aspect;
  double diameter = 2 * number[PARAM_BALL_RADIUS];

  scene->thumbnails[0] = (PongThumbnail){
    .crop = { MIN (1 / aspect, 1), MIN (aspect, 1) },
    .shown_at = { diameter / aspect, diameter },
  };
  if (number[PARAM_INPUT_IN_PADDLES]) {
    scene->thumbnails[1] = (PongThumbnail){
      .crop = { 1, 1 },
      .shown_at = { number[PARAM_PADDLE_WIDTH], number[PARAM_PADDLE_HEIGHT] },
    };
  }
}

static void
lay_out (gconstpointer glide, const PongFrame *frame, PongScene *scene)
{
  double *number = scene->values.number;
  PongCourt court = pong_values_get_court (&scene->values, frame->aspect);
  Still still = number[PARAM_MODE] == PONG_MODE_AUTO
      ? auto_still (&scene->values, &court, frame->stream_time)
      : manual_still (glide, &scene->values, frame);

  show_still (scene, &still);
  number[PARAM_BALL_RADIUS] = pong_court_ball_radius (&court);
  choose_thumbnails (scene);
  pong_scene_add_pieces (scene, COURT_PIECES, PONG_PIECES_FLAT);
  pong_scene_add_pieces (scene, MOVING_PIECES, PONG_PIECES_TEXTURED);
  pong_scene_add_pieces (
      scene, 1, number[PARAM_COUNTDOWN] > 0 ? PONG_PIECES_FLAT : PONG_PIECES_HIDDEN);
  for (guint i = PARAM_BANNER; i <= PARAM_QR; i++)
    pong_scene_add_notice (scene, &pong_params[i]);
  scene->backdrop_color = number[PARAM_COURT_COLOR];
  scene->video_opacity = number[PARAM_BG_ALPHA];
}

static void
follow (gpointer glide, const PongWrite *write)
{
  pong_glide_follow (glide, write);
}

static const PongAnnouncement announcements[] = {
  { "pong-mode", PONG_PARAM_BIT (PARAM_MODE) },
  { "pong-score", PONG_PARAM_BIT (PARAM_SCORE_LEFT) | PONG_PARAM_BIT (PARAM_SCORE_RIGHT) },
  { NULL },
};

const PongGame pong_game = {
  .name = "pong",
  .table = { pong_params, N_PARAMS },
  .moving = BALL_PARAMS,
  .announcements = announcements,
  .vertex_shader = "pong.vert",
  .max_pieces = COURT_PIECES + MOVING_PIECES + 1 + PONG_MAX_NOTICE_PIECES,
  .motion_size = sizeof (PongGlide),
  .follow = follow,
  .lay_out = lay_out,
};
