#include "sim/homography.h"

#include <math.h>

/* Corners closer to a line than this, in area, would magnify every tremble. */
#define LEAST_TURN 1e-3

static double
turn (PongPoint a, PongPoint b, PongPoint c)
{
  return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}

static bool
is_convex (const PongPoint corners[4])
{
  double sense = copysign (1, turn (corners[0], corners[1], corners[2]));

  for (int i = 0; i < 4; i++) {
    if (!(sense * turn (corners[i], corners[(i + 1) % 4], corners[(i + 2) % 4]) > LEAST_TURN))
      return false;
  }
  return true;
}

/* Takes the unit square to @p. */
static PongHomography
from_square (const PongPoint p[4])
{
  PongPoint skew = { p[0].x - p[1].x + p[2].x - p[3].x, p[0].y - p[1].y + p[2].y - p[3].y };
  PongPoint a = { p[1].x - p[2].x, p[1].y - p[2].y }, b = { p[3].x - p[2].x, p[3].y - p[2].y };
  double area = a.x * b.y - b.x * a.y;
  double g = (skew.x * b.y - b.x * skew.y) / area, h = (a.x * skew.y - skew.x * a.y) / area;

  return (PongHomography){ {
      { p[1].x * (g + 1) - p[0].x, p[3].x * (h + 1) - p[0].x, p[0].x },
      { p[1].y * (g + 1) - p[0].y, p[3].y * (h + 1) - p[0].y, p[0].y },
      { g, h, 1 },
  } };
}

static PongHomography
invert (const PongHomography *map)
{
  const double (*m)[3] = map->m;
  PongHomography inverse;
  double determinant = 0;

  for (int i = 0; i < 9; i++) {
    int r1 = (i / 3 + 1) % 3, r2 = (i / 3 + 2) % 3, c1 = (i + 1) % 3, c2 = (i + 2) % 3;

    inverse.m[i % 3][i / 3] = m[r1][c1] * m[r2][c2] - m[r1][c2] * m[r2][c1];
  }
  for (int i = 0; i < 3; i++)
    determinant += m[0][i] * inverse.m[i][0];
  for (int i = 0; i < 9; i++)
    inverse.m[i / 3][i % 3] /= determinant;
  return inverse;
}

bool
pong_homography_fit (PongHomography *map, const PongPoint from[4], const PongPoint to[4])
{
  if (!is_convex (from) || !is_convex (to))
    return false;

  PongHomography onto_from = from_square (from);
  PongHomography first = invert (&onto_from), then = from_square (to);

  *map = (PongHomography){ 0 };
  for (int i = 0; i < 9; i++) {
    for (int k = 0; k < 3; k++)
      map->m[i / 3][i % 3] += then.m[i / 3][k] * first.m[k][i % 3];
  }
  return true;
}

PongPoint
pong_homography_apply (const PongHomography *map, PongPoint point)
{
  double v[3];

  for (int row = 0; row < 3; row++)
    v[row] = map->m[row][0] * point.x + map->m[row][1] * point.y + map->m[row][2];
  return v[2] > 0 ? (PongPoint){ v[0] / v[2], v[1] / v[2] } : (PongPoint){ INFINITY, INFINITY };
}
