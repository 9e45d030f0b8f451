/* The map between two views of a flat thing, such as a camera's and the court's. */
#pragma once

#include <stdbool.h>

#include "sim/point.h"

typedef struct {
  double m[3][3];
} PongHomography;

/* The one that takes each of @from to its place in @to. Both go round their figure. Returns false,
 * and leaves @map alone, unless both are convex. */
bool pong_homography_fit (PongHomography *map, const PongPoint from[4], const PongPoint to[4]);

/* Infinitely far for a point on or beyond the horizon. */
PongPoint pong_homography_apply (const PongHomography *map, PongPoint point);
