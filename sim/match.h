/* A match: its phases, its score and its pieces, moved on in fixed steps.
 *
 * The same seed, courts and intents give the same match. A PongMatch holds no pointers, so a copy
 * is a snapshot. Read its fields freely.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "sim/court.h"
#include "sim/intent.h"
#include "sim/pressure.h"
#include "sim/random.h"
#include "sim/rut.h"
#include "sim/step.h"

#define PONG_DEFAULT_FIRST_TO 7
#define PONG_MAX_FIRST_TO 99

/* Of a paddle at full weight, in heights a second. */
#define PONG_SINKING_SPEED 0.5

/* The time of the last bounce before there is one. */
#define PONG_NO_BOUNCE_TIME (-1000.0)

typedef enum {
  PONG_PHASE_IDLE,
  PONG_PHASE_COUNTDOWN,
  PONG_PHASE_PLAYING,
  PONG_PHASE_POINT, /* the pause after any point but the last */
  PONG_PHASE_OVER,
} PongPhase;

/* Flags: what happened in a step. */
typedef enum {
  PONG_EVENT_WALL = 1 << 0,
  PONG_EVENT_HIT = 1 << 1,   /* by the side that the ball now flies away from */
  PONG_EVENT_POINT = 1 << 2, /* lost by the side that is now the server */
  PONG_EVENT_PHASE = 1 << 3,
} PongEvent;

typedef struct {
  int first_to; /* 1 to PONG_MAX_FIRST_TO */
  bool endless; /* no pressure, so a rally may last for ever */
} PongRules;

typedef struct {
  double time; /* exact, on the clock of pong_match_time () */
  double x, y; /* the ball's centre then */
  PongBounceKind kind;
} PongBounce;

typedef struct {
  PongRules rules;
  PongCourt court;
  double
      pace; /* the ball flies this many times its velocity; starts at 1, and may be set up to 2 */

  PongPhase phase;
  PongBall ball;
  PongPaddle paddles[PONG_N_SIDES];
  bool displaced[PONG_N_SIDES]; /* from the margin */
  int scores[PONG_N_SIDES];
  PongSide server;
  PongSide winner;  /* only in PONG_PHASE_OVER */
  int rally_hits;   /* returns since the latest serve */
  uint32_t bounces; /* of both kinds; it only matters that it changes */
  PongBounce last_bounce;

  bool let;            /* the court changed under the ball, so missing it costs no point */
  int64_t steps;       /* since pong_match_init () */
  int64_t phase_began; /* in steps */
  PongRut rut;
  PongRandom random;
} PongMatch;

/* Sets up an idle match. A first_to out of range becomes the nearest within it. */
void pong_match_init (
    PongMatch *match, const PongRules *rules, const PongCourt *court, uint32_t seed);

/* Begins the first countdown at 0-0, from any phase. The paddles stay and the clock runs on. */
void pong_match_start (PongMatch *match);

/* Goes back to idle at 0-0, likewise. */
void pong_match_reset (PongMatch *match);

/* Changes the geometry, at any time, and stands paddles not displaced at the new margin. */
void pong_match_set_court (PongMatch *match, const PongCourt *court);

/* Moves on by PONG_STEP_SECONDS and returns PongEvent flags. Paddles move in every phase. */
unsigned pong_match_step (PongMatch *match, const PongIntent intents[PONG_N_SIDES]);

/* Seconds since pong_match_init (). It never goes back, so it can serve as a sender's clock. */
double pong_match_time (const PongMatch *match);

/* Seconds since the phase began; while playing, that is the rally's age. */
double pong_match_phase_time (const PongMatch *match);

/* Seconds to the serve during a countdown, else 0. */
double pong_match_countdown (const PongMatch *match);

PongPressure pong_match_pressure (const PongMatch *match);
