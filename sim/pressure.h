/* What brings a long rally to an end. It goes by the rally's time, not by its hits, so that it is
 * the same for both sides at every moment and takes as long on any court. */
#pragma once

/* Until a rally is this many seconds old, there is none. */
#define PONG_PRESSURE_ONSET 8.0

/* Each runs from 0 to 1. */
typedef struct {
  double heat;   /* returns get faster and wilder */
  double weight; /* then paddles sink, since a large one can cover the court without moving */
} PongPressure;

PongPressure pong_pressure_after (double rally_seconds);
