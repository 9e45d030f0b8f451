#include "scene/pong/pong.h"

#include <math.h>

#include "scene/pong/glide.h"
#include "sim/autoplay.h"

/* As in pong.vert. */
#define MARKERS 24
#define DASHES_AND_DIGITS (14 + 4)
#define GHOSTS 15
#define WEDGES 8
#define SPARKS_AND_BALL (20 + 1)
#define GAME_PIECES                                                                                \
  (MARKERS + DASHES_AND_DIGITS + 2 * NAME_LETTERS + GHOSTS * WEDGES + PONG_N_SIDES +               \
      SPARKS_AND_BALL + 1)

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
        { bounces[0].x, bounces[0].y, MIN (bounces[0].age, PONG_LONG_AGO), bounces[0].kind },
        { bounces[1].x, bounces[1].y, MIN (bounces[1].age, PONG_LONG_AGO), bounces[1].kind },
    } };
  scene->uniforms[1] = (PongUniform){ "u_trail", 1, { { MIN (still->since_hit, PONG_LONG_AGO) } } };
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

static PongPieces
flat_if (gboolean shown)
{
  return shown ? PONG_PIECES_FLAT : PONG_PIECES_HIDDEN;
}

static void
add_pieces (PongScene *scene)
{
  const double *number = scene->values.number;
  guint ghosts = number[PARAM_TRAIL_LENGTH];

  pong_scene_add_pieces (scene, MARKERS, flat_if (number[PARAM_CORNER_MARKERS]));
  pong_scene_add_pieces (scene, DASHES_AND_DIGITS, PONG_PIECES_FLAT);
  for (guint i = PARAM_NAME_LEFT; i <= PARAM_NAME_RIGHT; i++)
    pong_scene_add_pieces (
        scene, NAME_LETTERS, flat_if (*scene->values.text[pong_params[i].slot].given));
  pong_scene_add_pieces (scene, ghosts * WEDGES, PONG_PIECES_TEXTURED);
  pong_scene_add_pieces (scene, (GHOSTS - ghosts) * WEDGES, PONG_PIECES_HIDDEN);
  pong_scene_add_pieces (scene, PONG_N_SIDES,
      number[PARAM_INPUT_IN_PADDLES] ? PONG_PIECES_TEXTURED : PONG_PIECES_FLAT);
  pong_scene_add_pieces (scene, SPARKS_AND_BALL, PONG_PIECES_TEXTURED);
  pong_scene_add_pieces (scene, 1, flat_if (number[PARAM_COUNTDOWN] > 0));
  pong_scene_add_notices (scene, &pong_params[PARAM_BANNER]);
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
  add_pieces (scene);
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
  .max_pieces = GAME_PIECES + PONG_MAX_NOTICE_PIECES,
  .motion_size = sizeof (PongGlide),
  .follow = follow,
  .lay_out = lay_out,
};
