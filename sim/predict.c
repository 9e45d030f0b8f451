#include "sim/predict.h"

double
pong_predict_y (const PongBall *ball, const PongCourt *court, double target_x, int max_bounces)
{
  double distance = target_x - ball->x;
  double y;

  if (distance * ball->vx <= 0)
    return ball->y;

  y = ball->y + ball->vy * distance / ball->vx;
  for (int i = 0; i < max_bounces; i++) {
    double wall = pong_court_clamp_ball (court, y);

    if (wall == y)
      break;
    y = 2 * wall - y;
  }
  return y;
}
