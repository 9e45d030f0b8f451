/* Duck Hunt's rules. */

#include "sim/hunt.h"

#include <math.h>
#include <stdio.h>

#include "tests/support/support.h"

#define STEPS(seconds) ((int) lround ((seconds) *PONG_STEPS_PER_SECOND))

static PongHunt hunt;
static int last_bird;

static unsigned
run (double seconds)
{
  unsigned events = 0;

  for (int i = 0; i < STEPS (seconds); i++)
    events |= pong_hunt_step (&hunt);
  return events;
}

static double
now (void)
{
  return pong_hunt_time (&hunt);
}

/* With two guns, at the start of the countdown. */
static void
open_hunt (PongHuntMode mode)
{
  pong_hunt_init (&hunt, &PONG_HUNT_DEFAULT_RULES);
  hunt.rules.mode = mode;
  pong_hunt_take_gun (&hunt, 0, 0);
  pong_hunt_take_gun (&hunt, 1, 0);
  pong_hunt_start (&hunt);
}

static void
start_round (PongHuntMode mode)
{
  open_hunt (mode);
  run (PONG_HUNT_COUNTDOWN_SECONDS);
}

/* A speck, which releases the smallest of ducks. */
static void
release (PongPoint at)
{
  pong_flock_see (&hunt.flock, &(PongBird){ ++last_bird, at, 0.002, 0.002 }, hunt.aspect);
}

static const PongDuck *
newest_duck (void)
{
  return &hunt.flock.fliers[hunt.flock.n_fliers - 1].duck;
}

static PongPoint
find_newest_duck (void)
{
  return pong_duck_place (newest_duck (), hunt.aspect);
}

static PongShot
bag_a_duck (int gun)
{
  const PongPoint at = { 0.9, 0.9 };

  release (at);
  return pong_hunt_fire (&hunt, gun, now (), &at);
}

static PongShot
fire_wide (int gun)
{
  return pong_hunt_fire (&hunt, gun, now (), &(PongPoint){ 0, 0 });
}

/* The late player. They see only the stream: pictures at 30 a second, each 300 ms old. */

#define DELAY 0.3
#define PICTURES_A_SECOND 30
#define STEPS_A_PICTURE (PONG_STEPS_PER_SECOND / PICTURES_A_SECOND)
#define DUCKS_A_TRIAL 200

typedef enum { TAPS, STEERS } Style;

/* What the stream shows of the player's duck and crosshair. */
typedef struct {
  PongDuck duck;
  PongPoint crosshair;
} Sight;

typedef struct {
  double aspect;
  Style style;
  gboolean has_rival; /* whose hits freeze the flock between a picture and the shot at it */
} Trial;

static const Trial trials[] = {
  { 16.0 / 9, TAPS },
  { 16.0 / 9, STEERS },
  { 16.0 / 9, TAPS, TRUE },
  { 16.0 / 9, STEERS, TRUE },
  { 4.0 / 3, TAPS, TRUE },
  { 4.0 / 3, STEERS, TRUE },
  { 9.0 / 16, TAPS, TRUE },
  { 9.0 / 16, STEERS, TRUE },
};

static const PongDuck *
find_duck (int bird)
{
  for (int i = 0; i < hunt.flock.n_fliers; i++) {
    if (hunt.flock.fliers[i].bird == bird)
      return &hunt.flock.fliers[i].duck;
  }
  ck_abort_msg ("the duck left with no shot fired");
  return NULL;
}

/* Someone who steers lies in wait on the duck's path, fires when the picture has it under the
 * crosshair, and has swung away by then. A player knows their delay only to within 5 ms. */
static gboolean
hunt_one_duck (const Trial *trial, GRand *random)
{
  g_autoptr (GArray) stream = g_array_new (FALSE, FALSE, sizeof (Sight));
  double began = now (), error = g_rand_double_range (random, -0.005, 0.005);
  double flight = g_rand_double_range (random, 0.1, 0.5);
  int rival_fires =
      STEPS (PONG_DUCK_HOLD_SECONDS + flight + g_rand_double_range (random, -0.8, DELAY));

  release ((PongPoint){
      g_rand_double_range (random, 0.1, 0.4), g_rand_double_range (random, 0.6, 0.8) });

  int bird = last_bird;
  PongDuck ahead = pong_duck_after (*find_duck (bird), PONG_DUCK_HOLD_SECONDS + flight, 0);

  pong_hunt_aim (&hunt, 0, pong_duck_place (&ahead, hunt.aspect));
  for (int step = 0;; step++) {
    Sight live = { *find_duck (bird), hunt.guns[0].crosshair };
    int shown = step - STEPS (DELAY);

    g_array_append_val (stream, live);
    if (trial->has_rival && step == rival_fires)
      ck_assert_int_eq (bag_a_duck (1), PONG_SHOT_HIT);
    if (live.duck.age > ahead.age + 0.1)
      pong_hunt_aim (&hunt, 0, (PongPoint){ 0, 1 });
    if (shown >= 0 && shown % STEPS_A_PICTURE == 0) {
      const Sight *sight = &g_array_index (stream, Sight, shown);
      PongPoint place = pong_duck_place (&sight->duck, hunt.aspect);
      double seen = began + shown * PONG_STEP_SECONDS + error;

      /* The picture in which the duck is nearest to the ambush. */
      if (sight->duck.age >= ahead.age - 0.5 / PICTURES_A_SECOND) {
        ck_assert (trial->style == TAPS ||
            hypot ((place.x - sight->crosshair.x) * hunt.aspect, place.y - sight->crosshair.y) <
                sight->duck.side);
        return pong_hunt_fire (&hunt, 0, seen, trial->style == TAPS ? &place : NULL) ==
            PONG_SHOT_HIT;
      }
    }
    pong_hunt_step (&hunt);
  }
}

static double
measure_hit_rate (const Trial *trial, double max_rewind)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  int hits = 0;

  start_round (PONG_HUNT_FREE);
  hunt.aspect = trial->aspect;
  hunt.rules.max_rewind = max_rewind;
  for (int i = 0; i < DUCKS_A_TRIAL; i++) {
    hits += hunt_one_duck (trial, random);
    run (hunt.rules.reload);
  }
  ck_assert_int_eq (hunt.guns[0].score, hits);
  return (double) hits / DUCKS_A_TRIAL;
}

START_TEST (late_player_hits_flying_ducks_only_with_rewinding)
{
  const Trial *trial = &trials[_i];
  double with = measure_hit_rate (trial, 1), without = measure_hit_rate (trial, 0);

  printf ("# aspect %.2f, %s, %s: %.1f%% hit with rewinding, %.1f%% without\n", trial->aspect,
      trial->style == TAPS ? "tapping" : "by the crosshair",
      trial->has_rival ? "freezes" : "no freezes", 100 * with, 100 * without);
  fflush (stdout);
  ck_assert_double_ge (with, 0.95);
  /* A duck that a rival has frozen is where the late picture has it. */
  ck_assert_double_le (without, trial->has_rival ? 0.1 : 0.01);
}
END_TEST

static const struct {
  double claimed_ago, reaches;
} forgeries[] = {
  { 0.2, 0.2 },
  { 0.8, 0.5 },
  { 1e300, 0.5 },
  { INFINITY, 0.5 },
  { -0.2, 0 },
  { -INFINITY, 0 },
  { NAN, 0 },
};

START_TEST (forged_time_cannot_reach_past_the_bound)
{
  PongPoint path[11];

  start_round (PONG_HUNT_FREE);
  hunt.rules.max_rewind = 0.5;
  release ((PongPoint){ 0.05, 0.95 });
  run (PONG_DUCK_HOLD_SECONDS + 0.8);
  for (int tenth = 0; tenth < 11; tenth++) {
    PongDuck duck = pong_duck_after (*newest_duck (), 0.1 * (tenth - 8), 0);

    path[tenth] = pong_duck_place (&duck, hunt.aspect);
  }

  g_autofree PongHunt *before = g_memdup2 (&hunt, sizeof hunt);

  /* The path runs from 0.8 s ago to 0.2 s ahead. */
  for (int tenth = 0; tenth < 11; tenth++) {
    hunt = *before;
    ck_assert_int_eq (pong_hunt_fire (&hunt, 0, now () - forgeries[_i].claimed_ago, &path[tenth]),
        8 - tenth == lround (forgeries[_i].reaches * 10) ? PONG_SHOT_HIT : PONG_SHOT_MISS);
  }
}
END_TEST

START_TEST (duck_falls_to_the_first_shot_that_arrives)
{
  start_round (PONG_HUNT_FREE);
  release ((PongPoint){ 0.2, 0.8 });
  run (1);

  PongPoint place = find_newest_duck ();
  double seen = now ();

  run (0.2);
  ck_assert_int_eq (pong_hunt_fire (&hunt, 1, seen, &place), PONG_SHOT_HIT);
  ck_assert_uint_eq (run (0.1), PONG_HUNT_EVENT_SHOT | PONG_HUNT_EVENT_HIT);
  ck_assert_int_eq (pong_hunt_fire (&hunt, 0, seen, &place), PONG_SHOT_MISS);
}
END_TEST

START_TEST (shot_at_the_countdown_is_closed_however_late_it_comes)
{
  const PongPoint at = { 0.5, 0.5 };

  open_hunt (PONG_HUNT_FREE);
  ck_assert_uint_eq (run (2.8), 0);
  ck_assert_double_eq_tol (pong_hunt_countdown (&hunt), 0.2, 1e-9);
  release (at);
  ck_assert_int_eq (pong_hunt_fire (&hunt, 0, now (), &at), PONG_SHOT_CLOSED);
  ck_assert_uint_eq (run (0.4), PONG_HUNT_EVENT_START);
  ck_assert_int_eq (pong_hunt_fire (&hunt, 0, now () - 0.3, &at), PONG_SHOT_CLOSED);
  ck_assert_int_eq (hunt.guns[0].ammo, 6);
  ck_assert_int_eq (pong_hunt_fire (&hunt, 0, now () - 0.1, &at), PONG_SHOT_HIT);
}
END_TEST

START_TEST (shot_fired_in_time_counts_though_it_arrives_late)
{
  const PongPoint at = { 0.5, 0.5 };

  start_round (PONG_HUNT_TIMED);
  run (59.8);
  release (at);
  ck_assert_uint_eq (run (0.5), 0);
  ck_assert_double_eq (pong_hunt_time_left (&hunt), 0);
  ck_assert_int_eq (pong_hunt_fire (&hunt, 0, now () - 0.2, &at), PONG_SHOT_CLOSED);
  ck_assert_int_eq (pong_hunt_fire (&hunt, 1, now () - 0.4, &at), PONG_SHOT_HIT);
  ck_assert (run (0.7) & PONG_HUNT_EVENT_OVER);
  ck_assert_uint_eq (hunt.winners, 1 << 1);
}
END_TEST

START_TEST (equal_scores_share_the_win_and_no_score_wins_nothing)
{
  start_round (PONG_HUNT_TIMED);
  bag_a_duck (0);
  bag_a_duck (1);
  run (61);
  ck_assert_uint_eq (hunt.winners, 3);
  pong_hunt_start (&hunt);
  run (64);
  ck_assert_int_eq (hunt.phase, PONG_HUNT_OVER);
  ck_assert_uint_eq (hunt.winners, 0);
}
END_TEST

START_TEST (first_to_ends_at_once_and_free_play_never)
{
  start_round (PONG_HUNT_FREE);
  for (int i = 0; i < 30; i++) {
    ck_assert_int_eq (bag_a_duck (0), PONG_SHOT_HIT);
    run (3);
  }
  ck_assert_double_eq (pong_hunt_time_left (&hunt), -1);

  start_round (PONG_HUNT_FIRST_TO);
  hunt.rules.first_to = 2;
  bag_a_duck (0);
  bag_a_duck (1);
  ck_assert_int_eq (bag_a_duck (1), PONG_SHOT_HIT);
  ck_assert_int_eq (bag_a_duck (0), PONG_SHOT_CLOSED);
  ck_assert_uint_eq (hunt.winners, 1 << 1);
}
END_TEST

START_TEST (rounds_come_back_one_at_a_time)
{
  start_round (PONG_HUNT_FREE);
  run (2);
  for (int i = 0; i < 6; i++)
    ck_assert_int_eq (fire_wide (0), PONG_SHOT_MISS);
  run (2.9);
  ck_assert_int_eq (bag_a_duck (0), PONG_SHOT_EMPTY);
  run (0.1);
  ck_assert_int_eq (hunt.guns[0].ammo, 1);
  run (6);
  ck_assert_int_eq (hunt.guns[0].ammo, 3);
  run (60);
  ck_assert_int_eq (hunt.guns[0].ammo, 6);
  hunt.rules.magazine = 2;
  run (0.1);
  ck_assert_int_eq (hunt.guns[0].ammo, 2);
}
END_TEST

START_TEST (pause_holds_everything_and_a_rewind_reaches_across_it)
{
  start_round (PONG_HUNT_TIMED);
  fire_wide (0);
  release ((PongPoint){ 0.2, 0.8 });
  run (1);

  PongPoint place = find_newest_duck ();
  double seen = now ();

  run (0.1);
  hunt.paused = true;
  run (0.5);
  ck_assert_double_eq_tol (newest_duck ()->age, 1.1, 1e-9);
  ck_assert_double_eq_tol (pong_hunt_time_left (&hunt), 58.9, 1e-9);
  ck_assert_int_eq (hunt.guns[0].reloading, STEPS (1.1));
  ck_assert_int_eq (pong_hunt_fire (&hunt, 0, seen, &place), PONG_SHOT_CLOSED);
  hunt.paused = false;
  run (0.1);
  ck_assert_int_eq (pong_hunt_fire (&hunt, 0, now () - 0.3, &place), PONG_SHOT_CLOSED);
  ck_assert_int_eq (pong_hunt_fire (&hunt, 0, seen, &place), PONG_SHOT_HIT);
}
END_TEST

START_TEST (shot_tests_the_crosshair_and_not_the_aim)
{
  start_round (PONG_HUNT_FREE);
  release ((PongPoint){ 0.9, 0.5 });
  pong_hunt_aim (&hunt, 0, (PongPoint){ 0.9, 0.5 });
  run (1.0 / 30);
  ck_assert_double_eq_tol (hunt.guns[0].crosshair.x, 0.7, 0.005);
  ck_assert_int_eq (pong_hunt_fire (&hunt, 0, now (), NULL), PONG_SHOT_MISS);
  run (0.3);
  ck_assert_int_eq (pong_hunt_fire (&hunt, 0, now (), NULL), PONG_SHOT_HIT);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, late_player_hits_flying_ducks_only_with_rewinding, trials);
  ADD_TABLE_TEST (suite, forged_time_cannot_reach_past_the_bound, forgeries);
  ADD_TEST (suite, duck_falls_to_the_first_shot_that_arrives);
  ADD_TEST (suite, shot_at_the_countdown_is_closed_however_late_it_comes);
  ADD_TEST (suite, shot_fired_in_time_counts_though_it_arrives_late);
  ADD_TEST (suite, equal_scores_share_the_win_and_no_score_wins_nothing);
  ADD_TEST (suite, first_to_ends_at_once_and_free_play_never);
  ADD_TEST (suite, rounds_come_back_one_at_a_time);
  ADD_TEST (suite, pause_holds_everything_and_a_rewind_reaches_across_it);
  ADD_TEST (suite, shot_tests_the_crosshair_and_not_the_aim);
}
