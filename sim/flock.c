#include "sim/flock.h"

#include <math.h>
#include <string.h>

#include "sim/scalar.h"

#define REST_SECONDS 3.0

double
pong_flock_get_freeze (const PongFlock *flock)
{
  return pong_max (flock->freezes[0].until - flock->time, 0);
}

/* The bird's place among the resting, or else the one that has been free for longest. */
static int
find_perch (const PongFlock *flock, int bird)
{
  int stalest = 0;

  for (int i = 0; i < PONG_FLOCK_BIRDS; i++) {
    if (flock->resting[i].id == bird)
      return i;
    if (flock->resting[i].until < flock->resting[stalest].until)
      stalest = i;
  }
  return stalest;
}

static void
make_rest (PongFlock *flock, int bird)
{
  int perch = find_perch (flock, bird);

  flock->resting[perch].id = bird;
  flock->resting[perch].until = flock->time + REST_SECONDS;
}

void
pong_flock_advance (PongFlock *flock, double seconds, double aspect)
{
  double freeze = pong_flock_get_freeze (flock);
  int kept = 0;

  flock->time += seconds;
  for (int i = 0; i < flock->n_fliers; i++) {
    PongFlier flier = flock->fliers[i];

    flier.duck = pong_duck_after (flier.duck, seconds, freeze);
    if (pong_duck_shows (&flier.duck, aspect)) {
      flier.shown_until = flock->time;
      if (flier.duck.hit < 0)
        make_rest (flock, flier.bird);
    }
    if (flock->time - flier.shown_until <= PONG_MAX_REWIND_SECONDS)
      flock->fliers[kept++] = flier;
  }
  flock->n_fliers = kept;
}

int
pong_flock_list (const PongFlock *flock, double aspect, PongDuck ducks[PONG_MAX_DUCKS])
{
  int count = 0;

  /* Hit ones first: a late shot can bring back one that had left a full sky. */
  for (int hit = 1; hit >= 0; hit--) {
    for (int i = 0; i < flock->n_fliers && count < PONG_MAX_DUCKS; i++) {
      const PongDuck *duck = &flock->fliers[i].duck;

      if ((duck->hit >= 0) == hit && pong_duck_shows (duck, aspect))
        ducks[count++] = *duck;
    }
  }
  return count;
}

void
pong_flock_see (PongFlock *flock, const PongBird *bird, double aspect)
{
  int perch = find_perch (flock, bird->id);
  PongDuck showing[PONG_MAX_DUCKS];

  /* Either this bird rests, or every perch is taken. */
  if (flock->resting[perch].until > flock->time || flock->n_fliers == PONG_FLOCK_SIZE ||
      pong_flock_list (flock, aspect, showing) == PONG_MAX_DUCKS)
    return;
  flock->fliers[flock->n_fliers++] = (PongFlier){
    .duck = pong_duck_for_bird (bird->centre, bird->width, bird->height, aspect),
    .bird = bird->id,
    .shown_until = flock->time,
    .released_at = flock->time,
  };
  make_rest (flock, bird->id);
}

/* How much of the time since @then the flock was not frozen. */
static double
flown_since (const PongFlock *flock, double then)
{
  double flown = flock->time - then;

  for (int i = 0; i < PONG_FLOCK_FREEZES; i++) {
    double from = pong_max (flock->freezes[i].from, then);

    flown -= pong_max (pong_min (flock->freezes[i].until, flock->time) - from, 0);
  }
  return pong_max (flown, 0);
}

static void
freeze (PongFlock *flock)
{
  if (pong_flock_get_freeze (flock) == 0) {
    memmove (flock->freezes + 1, flock->freezes, sizeof flock->freezes - sizeof *flock->freezes);
    flock->freezes[0].from = flock->time;
  }
  flock->freezes[0].until = flock->time + PONG_DUCK_HANG_SECONDS;
}

bool
pong_flock_shoot (PongFlock *flock, PongPoint point, double rewind, double aspect)
{
  double then = flock->time - pong_clamp (rewind, 0, PONG_MAX_REWIND_SECONDS);
  double flown = flown_since (flock, then);
  double nearest = INFINITY;
  PongFlier *target = NULL;

  for (int i = 0; i < flock->n_fliers; i++) {
    PongFlier *flier = &flock->fliers[i];
    PongDuck seen = flier->duck;

    seen.age = pong_max (seen.age - flown, 0);

    double distance = pong_duck_miss_distance (&seen, point, aspect);

    if (flier->released_at <= then && distance < nearest) {
      nearest = distance;
      target = flier;
    }
  }
  if (!target)
    return false;
  target->duck.age = pong_max (target->duck.age - flown, 0);
  target->duck.hit = 0;
  make_rest (flock, target->bird);
  freeze (flock);
  return true;
}
