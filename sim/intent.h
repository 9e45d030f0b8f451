/* What a player, human or not, asks of a paddle for one step. */
#pragma once

#include <stdbool.h>

/* No paddle moves faster, unless it is placed. In heights a second. */
#define PONG_MAX_PADDLE_SPEED 2.5

/* All zeros leaves the paddle where it is. */
typedef struct {
  double target_y;  /* may lie off the court */
  double speed;     /* at most this fast, in heights a second */
  bool breaks_ruts; /* a return that repeats those before it gets a kick; see rut.h */
  bool placed;      /* the paddle is a thing on a table: it also has an x, and feels no pressure */
  double target_x;
} PongIntent;

/* For a finger, a mouse or a tilt: go to @y as fast as a paddle can. */
PongIntent pong_intent_target (double y);

/* For keys or a stick: @direction runs from -1, up, through 0, still, to 1, down. */
PongIntent pong_intent_direction (double direction);

/* For a sheet of paper: stand at @x, @y, within the own half. */
PongIntent pong_intent_place (double x, double y);
