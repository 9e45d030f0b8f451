/* Ducks in flight, and the flock that birds feed. */

#include "sim/flock.h"

#include <math.h>

#include "tests/support/support.h"

#define WIDE (16.0 / 9)
#define STEP 0.01

static const double aspects[] = { WIDE, 4.0 / 3, 9.0 / 16 };
static const PongBird bird = { 7, { 0.1, 0.9 }, 0.02, 0.04 };

static PongFlock flock;
static PongDuck ducks[PONG_MAX_DUCKS];

static int
count (void)
{
  return pong_flock_list (&flock, WIDE, ducks);
}

/* With @seen in view all the while, unless that is NULL. */
static void
fly (double seconds, const PongBird *seen)
{
  for (long i = 0; i < lround (seconds / STEP); i++) {
    pong_flock_advance (&flock, STEP, WIDE);
    if (seen)
      pong_flock_see (&flock, seen, WIDE);
  }
}

static PongPoint
place_of (int index)
{
  ck_assert_int_gt (count (), index);
  return pong_duck_place (&ducks[index], WIDE);
}

START_TEST (duck_holds_and_then_flies_at_45_degrees)
{
  double aspect = aspects[_i], longer_side = fmax (aspect, 1);
  PongDuck duck = pong_duck_after (pong_duck_for_bird (bird.centre, 0, 0, aspect), 0.7, 0);

  ck_assert_double_eq (pong_duck_place (&duck, aspect).x, 0.1);
  ck_assert_double_eq_tol (duck.side, 0.035 * fmin (aspect, 1), 1e-12);
  duck = pong_duck_after (duck, 1, 0);
  ck_assert_double_eq_tol (
      (pong_duck_place (&duck, aspect).x - 0.1) * aspect, 0.35 * longer_side, 1e-9);
  ck_assert_double_eq_tol (0.9 - pong_duck_place (&duck, aspect).y, 0.35 * longer_side, 1e-9);
}
END_TEST

START_TEST (hit_circle_is_round_as_displayed)
{
  double aspect = aspects[_i];
  PongDuck duck = pong_duck_for_bird ((PongPoint){ 0.5, 0.5 }, 0.1 / aspect, 0.05, aspect);
  double radius = 0.55 * 0.13;

  ck_assert_double_eq_tol (duck.side, 0.13, 1e-12);
  for (int i = 0; i < 16; i++) {
    double reach = radius * (i % 2 ? 1.01 : 0.99);
    PongPoint point = { 0.5 + reach * cos (i) / aspect, 0.5 + reach * sin (i) };

    ck_assert_int_eq (isinf (pong_duck_miss_distance (&duck, point, aspect)) != 0, i % 2);
  }
}
END_TEST

START_TEST (wings_change_every_112_ms)
{
  PongDuck before = { .age = 0.111, .hit = -1 }, after = { .age = 0.113, .hit = -1 };

  ck_assert_int_eq (pong_duck_pose (&before), PONG_POSE_WINGS_UP);
  ck_assert_int_eq (pong_duck_pose (&after), PONG_POSE_WINGS_LEVEL);
}
END_TEST

START_TEST (crosshair_closes_half_the_gap_in_33_ms)
{
  PongPoint point = pong_crosshair_after ((PongPoint){ 0, 1 }, (PongPoint){ 1, 0 }, 0.066);

  ck_assert_double_eq_tol (point.x, 0.75, 1e-9);
  ck_assert_double_eq_tol (point.y, 0.25, 1e-9);
}
END_TEST

START_TEST (duck_finishes_its_flight_after_its_bird_has_left)
{
  pong_flock_see (&flock, &bird, WIDE);
  fly (2.1, NULL);
  ck_assert_int_eq (count (), 1);
  fly (0.2, NULL);
  ck_assert_int_eq (count (), 0);
}
END_TEST

START_TEST (bird_rests_for_3_s_after_a_hit)
{
  fly (0.5, &bird);
  ck_assert_int_eq (count (), 1);
  ck_assert (pong_flock_shoot (&flock, bird.centre, 0, WIDE));
  ck_assert (!pong_flock_shoot (&flock, bird.centre, 0, WIDE));
  fly (0.49, &bird);
  ck_assert_double_eq (place_of (0).y, 0.9);
  fly (0.5, &bird);
  ck_assert_double_gt (place_of (0).y, 1);
  fly (2, &bird);
  ck_assert_int_eq (count (), 0);
  fly (0.03, &bird);
  ck_assert_int_eq (count (), 1);
}
END_TEST

START_TEST (nearest_duck_is_hit_and_the_rest_freeze)
{
  pong_flock_see (&flock, &bird, WIDE);
  pong_flock_see (&flock, &(PongBird){ 8, { 0.11, 0.9 }, 0.02, 0.04 }, WIDE);
  fly (1, NULL);

  PongPoint spared = place_of (0), target = place_of (1);

  ck_assert (pong_flock_shoot (&flock, (PongPoint){ target.x - 0.004, target.y }, 0, WIDE));
  fly (0.5, NULL);
  ck_assert_double_eq_tol (place_of (0).x, target.x, 1e-9);
  ck_assert_double_eq_tol (place_of (1).x, spared.x, 1e-9);
  fly (0.1, NULL);
  ck_assert_double_eq_tol (place_of (1).x, spared.x + 0.035, 1e-9);
}
END_TEST

START_TEST (late_shot_reaches_across_a_freeze_and_past_the_edge)
{
  const PongBird decoy = { 8, { 0.9, 0.9 }, 0, 0 };

  pong_flock_see (&flock, &bird, WIDE);
  fly (1.5, NULL);

  PongPoint seen = place_of (0);

  fly (0.2, &decoy);
  ck_assert (pong_flock_shoot (&flock, decoy.centre, 0, WIDE));
  fly (2, NULL);
  ck_assert_int_eq (count (), 0);
  ck_assert (!pong_flock_shoot (&flock, seen, 2, WIDE));
  ck_assert (pong_flock_shoot (&flock, seen, 2.2, WIDE));
  ck_assert_double_eq_tol (place_of (0).x, seen.x, 1e-9);
}
END_TEST

START_TEST (shot_cannot_hit_a_duck_that_was_yet_to_come)
{
  fly (1, NULL);
  fly (0.2, &bird);
  ck_assert (!pong_flock_shoot (&flock, bird.centre, 0.3, WIDE));
  ck_assert (pong_flock_shoot (&flock, bird.centre, 0.1, WIDE));
}
END_TEST

START_TEST (swarm_never_makes_more_than_16_ducks)
{
  int full = 0;

  for (int step = 0; step < 3000; step++) {
    for (int i = 0; i < 20; i++)
      pong_flock_see (&flock, &(PongBird){ step * 20 + i, { 0.5, 0.5 }, 0, 0 }, WIDE);
    full += count () == PONG_MAX_DUCKS;
    ck_assert_int_le (flock.n_fliers, 48);
    fly (STEP, NULL);
  }
  ck_assert_int_eq (full, 3000);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, duck_holds_and_then_flies_at_45_degrees, aspects);
  ADD_TABLE_TEST (suite, hit_circle_is_round_as_displayed, aspects);
  ADD_TEST (suite, wings_change_every_112_ms);
  ADD_TEST (suite, crosshair_closes_half_the_gap_in_33_ms);
  ADD_TEST (suite, duck_finishes_its_flight_after_its_bird_has_left);
  ADD_TEST (suite, bird_rests_for_3_s_after_a_hit);
  ADD_TEST (suite, nearest_duck_is_hit_and_the_rest_freeze);
  ADD_TEST (suite, late_shot_reaches_across_a_freeze_and_past_the_edge);
  ADD_TEST (suite, shot_cannot_hit_a_duck_that_was_yet_to_come);
  ADD_TEST (suite, swarm_never_makes_more_than_16_ducks);
}
