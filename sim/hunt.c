#include "sim/hunt.h"

#include "sim/scalar.h"

void
pong_hunt_init (PongHunt *hunt, const PongHuntRules *rules)
{
  *hunt = (PongHunt){ .rules = *rules, .aspect = 16.0 / 9 };
}

double
pong_hunt_time (const PongHunt *hunt)
{
  return pong_steps_to_seconds (hunt->steps);
}

double
pong_hunt_phase_time (const PongHunt *hunt)
{
  return pong_steps_to_seconds (hunt->phase_steps);
}

double
pong_hunt_countdown (const PongHunt *hunt)
{
  return hunt->phase == PONG_HUNT_COUNTDOWN
      ? PONG_HUNT_COUNTDOWN_SECONDS - pong_hunt_phase_time (hunt)
      : 0;
}

double
pong_hunt_time_left (const PongHunt *hunt)
{
  if (hunt->rules.mode != PONG_HUNT_TIMED || hunt->phase == PONG_HUNT_IDLE)
    return -1;
  if (hunt->phase == PONG_HUNT_PLAYING)
    return pong_max (hunt->rules.seconds - pong_hunt_phase_time (hunt), 0);
  return hunt->phase == PONG_HUNT_COUNTDOWN ? hunt->rules.seconds : 0;
}

static void
enter (PongHunt *hunt, PongHuntPhase phase)
{
  hunt->phase = phase;
  hunt->phase_steps = 0;
  hunt->winners = 0;
}

static void
load (const PongHunt *hunt, PongGun *gun, int score)
{
  gun->score = score;
  gun->ammo = hunt->rules.magazine;
  gun->reloading = 0;
}

void
pong_hunt_start (PongHunt *hunt)
{
  enter (hunt, PONG_HUNT_COUNTDOWN);
  hunt->paused = false;
  for (int i = 0; i < PONG_HUNT_GUNS; i++)
    load (hunt, &hunt->guns[i], 0);
  /* No shot may reach back into the round before. */
  for (int i = 0; i < PONG_HUNT_HISTORY; i++)
    hunt->history[i].open = false;
}

void
pong_hunt_stop (PongHunt *hunt)
{
  enter (hunt, PONG_HUNT_IDLE);
  hunt->paused = false;
}

void
pong_hunt_take_gun (PongHunt *hunt, int gun, int score)
{
  const PongPoint centre = { 0.5, 0.5 };

  hunt->guns[gun] =
      (PongGun){ .taken = true, .aim = centre, .crosshair = centre, .flashed_at = -1 };
  load (hunt, &hunt->guns[gun], score);
  for (int i = 0; i < PONG_HUNT_HISTORY; i++)
    hunt->history[i].crosshairs[gun] = centre;
}

void
pong_hunt_drop_gun (PongHunt *hunt, int gun)
{
  hunt->guns[gun] = (PongGun){ 0 };
}

void
pong_hunt_aim (PongHunt *hunt, int gun, PongPoint aim)
{
  hunt->guns[gun].aim = (PongPoint){ pong_clamp (aim.x, 0, 1), pong_clamp (aim.y, 0, 1) };
}

static int
find_best_score (const PongHunt *hunt)
{
  int best = 0;

  for (int i = 0; i < PONG_HUNT_GUNS; i++) {
    if (hunt->guns[i].score > best)
      best = hunt->guns[i].score;
  }
  return best;
}

static bool
is_decided (const PongHunt *hunt)
{
  const PongHuntRules *rules = &hunt->rules;

  if (rules->mode == PONG_HUNT_TIMED)
    return pong_hunt_phase_time (hunt) >= rules->seconds + rules->max_rewind;
  return rules->mode == PONG_HUNT_FIRST_TO && find_best_score (hunt) >= rules->first_to;
}

static void
finish_if_decided (PongHunt *hunt)
{
  if (hunt->phase != PONG_HUNT_PLAYING || !is_decided (hunt))
    return;

  int best = find_best_score (hunt);

  enter (hunt, PONG_HUNT_OVER);
  hunt->events |= PONG_HUNT_EVENT_OVER;
  for (int i = 0; i < PONG_HUNT_GUNS && best > 0; i++)
    hunt->winners |= (unsigned) (hunt->guns[i].score == best) << i;
}

static void
reload (const PongHuntRules *rules, PongGun *gun)
{
  if (gun->ammo >= rules->magazine) {
    gun->ammo = rules->magazine;
    gun->reloading = 0;
  } else if (++gun->reloading >= rules->reload * PONG_STEPS_PER_SECOND) {
    gun->ammo++;
    gun->reloading = 0;
  }
}

static void
run_round (PongHunt *hunt)
{
  hunt->phase_steps++;
  pong_flock_advance (&hunt->flock, PONG_STEP_SECONDS, hunt->aspect);
  for (int i = 0; i < PONG_HUNT_GUNS; i++)
    reload (&hunt->rules, &hunt->guns[i]);
  if (hunt->phase == PONG_HUNT_COUNTDOWN && pong_hunt_countdown (hunt) <= 0) {
    enter (hunt, PONG_HUNT_PLAYING);
    hunt->events |= PONG_HUNT_EVENT_START;
  }
  finish_if_decided (hunt);
}

static PongHuntMoment *
get_moment (PongHunt *hunt, int steps_ago)
{
  return &hunt->history[(hunt->steps + PONG_HUNT_HISTORY - steps_ago) % PONG_HUNT_HISTORY];
}

unsigned
pong_hunt_step (PongHunt *hunt)
{
  hunt->steps++;
  if (!hunt->paused)
    run_round (hunt);

  PongHuntMoment *now = get_moment (hunt, 0);
  unsigned events = hunt->events;

  now->flock_time = hunt->flock.time;
  now->open = hunt->phase == PONG_HUNT_PLAYING && !hunt->paused && pong_hunt_time_left (hunt) != 0;
  for (int i = 0; i < PONG_HUNT_GUNS; i++) {
    PongGun *gun = &hunt->guns[i];

    gun->crosshair = pong_crosshair_after (gun->crosshair, gun->aim, PONG_STEP_SECONDS);
    now->crosshairs[i] = gun->crosshair;
  }
  hunt->events = 0;
  return events;
}

/* Between two steps, since a small duck crosses its hit circle in five. */
static PongHuntMoment
recall (PongHunt *hunt, double seconds_ago)
{
  int steps_ago = (int) (seconds_ago * PONG_STEPS_PER_SECOND);
  double share = seconds_ago * PONG_STEPS_PER_SECOND - steps_ago;
  const PongHuntMoment *earlier = get_moment (hunt, steps_ago + 1);
  PongHuntMoment then = *get_moment (hunt, steps_ago);

  then.open = share > 0.5 ? earlier->open : then.open;
  then.flock_time = pong_mix (then.flock_time, earlier->flock_time, share);
  for (int i = 0; i < PONG_HUNT_GUNS; i++) {
    then.crosshairs[i].x = pong_mix (then.crosshairs[i].x, earlier->crosshairs[i].x, share);
    then.crosshairs[i].y = pong_mix (then.crosshairs[i].y, earlier->crosshairs[i].y, share);
  }
  return then;
}

PongShot
pong_hunt_fire (PongHunt *hunt, int gun, double seen, const PongPoint *point)
{
  PongGun *shooter = &hunt->guns[gun];
  double bound = pong_clamp (hunt->rules.max_rewind, 0, PONG_MAX_REWIND_SECONDS);
  double rewind = pong_clamp (pong_hunt_time (hunt) - seen, 0, bound);
  PongHuntMoment then = recall (hunt, rewind);

  if (point) {
    pong_hunt_aim (hunt, gun, *point);
    shooter->crosshair = shooter->aim;
  }
  if (!shooter->taken || hunt->phase != PONG_HUNT_PLAYING || hunt->paused || !then.open)
    return PONG_SHOT_CLOSED;
  if (shooter->ammo == 0)
    return PONG_SHOT_EMPTY;

  PongPoint target = point ? shooter->aim : then.crosshairs[gun];

  shooter->ammo--;
  shooter->flashed_at = pong_hunt_time (hunt);
  hunt->events |= PONG_HUNT_EVENT_SHOT;
  if (!pong_flock_shoot (&hunt->flock, target, hunt->flock.time - then.flock_time, hunt->aspect))
    return PONG_SHOT_MISS;
  shooter->score++;
  hunt->events |= PONG_HUNT_EVENT_HIT;
  finish_if_decided (hunt);
  return PONG_SHOT_HIT;
}
