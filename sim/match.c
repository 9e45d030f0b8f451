#include "sim/match.h"

#include <math.h>

#include "sim/scalar.h"
#include "sim/stroke.h"

#define COUNTDOWN_SECONDS 1.5
#define POINT_PAUSE_SECONDS 0.8
/* Of a placed paddle, a second: as fast as a hand, and smooth between a camera's frames. */
#define PLACING_SPEED 6.0
/* A corner takes two. More need paddles that both touch the ball, and those must not hang us. */
#define MAX_CONTACTS_PER_STEP 4

static const PongBall resting_ball = { .x = 0.5, .y = 0.5 };

double
pong_match_time (const PongMatch *match)
{
  return pong_steps_to_seconds (match->steps);
}

double
pong_match_phase_time (const PongMatch *match)
{
  return pong_steps_to_seconds (match->steps - match->phase_began);
}

double
pong_match_countdown (const PongMatch *match)
{
  if (match->phase != PONG_PHASE_COUNTDOWN)
    return 0;
  return COUNTDOWN_SECONDS - pong_match_phase_time (match);
}

PongPressure
pong_match_pressure (const PongMatch *match)
{
  if (match->phase != PONG_PHASE_PLAYING || match->rules.endless)
    return (PongPressure){ 0 };
  return pong_pressure_after (pong_match_phase_time (match));
}

static unsigned
enter_phase (PongMatch *match, PongPhase phase)
{
  match->phase = phase;
  match->phase_began = match->steps;
  match->ball = resting_ball;
  match->let = false;
  return PONG_EVENT_PHASE;
}

void
pong_match_reset (PongMatch *match)
{
  match->scores[PONG_LEFT] = match->scores[PONG_RIGHT] = 0;
  match->server = PONG_RIGHT;
  match->rally_hits = 0;
  match->last_bounce = (PongBounce){ .time = PONG_NO_BOUNCE_TIME, .x = 0.5, .y = 0.5 };
  enter_phase (match, PONG_PHASE_IDLE);
}

void
pong_match_start (PongMatch *match)
{
  pong_match_reset (match);
  enter_phase (match, PONG_PHASE_COUNTDOWN);
}

static void
fit_to_court (PongMatch *match, const PongCourt *court)
{
  match->court = *court;
  match->ball.y = pong_court_clamp_ball (court, match->ball.y);
  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++) {
    if (!match->displaced[side])
      match->paddles[side].x = pong_court_paddle_x (court, side);
    match->paddles[side].y = pong_court_clamp_paddle (court, match->paddles[side].y);
  }
}

void
pong_match_init (PongMatch *match, const PongRules *rules, const PongCourt *court, uint32_t seed)
{
  *match = (PongMatch){
    .rules = *rules,
    .pace = 1,
    .paddles = { { .y = 0.5 }, { .y = 0.5 } },
    .random = { seed },
  };
  match->rules.first_to = (int) pong_clamp (rules->first_to, 1, PONG_MAX_FIRST_TO);
  pong_match_reset (match);
  fit_to_court (match, court);
}

static bool
ball_is_short_of_paddle (const PongMatch *match)
{
  return pong_ball_gap (&match->ball, &match->court, match->paddles) > 0;
}

/* When a paddle's face jumps past the ball, moving the ball in front of it would surprise one
 * player and scoring the miss would rob the other. So the ball flies on, as a let. */
void
pong_match_set_court (PongMatch *match, const PongCourt *court)
{
  bool was_short = ball_is_short_of_paddle (match);

  fit_to_court (match, court);
  if (was_short != ball_is_short_of_paddle (match))
    match->let = was_short;
}

static void
move_paddle (PongPaddle *paddle, const PongCourt *court, const PongIntent *intent, double weight)
{
  double speed = pong_clamp (intent->speed, 0, PONG_MAX_PADDLE_SPEED) * (1 - weight);
  double stride = speed * PONG_STEP_SECONDS;
  double from = paddle->y + weight * PONG_SINKING_SPEED * PONG_STEP_SECONDS;
  double to = pong_clamp (intent->target_y, from - stride, from + stride);

  paddle->y = pong_court_clamp_paddle (court, to);
}

static double
approach (double from, double to)
{
  return pong_clamp (
      to, from - PLACING_SPEED * PONG_STEP_SECONDS, from + PLACING_SPEED * PONG_STEP_SECONDS);
}

/* A paddle that is pushed at the ball stops at it for a step, so that it cannot jump past. */
static void
slide_paddle (PongMatch *match, PongSide side, double target_x)
{
  PongPaddle *paddle = &match->paddles[side];
  double outward = pong_side_direction (side);
  double x = approach (paddle->x, target_x);
  bool faces_ball = match->ball.vx * outward > 0 && (paddle->x - match->ball.x) * outward >= 0;

  paddle->x = faces_ball && (x - match->ball.x) * outward < 0 ? match->ball.x : x;
  match->displaced[side] = paddle->x != pong_court_paddle_x (&match->court, side);
}

static void
steer_paddle (PongMatch *match, PongSide side, const PongIntent *intent, double weight)
{
  PongPaddle *paddle = &match->paddles[side];

  if (intent->placed) {
    double half_width = match->court.paddle_width / 2;
    double half_begins = side == PONG_LEFT ? 0 : 0.5;

    paddle->y = pong_court_clamp_paddle (&match->court, approach (paddle->y, intent->target_y));
    slide_paddle (match, side,
        pong_clamp (intent->target_x, half_begins + half_width, half_begins + 0.5 - half_width));
    return;
  }
  move_paddle (paddle, &match->court, intent, weight);
  if (match->displaced[side])
    slide_paddle (match, side, pong_court_paddle_x (&match->court, side));
}

static unsigned
serve (PongMatch *match)
{
  unsigned events = enter_phase (match, PONG_PHASE_PLAYING);
  int points_played = match->scores[PONG_LEFT] + match->scores[PONG_RIGHT];

  match->ball = pong_stroke_serve (match->server, points_played);
  match->rally_hits = 0;
  match->rut = (PongRut){ 0 };
  return events;
}

static void
return_ball (PongMatch *match, const PongIntent intents[PONG_N_SIDES], double heat)
{
  PongSide side = pong_ball_heading (&match->ball);
  double aim = pong_stroke_aim (&match->ball, &match->court, &match->paddles[side]);

  pong_rut_note (&match->rut, aim);
  if (intents[side].breaks_ruts)
    aim = pong_rut_kick (&match->rut, aim, &match->random);
  pong_stroke_return (&match->ball, aim, heat, &match->random);
  match->rally_hits++;
  match->let = false;
}

static unsigned
note_bounce (PongMatch *match, PongBounceKind kind, double seconds_ago)
{
  match->bounces++;
  match->last_bounce = (PongBounce){
    .time = pong_match_time (match) - seconds_ago,
    .x = match->ball.x,
    .y = match->ball.y,
    .kind = kind,
  };
  return kind == PONG_BOUNCE_WALL ? PONG_EVENT_WALL : PONG_EVENT_HIT;
}

static unsigned
fly (PongMatch *match, const PongIntent intents[PONG_N_SIDES], double heat)
{
  double remaining = PONG_STEP_SECONDS * match->pace;
  unsigned events = 0;

  for (int i = 0; i < MAX_CONTACTS_PER_STEP; i++) {
    switch (pong_ball_sweep (&match->ball, &match->court, match->paddles, &remaining)) {
      case PONG_CONTACT_NONE:
        return events;
      case PONG_CONTACT_WALL:
        events |= note_bounce (match, PONG_BOUNCE_WALL, remaining / match->pace);
        break;
      case PONG_CONTACT_PADDLE:
        return_ball (match, intents, heat);
        events |= note_bounce (match, PONG_BOUNCE_PADDLE, remaining / match->pace);
        break;
    }
  }
  return events;
}

static bool
ball_is_out (const PongMatch *match)
{
  double half_width = pong_court_ball_radius (&match->court) / match->court.aspect;

  return fabs (match->ball.x - 0.5) > 0.5 + half_width;
}

static unsigned
award_point (PongMatch *match, PongSide scorer)
{
  match->server = pong_side_opposite (scorer);
  if (++match->scores[scorer] < match->rules.first_to)
    return PONG_EVENT_POINT | enter_phase (match, PONG_PHASE_POINT);
  match->winner = scorer;
  return PONG_EVENT_POINT | enter_phase (match, PONG_PHASE_OVER);
}

static unsigned
play (PongMatch *match, const PongIntent intents[PONG_N_SIDES], double heat)
{
  unsigned events = fly (match, intents, heat);

  if (!ball_is_out (match))
    return events;
  if (match->let)
    return events | enter_phase (match, PONG_PHASE_COUNTDOWN);
  return events | award_point (match, pong_side_opposite (pong_ball_heading (&match->ball)));
}

unsigned
pong_match_step (PongMatch *match, const PongIntent intents[PONG_N_SIDES])
{
  PongPressure pressure;

  match->steps++;
  pressure = pong_match_pressure (match);
  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++)
    steer_paddle (match, side, &intents[side], pressure.weight);

  if (match->phase == PONG_PHASE_PLAYING)
    return play (match, intents, pressure.heat);
  if (match->phase == PONG_PHASE_COUNTDOWN && pong_match_countdown (match) <= 0)
    return serve (match);
  if (match->phase == PONG_PHASE_POINT && pong_match_phase_time (match) >= POINT_PAUSE_SECONDS)
    return enter_phase (match, PONG_PHASE_COUNTDOWN);
  return 0;
}
