/* Ways to set up and run a match, for the sim's tests. */
#pragma once

#include "sim/computer.h"
#include "tests/support/support.h"

/* Far below a pixel, far above rounding. */
#define EPSILON 1e-9

#define assert_near(a, b) ck_assert_double_eq_tol (a, b, EPSILON)

/* For loops of millions: unlike ck_assert (), it does not write to a pipe when all is well. */
#define assert_quietly(condition)                                                                  \
  do {                                                                                             \
    if (!(condition))                                                                              \
      ck_abort_msg ("Assertion '%s' failed", #condition);                                          \
  } while (0)

/* A match on @court in its first countdown, with the default rules. */
PongMatch started_match (PongCourt court, uint32_t seed);

/* A match on @court whose rally has just begun, but with @ball for the served one. */
PongMatch rally_with (PongCourt court, PongBall ball);

/* One step with both paddles left alone. */
unsigned step_still (PongMatch *match);

/* Steps like that until one of @events, and returns all of that step's. Fails after a minute. */
unsigned step_until (PongMatch *match, unsigned events);

/* Waits for a rally, and ends it in favour of @scorer. Returns the last step's events. */
unsigned score_for (PongMatch *match, PongSide scorer);

double speed_of (const PongBall *ball);

/* Any court that the overlay's parameters allow, from portrait to ultra-wide. */
PongCourt random_court (PongRandom *random);

PongComputerKind bot_with (PongPersonality personality);

/* The level or preset called @name. "seeded" is the bot whose personality comes from @seed. */
PongComputerKind computer_named (const char *name, uint32_t seed);

typedef struct {
  PongMatch match;
  PongComputer players[PONG_N_SIDES];
} Duel;

/* Gives @seed to the match and to both players, as pongctl does. */
void duel_start (
    Duel *duel, PongComputerKind left, PongComputerKind right, PongCourt court, uint32_t seed);

unsigned duel_step (Duel *duel);

/* Plays to the end and returns the number of hits. Fails if that takes more than @max_seconds. */
int duel_finish (Duel *duel, double max_seconds);
