#include <math.h>

#include "sim/stroke.h"
#include "tests/sim/play.h"

#define HIT_OR_END (PONG_EVENT_HIT | PONG_EVENT_PHASE)

static const struct {
  double offset, speed, angle, new_speed;
} returns[] = {
  { 0, 0.7, 0, 0.74 },
  { 0.045, 1, 0.175 * G_PI, 1.04 },
  { -0.09, 1.58, -0.35 * G_PI, 1.6 },
  { 0.139, 1.6, 0.35 * G_PI, 1.6 },
};

START_TEST (return_angle_follows_the_place_on_the_paddle)
{
  PongBall ball = { 0.5, 0.5 + returns[_i].offset, returns[_i].speed, 0 };
  PongMatch match = rally_with (PONG_DEFAULT_COURT, ball);

  ck_assert_uint_eq (step_until (&match, HIT_OR_END), PONG_EVENT_HIT);
  assert_near (atan2 (match.ball.vy, -match.ball.vx), returns[_i].angle);
  assert_near (speed_of (&match.ball), returns[_i].new_speed);
  ck_assert_int_eq (match.rally_hits, 1);
}
END_TEST

START_TEST (ball_just_out_of_reach_is_missed)
{
  PongMatch match = rally_with (PONG_DEFAULT_COURT, (PongBall){ 0.5, 0.641, 1, 0 });

  ck_assert_uint_eq (step_until (&match, HIT_OR_END), PONG_EVENT_POINT | PONG_EVENT_PHASE);
  ck_assert_int_eq (match.scores[PONG_LEFT], 1);
}
END_TEST

START_TEST (wall_bounce_is_lossless_and_has_its_exact_time_and_place)
{
  PongMatch match = rally_with (PONG_DEFAULT_COURT, (PongBall){ 0.5, 0.151, 0.5, -1 });

  ck_assert_uint_eq (step_until (&match, PONG_EVENT_WALL), PONG_EVENT_WALL);
  ck_assert (match.ball.vx == 0.5 && match.ball.vy == 1);
  ck_assert_int_eq (match.last_bounce.kind, PONG_BOUNCE_WALL);
  assert_near (match.last_bounce.time, 1.601);
  assert_near (match.last_bounce.x, 0.5505);
  assert_near (match.last_bounce.y, 0.05);
  assert_near (match.ball.y, 0.05 + pong_match_time (&match) - 1.601);
}
END_TEST

START_TEST (corner_gives_wall_bounces_and_a_hit_in_one_step)
{
  PongCourt court = { 1, 0.05, 0.02, 0.18, 0.04 };
  PongMatch match = rally_with (court, (PongBall){ 0.112, 0.051, -1, -1 });

  match.paddles[PONG_LEFT].y = 0.09;
  ck_assert_uint_eq (step_still (&match), PONG_EVENT_WALL | PONG_EVENT_HIT);
  /* The return sends it up again, so it meets the wall on both sides of the hit. */
  ck_assert_uint_eq (match.bounces, 3);
  ck_assert (match.ball.vx > 0 && match.ball.vy > 0 && match.ball.y >= 0.05);
}
END_TEST

static const struct {
  double width, height, asked_radius, radius_pixels;
} frames[] = {
  { 1920, 1080, 0.05, 54 }, { 640, 480, 0.1, 48 }, { 1080, 1920, 0.05, 96 },
  { 5120, 1440, 0.005, 7.2 }, { 1080, 1920, 0.2, 243 }, /* capped */
};

static PongMatch
rally_in_frame (int row, double y)
{
  PongCourt court = PONG_DEFAULT_COURT;

  court.aspect = frames[row].width / frames[row].height;
  court.ball_radius = frames[row].asked_radius;
  return rally_with (court, (PongBall){ 0.5, y, -1, 0 });
}

START_TEST (ball_turns_where_it_is_seen_to_touch_the_paddle)
{
  PongMatch match = rally_in_frame (_i, 0.5);

  step_until (&match, PONG_EVENT_HIT);
  assert_near ((match.last_bounce.x - 0.06) * frames[_i].width, frames[_i].radius_pixels);
  assert_near (match.last_bounce.time, 1.5 + 0.5 - match.last_bounce.x);
  ck_assert_int_eq (match.last_bounce.kind, PONG_BOUNCE_PADDLE);
}
END_TEST

START_TEST (point_is_scored_as_the_ball_is_seen_to_leave)
{
  PongMatch match = rally_in_frame (_i, 0.2);
  double gone = 1.5 + 0.5 + frames[_i].radius_pixels / frames[_i].width;

  ck_assert (step_until (&match, HIT_OR_END) & PONG_EVENT_POINT);
  ck_assert_double_ge (pong_match_time (&match), gone - EPSILON);
  ck_assert_double_le (pong_match_time (&match), gone + PONG_STEP_SECONDS + EPSILON);
}
END_TEST

static const double top_speeds[] = { 1.6, PONG_MAX_BALL_SPEED, 8 };

/* A controller makes up for a stall with a burst of steps, on intents that are that old. */
START_TEST (top_speed_and_a_250_ms_stall_bounce_each_contact_once)
{
  PongCourt thinnest = { 32.0 / 9, 0.005, 0.005, 0.05, 0.04 };

  for (int start = 0; start < 200; start++) {
    PongBall ball = { 0.05 + start * 0.001, 0.5, -top_speeds[_i], 0 };
    PongMatch match = rally_with (thinnest, ball);

    for (int i = 0; i < PONG_STEPS_PER_SECOND / 4; i++)
      step_still (&match);
    ck_assert_uint_eq (match.bounces, 1);
    assert_near (match.ball.vx, 1.6);

    pong_ball_glide (&ball, &thinnest, match.paddles, 0.25);
    assert_near (ball.x, match.last_bounce.x);
  }
}
END_TEST

START_TEST (ball_that_grows_into_a_wall_is_pushed_clear)
{
  PongMatch match = rally_with (PONG_DEFAULT_COURT, (PongBall){ 0.5, 0.06, 1, -0.01 });
  PongCourt court = PONG_DEFAULT_COURT;

  court.ball_radius = 0.2;
  pong_match_set_court (&match, &court);
  assert_near (match.ball.y, 0.2);
  step_until (&match, PONG_EVENT_POINT);
  ck_assert_uint_eq (match.bounces, 1);
}
END_TEST

START_TEST (ball_that_grows_into_a_paddle_is_returned_once_from_where_it_is)
{
  PongMatch match = rally_with (PONG_DEFAULT_COURT, (PongBall){ 0.1, 0.5, -1, 0 });
  PongCourt court = PONG_DEFAULT_COURT;

  court.ball_radius = 0.2;
  pong_match_set_court (&match, &court);
  ck_assert_uint_eq (step_still (&match), PONG_EVENT_HIT);
  ck_assert_double_eq (match.last_bounce.x, 0.1);
  ck_assert (!match.let);
  step_until (&match, PONG_EVENT_HIT);
  ck_assert_double_gt (match.last_bounce.x, 0.5);
}
END_TEST

static const struct {
  PongBall ball;
  double margin;
  bool margin_goes_back;
  unsigned outcome;
} margin_jumps[] = {
  /* past an incoming ball: a let */
  { { 0.15, 0.5, -1, 0 }, 0.2, false, PONG_EVENT_PHASE },
  /* short of it, past one already missed, or undone in time: the miss counts */
  { { 0.4, 0.2, -1, 0 }, 0.2, false, PONG_EVENT_PHASE | PONG_EVENT_POINT },
  { { 0.03, 0.5, -1, 0 }, 0.2, false, PONG_EVENT_PHASE | PONG_EVENT_POINT },
  { { 0.15, 0.2, -1, 0 }, 0.2, true, PONG_EVENT_PHASE | PONG_EVENT_POINT },
  /* past one that is flying away: it carries on to the other paddle */
  { { 0.15, 0.2, 1, 0 }, 0.2, false, PONG_EVENT_PHASE | PONG_EVENT_POINT },
  /* back, so that a missed ball is in front again */
  { { 0.045, 0.5, -1, 0 }, 0, false, PONG_EVENT_HIT },
};

START_TEST (margin_jump_neither_moves_the_ball_nor_steals_a_point)
{
  PongMatch match = rally_with (PONG_DEFAULT_COURT, margin_jumps[_i].ball);
  PongCourt court = PONG_DEFAULT_COURT;

  court.paddle_margin = margin_jumps[_i].margin;
  pong_match_set_court (&match, &court);
  if (margin_jumps[_i].margin_goes_back)
    pong_match_set_court (&match, &PONG_DEFAULT_COURT);
  ck_assert_mem_eq (&match.ball, &margin_jumps[_i].ball, sizeof match.ball);
  ck_assert_uint_eq (step_until (&match, HIT_OR_END), margin_jumps[_i].outcome);
}
END_TEST

START_TEST (let_is_served_again_and_the_next_miss_counts)
{
  PongMatch match = rally_with (PONG_DEFAULT_COURT, margin_jumps[0].ball);
  PongCourt court = PONG_DEFAULT_COURT;

  court.paddle_margin = 0.2;
  pong_match_set_court (&match, &court);
  step_until (&match, PONG_EVENT_PHASE);
  ck_assert_int_eq (match.phase, PONG_PHASE_COUNTDOWN);
  ck_assert_int_eq (match.server, PONG_RIGHT);
  score_for (&match, PONG_RIGHT);
  ck_assert_int_eq (match.scores[PONG_RIGHT], 1);
}
END_TEST

/* Whether a ball overlaps the front half of the paddle on @side, with @slack all round. */
static bool
touches (const PongMatch *match, PongSide side, double x, double y, double slack)
{
  const PongCourt *court = &match->court;
  double radius = pong_court_ball_radius (court);
  double ahead = (match->paddles[side].x - x) * pong_side_direction (side);

  return ahead >= -slack && ahead <= court->paddle_width / 2 + radius / court->aspect + slack &&
      fabs (y - match->paddles[side].y) <= court->paddle_height / 2 + radius + slack;
}

/* Samples the straight path that @ball took, as a check that shares no maths with the sweep. */
static void
assert_path_is_clear (const PongMatch *match, const PongBall *ball)
{
  for (int i = 0; i <= 16; i++) {
    double seconds = PONG_STEP_SECONDS * i / 16;

    assert_quietly (!touches (match, pong_ball_heading (ball), ball->x + ball->vx * seconds,
        ball->y + ball->vy * seconds, -EPSILON));
  }
}

static void
assert_step_is_sound (const PongMatch *before, const PongMatch *after, unsigned events)
{
  const PongBall *from = &before->ball, *to = &after->ball;
  const PongBounce *bounce = &after->last_bounce;
  int hits = after->rally_hits - before->rally_hits;
  double fastest = fmax (speed_of (from), speed_of (to));

  assert_quietly (
      hypot (to->x - from->x, to->y - from->y) <= fastest * PONG_STEP_SECONDS + EPSILON);
  assert_quietly (fabs (to->y - pong_court_clamp_ball (&after->court, to->y)) < EPSILON);
  assert_quietly (hits == (events & PONG_EVENT_HIT ? 1 : 0));
  assert_quietly (hits == (pong_ball_heading (to) != pong_ball_heading (from)));
  if (events == PONG_EVENT_HIT)
    assert_quietly (touches (after, pong_ball_heading (from), bounce->x, bounce->y, EPSILON));
  if (events == 0) {
    assert_quietly (fabs (to->x - from->x - from->vx * PONG_STEP_SECONDS) < EPSILON);
    assert_path_is_clear (after, from);
  }
}

typedef struct {
  double court_changes_per_step;
  bool bots; /* else the players are erratic, so that the ball meets every part of a paddle */
} Trial;

typedef struct {
  int hits, kicks;
} Coverage;

static Duel
random_rally (PongRandom *random)
{
  double speed = pong_random_between (random, 0.3, 8);
  double angle = pong_random_between (random, -1.3, 1.3) + G_PI * (pong_random_next (random) % 2);
  PongBall ball = { 0.5, 0.5, speed * cos (angle), speed * sin (angle) };
  uint32_t seed = pong_random_next (random);
  Duel duel;

  duel_start (&duel, computer_named ("seeded", seed), computer_named ("ace", 0),
      random_court (random), seed);
  step_until (&duel.match, PONG_EVENT_PHASE);
  duel.match.ball = ball;
  return duel;
}

static unsigned
step_erratically (PongMatch *match, PongRandom *random)
{
  PongIntent intent = pong_intent_target (match->ball.y + pong_random_between (random, -1, 1));

  return pong_match_step (match, (PongIntent[]){ intent, intent });
}

static void
check_random_rally (const Trial *trial, PongRandom *random, Coverage *coverage)
{
  Duel duel = random_rally (random);
  PongMatch *match = &duel.match;

  while (match->phase == PONG_PHASE_PLAYING) {
    PongMatch before;
    unsigned events;

    if (pong_random_between (random, 0, 1) < trial->court_changes_per_step) {
      PongCourt court = random_court (random);

      pong_match_set_court (match, &court);
    }
    before = *match;
    events = trial->bots ? duel_step (&duel) : step_erratically (match, random);
    if (!(events & PONG_EVENT_PHASE))
      assert_step_is_sound (&before, match, events);
    assert_quietly (pong_match_time (match) < 120);
    coverage->kicks += trial->bots && (events & PONG_EVENT_HIT) && match->rut.length > 3;
  }
  coverage->hits += match->rally_hits;
}

static const Trial trials[] = {
  { 0, false },
  { 0.02, false },
  { 1, false },
  { 0, true },
  { 0.02, true },
  { 1, true },
};

START_TEST (ball_never_tunnels_sticks_or_is_returned_twice)
{
  PongRandom random = { 2 };
  Coverage coverage = { 0 };

  for (int i = 0; i < 2000; i++)
    check_random_rally (&trials[_i], &random, &coverage);
  ck_assert_int_gt (coverage.hits, 2000);
  if (trials[_i].bots)
    ck_assert_int_gt (coverage.kicks, 20);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, return_angle_follows_the_place_on_the_paddle, returns);
  ADD_TEST (suite, ball_just_out_of_reach_is_missed);
  ADD_TEST (suite, wall_bounce_is_lossless_and_has_its_exact_time_and_place);
  ADD_TEST (suite, corner_gives_wall_bounces_and_a_hit_in_one_step);
  ADD_TABLE_TEST (suite, ball_turns_where_it_is_seen_to_touch_the_paddle, frames);
  ADD_TABLE_TEST (suite, point_is_scored_as_the_ball_is_seen_to_leave, frames);
  ADD_TABLE_TEST (suite, top_speed_and_a_250_ms_stall_bounce_each_contact_once, top_speeds);
  ADD_TEST (suite, ball_that_grows_into_a_wall_is_pushed_clear);
  ADD_TEST (suite, ball_that_grows_into_a_paddle_is_returned_once_from_where_it_is);
  ADD_TABLE_TEST (suite, margin_jump_neither_moves_the_ball_nor_steals_a_point, margin_jumps);
  ADD_TEST (suite, let_is_served_again_and_the_next_miss_counts);
  ADD_TABLE_TEST (suite, ball_never_tunnels_sticks_or_is_returned_twice, trials);
}
