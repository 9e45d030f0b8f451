#include "sim/predict.h"

PongPrediction
pong_predict (const PongBall *ball, const PongCourt *court, double target_x, int max_bounces)
{
  double distance = target_x - ball->x;
  PongPrediction prediction = { .y = ball->y };

  if (distance * ball->vx <= 0)
    return prediction;

  prediction.y += ball->vy * distance / ball->vx;
  for (; prediction.bounces < max_bounces; prediction.bounces++) {
    double wall = pong_court_clamp_ball (court, prediction.y);

    if (wall == prediction.y)
      break;
    prediction.y = 2 * wall - prediction.y;
  }
  return prediction;
}
