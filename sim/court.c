#include "sim/court.h"

#include "sim/scalar.h"

double
pong_court_paddle_x (const PongCourt *court, PongSide side)
{
  double inset = court->paddle_margin + court->paddle_width / 2;

  return side == PONG_LEFT ? inset : 1 - inset;
}

double
pong_court_ball_radius (const PongCourt *court)
{
  double gap = pong_court_paddle_x (court, PONG_RIGHT) - pong_court_paddle_x (court, PONG_LEFT);

  return pong_min (court->ball_radius, gap / 4 * court->aspect);
}

double
pong_court_clamp_paddle (const PongCourt *court, double y)
{
  return pong_clamp (y, court->paddle_height / 2, 1 - court->paddle_height / 2);
}

double
pong_court_clamp_ball (const PongCourt *court, double y)
{
  double radius = pong_court_ball_radius (court);

  return pong_clamp (y, radius, 1 - radius);
}
