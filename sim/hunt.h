/* The rules of Duck Hunt: guns, ammunition, scores and rounds.
 *
 * It is plain data, with no clock but its own steps. Ducks fly in every phase.
 */
#pragma once

#include "sim/flock.h"
#include "sim/step.h"

#define PONG_HUNT_GUNS 8
#define PONG_HUNT_COUNTDOWN_SECONDS 3
#define PONG_HUNT_MAX_MAGAZINE 12
/* The longest rewind, and the step on either side of it. */
#define PONG_HUNT_HISTORY ((int) PONG_MAX_REWIND_SECONDS * PONG_STEPS_PER_SECOND + 2)

typedef enum { PONG_HUNT_FREE, PONG_HUNT_TIMED, PONG_HUNT_FIRST_TO } PongHuntMode;

typedef enum {
  PONG_HUNT_IDLE,
  PONG_HUNT_COUNTDOWN,
  PONG_HUNT_PLAYING, /* until max_rewind after the clock ends, for shots still on their way */
  PONG_HUNT_OVER,
} PongHuntPhase;

typedef enum {
  PONG_SHOT_HIT,
  PONG_SHOT_MISS,
  PONG_SHOT_EMPTY,
  PONG_SHOT_CLOSED, /* no round was running; it costs nothing */
} PongShot;

typedef enum {
  PONG_HUNT_EVENT_START = 1 << 0,
  PONG_HUNT_EVENT_SHOT = 1 << 1,
  PONG_HUNT_EVENT_HIT = 1 << 2,
  PONG_HUNT_EVENT_OVER = 1 << 3,
} PongHuntEvent;

/* They may change between any two steps. */
typedef struct {
  PongHuntMode mode;
  int seconds, first_to;
  int magazine;
  double reload;     /* seconds for one round to come back */
  double max_rewind; /* seconds, up to PONG_MAX_REWIND_SECONDS */
} PongHuntRules;

#define PONG_HUNT_DEFAULT_RULES                                                                    \
  ((PongHuntRules){ .mode = PONG_HUNT_TIMED,                                                       \
      .seconds = 60,                                                                               \
      .first_to = 10,                                                                              \
      .magazine = 6,                                                                               \
      .reload = 3,                                                                                 \
      .max_rewind = 1 })

typedef struct {
  bool taken;
  PongPoint aim, crosshair;
  int score, ammo;
  int reloading;     /* steps so far, for the next round */
  double flashed_at; /* negative: never */
} PongGun;

/* What the stream showed after one step. */
typedef struct {
  bool open;         /* to shots */
  double flock_time; /* it falls behind in a pause */
  PongPoint crosshairs[PONG_HUNT_GUNS];
} PongHuntMoment;

typedef struct {
  PongHuntRules rules;
  double aspect;
  bool paused; /* holds the ducks, the phase's clock and the guns */

  PongHuntPhase phase;
  int64_t steps, phase_steps;
  unsigned winners; /* when over: a bit for each gun with the best score, if that is above 0 */
  unsigned events;  /* that the next step will report */
  PongFlock flock;
  PongGun guns[PONG_HUNT_GUNS];
  PongHuntMoment history[PONG_HUNT_HISTORY];
} PongHunt;

/* Idle, on a 16:9 frame. */
void pong_hunt_init (PongHunt *hunt, const PongHuntRules *rules);

/* Counts down to a round, with no scores and full magazines. */
void pong_hunt_start (PongHunt *hunt);
void pong_hunt_stop (PongHunt *hunt);

/* Moves on by PONG_STEP_SECONDS. Returns PongHuntEvent flags, with those of shots since the last.
 */
unsigned pong_hunt_step (PongHunt *hunt);

void pong_hunt_take_gun (PongHunt *hunt, int gun, int score);
void pong_hunt_drop_gun (PongHunt *hunt, int gun);
void pong_hunt_aim (PongHunt *hunt, int gun, PongPoint aim);

/* Fires at the picture of time @seen, which is clamped to the last max_rewind seconds; NaN counts
 * as now. The shot lands at @point, or with NULL where the crosshair stood in that picture. */
PongShot pong_hunt_fire (PongHunt *hunt, int gun, double seen, const PongPoint *point);

/* Seconds since init, pauses included. */
double pong_hunt_time (const PongHunt *hunt);
double pong_hunt_phase_time (const PongHunt *hunt);
/* Seconds to the start, or 0. */
double pong_hunt_countdown (const PongHunt *hunt);
/* Seconds on the round's clock, or -1 if there is none. */
double pong_hunt_time_left (const PongHunt *hunt);
