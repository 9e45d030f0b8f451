#include "scene/pong/params.h"

#include "scene/param-table.h"

G_STATIC_ASSERT (N_PARAMS <= PONG_MAX_PARAMS);

static const GEnumValue mode_values[] = {
  { PONG_MODE_AUTO, "The game plays itself", "auto" },
  { PONG_MODE_MANUAL, "The manual parameters are the game", "manual" },
  { 0 },
};
static const PongParamEnum modes = { "GstPongMode", mode_values };

static const GEnumValue bounce_values[] = {
  { PONG_BOUNCE_WALL, "Off a wall", "wall" },
  { PONG_BOUNCE_PADDLE, "Off a paddle", "paddle" },
  { 0 },
};
static const PongParamEnum bounces = { "GstPongBounceKind", bounce_values };

/* clang-format off */
const PongParam pong_params[N_PARAMS] = {
  [PARAM_MODE] = { "mode", GAME, ENUM (PONG_MODE_AUTO, PONG_MODE_MANUAL),
      "Whether the game plays itself or shows the manual parameters", &modes },
  [PARAM_BALL_X] = { "manual_ball_x", GAME, NUMBER (0.5, -1, 2),
      "Ball's centre, 0 at the left edge and 1 at the right" },
  [PARAM_BALL_Y] = { "manual_ball_y", GAME, NUMBER (0.5, -1, 2),
      "Ball's centre, 0 at the top and 1 at the bottom" },
  [PARAM_BALL_VX] = { "manual_vel_x", GAME, NUMBER (0, -8, 8),
      "Ball's velocity, in frame widths a second" },
  [PARAM_BALL_VY] = { "manual_vel_y", GAME, NUMBER (0, -8, 8),
      "Ball's velocity, in frame heights a second" },
  [PARAM_PADDLE_L_Y] = { "manual_paddle_l_y", GAME, NUMBER (0.5, 0, 1),
      "Left paddle's centre, from the top" },
  [PARAM_PADDLE_R_Y] = { "manual_paddle_r_y", GAME, NUMBER (0.5, 0, 1),
      "Right paddle's centre, from the top" },
  [PARAM_PADDLE_L_X] = { "manual_paddle_l_x", GAME, NUMBER (-1, -1, 1),
      "Left paddle's centre, from the left edge (negative: at the margin)" },
  [PARAM_PADDLE_R_X] = { "manual_paddle_r_x", GAME, NUMBER (-1, -1, 1),
      "Right paddle's centre, from the left edge (negative: at the margin)" },
  [PARAM_BOUNCE_TIME] = { "manual_last_bounce_time", GAME,
      NUMBER (-1000, -G_MAXDOUBLE, G_MAXDOUBLE),
      "Time of the last bounce in seconds: stream time as a property, the sender's clock in a "
      "message (negative: none)" },
  [PARAM_BOUNCE_X] = { "manual_last_bounce_x", GAME, NUMBER (0.5, -1, 2),
      "Ball's x at the last bounce" },
  [PARAM_BOUNCE_Y] = { "manual_last_bounce_y", GAME, NUMBER (0.5, -1, 2),
      "Ball's y at the last bounce" },
  [PARAM_BOUNCE_KIND] = { "manual_last_bounce_kind", GAME,
      ENUM (PONG_BOUNCE_WALL, PONG_BOUNCE_PADDLE),
      "What the ball last bounced off", &bounces },
  [PARAM_COUNTDOWN] = { "manual_countdown_remaining", GAME, NUMBER (0, 0, 10),
      "Seconds until the serve (0: no countdown)" },
  [PARAM_SCORE_LEFT] = { "score_left", GAME, INTEGER (0, 0, 99),
      "Left player's score" },
  [PARAM_SCORE_RIGHT] = { "score_right", GAME, INTEGER (0, 0, 99),
      "Right player's score" },
  [PARAM_NAME_LEFT] = { "name_left", GAME, TEXT (NAME_LETTERS),
      "Left player's name, under the score", .slot = 0 },
  [PARAM_NAME_RIGHT] = { "name_right", GAME, TEXT (NAME_LETTERS),
      "Right player's name, under the score", .slot = 1 },
  [PARAM_BANNER] = { "banner", GAME, TEXT (BANNER_LETTERS),
      "A line across the lower half of the court", .slot = 2 },
  [PARAM_CAPTION] = { "caption", GAME, TEXT (BANNER_LETTERS),
      "A small line at the bottom", .slot = 4 },
  [PARAM_QR] = { "qr", GAME, QR_CODE,
      "A URL to show as a QR code: large in auto mode, between the scores in manual", .slot = 3 },
  [PARAM_CORNER_MARKERS] = { "corner_markers", GAME, BOOLEAN (FALSE),
      "Draw four tags, by which papertrack finds a projected court" },

  [PARAM_BALL_RADIUS] = { "ball_radius", STYLE, NUMBER (PONG_DEFAULT_BALL_RADIUS, 0.005, 0.2),
      "Ball's radius, in frame heights" },
  [PARAM_BALL_BORDER] = { "ball_border_thickness", STYLE, NUMBER (0, 0, 0.05),
      "Ring inside the ball's edge, in frame heights" },
  [PARAM_PADDLE_WIDTH] = { "paddle_width", STYLE, NUMBER (PONG_DEFAULT_PADDLE_WIDTH, 0.005, 0.08),
      "Paddles' width, in frame widths" },
  [PARAM_PADDLE_HEIGHT] = { "paddle_height", STYLE, NUMBER (PONG_DEFAULT_PADDLE_HEIGHT, 0.05, 0.5),
      "Paddles' height, in frame heights" },
  [PARAM_PADDLE_MARGIN] = { "paddle_margin", STYLE, NUMBER (PONG_DEFAULT_PADDLE_MARGIN, 0, 0.2),
      "Gap behind each paddle, in frame widths" },
  [PARAM_BG_ALPHA] = { "bg_alpha", STYLE, NUMBER (0, 0, 1),
      "How much of the video shows through the court" },
  [PARAM_INPUT_IN_PADDLES] = { "input_in_paddles", STYLE, BOOLEAN (FALSE),
      "Show the video in the paddles too" },
  [PARAM_SHOW_SCORE] = { "show_score", STYLE, BOOLEAN (TRUE),
      "Show the score" },
  [PARAM_PARTICLES] = { "particles", STYLE, BOOLEAN (TRUE),
      "Throw sparks at each bounce" },
  [PARAM_TRAIL_LENGTH] = { "trail_length", STYLE, INTEGER (8, 0, 15),
      "Number of ghosts behind the ball" },
  [PARAM_TRAIL_INTENSITY] = { "trail_intensity", STYLE, NUMBER (0.5, 0, 1),
      "Opacity of the trail" },
  [PARAM_PARTICLE_INTENSITY] = { "particle_intensity", STYLE, NUMBER (0.9, 0, 2),
      "Strength of the sparks" },
  [PARAM_COURT_COLOR] = { "court_color", STYLE, COLOR (0xff000000),
      "Colour of the court (big-endian ARGB; alpha is ignored)" },
  [PARAM_PADDLE_COLOR] = { "paddle_color", STYLE, COLOR (0xffffffff),
      "Colour of paddles, lines and digits (big-endian ARGB; alpha is ignored)" },

  [PARAM_AUTO_SPEED] = { "ball_speed", AUTO, NUMBER (0.35, 0, 2),
      "Auto mode: factor on both velocities" },
  [PARAM_AUTO_VX] = { "vel_x", AUTO, NUMBER (0.9, -2, 2),
      "Auto mode: crossings from left to right a second" },
  [PARAM_AUTO_VY] = { "vel_y", AUTO, NUMBER (0.55, -2, 2),
      "Auto mode: crossings from top to bottom a second" },
  [PARAM_AUTO_START_X] = { "start_x", AUTO, NUMBER (0.5, 0, 1),
      "Auto mode: how far across the ball is at stream time 0" },
  [PARAM_AUTO_START_Y] = { "start_y", AUTO, NUMBER (0.5, 0, 1),
      "Auto mode: how far down the ball is at stream time 0" },
  [PARAM_AUTO_SKILL] = { "ai_skill", AUTO, NUMBER (0.85, 0, 1),
      "Auto mode: how closely the paddles follow the ball" },
};
/* clang-format on */

PongBall
pong_values_get_ball (const PongValues *values)
{
  const double *number = values->number;

  return (PongBall){
    .x = number[PARAM_BALL_X],
    .y = number[PARAM_BALL_Y],
    .vx = number[PARAM_BALL_VX],
    .vy = number[PARAM_BALL_VY],
  };
}

PongCourt
pong_values_get_court (const PongValues *values, double aspect)
{
  const double *number = values->number;

  return (PongCourt){
    .aspect = aspect,
    .ball_radius = number[PARAM_BALL_RADIUS],
    .paddle_width = number[PARAM_PADDLE_WIDTH],
    .paddle_height = number[PARAM_PADDLE_HEIGHT],
    .paddle_margin = number[PARAM_PADDLE_MARGIN],
  };
}
