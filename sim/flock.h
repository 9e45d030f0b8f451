/* The ducks in the air: birds release them, and shots bring them down. */
#pragma once

#include "sim/duck.h"

#define PONG_MAX_DUCKS 16
#define PONG_MAX_REWIND_SECONDS 3.0

/* Ducks that have left stay, for those who see the stream late. */
#define PONG_FLOCK_SIZE 96
#define PONG_FLOCK_BIRDS 128
/* As many as fit in the longest rewind. */
#define PONG_FLOCK_FREEZES 8

typedef struct {
  int id; /* the same for as long as the detector follows it */
  PongPoint centre;
  double width, height; /* shares of the frame */
} PongBird;

typedef struct {
  PongDuck duck;
  int bird;
  double released_at, shown_until; /* like all times here, on the flock's clock */
} PongFlier;

/* Starts zeroed. */
typedef struct {
  double time;
  PongFlier fliers[PONG_FLOCK_SIZE];
  int n_fliers;
  struct {
    int id;
    double until;
  } resting[PONG_FLOCK_BIRDS]; /* birds that may not release a duck yet */
  struct {
    double from, until;
  } freezes[PONG_FLOCK_FREEZES]; /* the newest first */
} PongFlock;

void pong_flock_advance (PongFlock *flock, double seconds, double aspect);

/* Releases a duck at @bird, unless it has one, had one within 3 s, or the air is full. */
void pong_flock_see (PongFlock *flock, const PongBird *bird, double aspect);

/* Shoots at the picture of @rewind seconds ago, at most PONG_MAX_REWIND_SECONDS. The nearest duck
 * that was under @point and has not been hit since hangs where it was, and the rest freeze. */
bool pong_flock_shoot (PongFlock *flock, PongPoint point, double rewind, double aspect);

/* Seconds for which the flock still stands. */
double pong_flock_get_freeze (const PongFlock *flock);

/* Fills @ducks with those that show, and returns how many. */
int pong_flock_list (const PongFlock *flock, double aspect, PongDuck ducks[PONG_MAX_DUCKS]);
