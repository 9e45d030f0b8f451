#include "tests/sim/play.h"

#include <math.h>

PongMatch
started_match (PongCourt court, uint32_t seed)
{
  PongMatch match;

  pong_match_init (&match, &(PongRules){ .first_to = PONG_DEFAULT_FIRST_TO }, &court, seed);
  pong_match_start (&match);
  return match;
}

PongMatch
rally_with (PongCourt court, PongBall ball)
{
  PongMatch match = started_match (court, 0);

  step_until (&match, PONG_EVENT_PHASE);
  match.ball = ball;
  return match;
}

unsigned
step_still (PongMatch *match)
{
  return pong_match_step (match, (PongIntent[PONG_N_SIDES]){ 0 });
}

unsigned
step_until (PongMatch *match, unsigned events)
{
  for (int i = 0; i < 60 * PONG_STEPS_PER_SECOND; i++) {
    unsigned happened = step_still (match);

    if (happened & events)
      return happened;
  }
  ck_abort_msg ("none of the events %#x in a minute", events);
  return 0;
}

unsigned
score_for (PongMatch *match, PongSide scorer)
{
  double direction = -pong_side_direction (scorer);

  while (match->phase != PONG_PHASE_PLAYING)
    step_until (match, PONG_EVENT_PHASE);
  match->ball = (PongBall){ .x = 0.5 + direction / 2, .y = 0.5, .vx = direction };
  return step_until (match, PONG_EVENT_POINT);
}

double
speed_of (const PongBall *ball)
{
  return hypot (ball->vx, ball->vy);
}

PongCourt
random_court (PongRandom *random)
{
  PongCourt court;

  court.aspect = exp (pong_random_between (random, log (9.0 / 21), log (32.0 / 9)));
  court.ball_radius = pong_random_between (random, 0.005, 0.2);
  court.paddle_width = pong_random_between (random, 0.005, 0.08);
  court.paddle_height = pong_random_between (random, 0.05, 0.5);
  court.paddle_margin = pong_random_between (random, 0, 0.2);
  return court;
}

PongComputerKind
bot_with (PongPersonality personality)
{
  return (PongComputerKind){ .is_bot = true, .personality = personality };
}

PongComputerKind
computer_named (const char *name, uint32_t seed)
{
  for (PongAiLevel level = 0; level < PONG_AI_N_LEVELS; level++) {
    if (g_str_equal (name, pong_ai_level_name (level)))
      return (PongComputerKind){ .level = level };
  }
  for (unsigned i = 0; pong_preset_at (i); i++) {
    if (g_str_equal (name, pong_preset_at (i)->name))
      return bot_with (pong_preset_at (i)->personality);
  }
  ck_assert_str_eq (name, "seeded");
  return bot_with (pong_personality_from_seed (seed));
}

void
duel_start (
    Duel *duel, PongComputerKind left, PongComputerKind right, PongCourt court, uint32_t seed)
{
  duel->match = started_match (court, seed);
  pong_computer_init (&duel->players[PONG_LEFT], &left, PONG_LEFT, seed);
  pong_computer_init (&duel->players[PONG_RIGHT], &right, PONG_RIGHT, seed);
}

unsigned
duel_step (Duel *duel)
{
  PongIntent intents[PONG_N_SIDES];

  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++)
    intents[side] = pong_computer_step (&duel->players[side], &duel->match);
  return pong_match_step (&duel->match, intents);
}

int
duel_finish (Duel *duel, double max_seconds)
{
  int hits = 0;

  while (duel->match.phase != PONG_PHASE_OVER) {
    hits += (duel_step (duel) & PONG_EVENT_HIT) != 0;
    assert_quietly (pong_match_time (&duel->match) <= max_seconds);
  }
  return hits;
}
