/* A place in a picture or on the court. */
#pragma once

typedef struct {
  double x, y;
} PongPoint;
