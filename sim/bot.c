#include "sim/bot.h"

#include <math.h>

#include "sim/predict.h"
#include "sim/scalar.h"

#define LOOK_STEPS (PONG_STEPS_PER_SECOND * 15 / 100)
#define HESITATION_STEPS (PONG_STEPS_PER_SECOND / 10)
#define BOUNCES_FORESEEN 8

/* The most that a guess is off at close range, in heights, at either end of anticipation. */
#define DULLEST_ERROR 0.125
#define KEENEST_ERROR 0.005
/* Added at full heat, or the best bots would outlast an intermission. */
#define HOT_ERROR 0.1
/* What multiplies that: the share added for each width to go and each bounce to come, and the
 * factor at the least confidence. */
#define ERROR_PER_WIDTH 1.0
#define ERROR_PER_BOUNCE 0.5
#define SHAKEN_ERROR 1.4
/* In heights, from a whole width away. It fades with the cube of the distance, which leaves a fast
 * bot the time to recover: else no rally would reach thousands of hits. */
#define BLUNDER 0.5
/* As a share of half the paddle. Bots that aimed for its middle would only ever return level. */
#define WIDEST_PLACEMENT 0.6

#define CONFIDENCE_PER_HIT 0.005
#define CONFIDENCE_PER_LOSS (-0.08)

/* In heights a second, at either end of aggression. */
#define SLOWEST 1.0
#define FASTEST 2.2
/* Accelerations for each height of distance. */
#define TARGET_PULL 140.0
#define CENTRE_PULL 5.0
/* The share of its velocity that a paddle keeps in a step: 0.85 in 1/60 s. */
#define MOMENTUM pow (0.85, 60 * PONG_STEP_SECONDS)

static void
set_trait (PongBot *bot, PongTrait trait, double value)
{
  const PongTraitInfo *info = pong_trait_info (trait);

  bot->personality.traits[trait] = pong_clamp (value, info->min, info->max);
}

/* Runs from @at_min to @at_max over the range of @trait. */
static double
by_trait (const PongBot *bot, PongTrait trait, double at_min, double at_max)
{
  const PongTraitInfo *info = pong_trait_info (trait);

  return pong_mix (
      at_min, at_max, (bot->personality.traits[trait] - info->min) / (info->max - info->min));
}

static bool
succumbs_to (PongBot *bot, PongTrait trait)
{
  return pong_random_between (&bot->random, 0, 1) < bot->personality.traits[trait];
}

void
pong_bot_init (PongBot *bot, const PongPersonality *personality, PongSide side, uint32_t seed)
{
  *bot = (PongBot){ .side = side, .random = pong_random_branch (seed, side), .target_y = 0.5 };
  for (PongTrait trait = 0; trait < PONG_N_TRAITS; trait++)
    set_trait (bot, trait, personality->traits[trait]);
}

static void
update_confidence (PongBot *bot, const PongMatch *match)
{
  double confidence = bot->personality.traits[PONG_TRAIT_CONFIDENCE];
  int losses = match->scores[pong_side_opposite (bot->side)];

  /* Only a ball that it saw coming counts, so a bot that joins late starts as it was made. */
  if (bot->receiving && losses > bot->losses_seen)
    set_trait (bot, PONG_TRAIT_CONFIDENCE, confidence + CONFIDENCE_PER_LOSS);
  else if (bot->receiving && match->rally_hits > bot->hits_seen)
    set_trait (bot, PONG_TRAIT_CONFIDENCE, confidence + CONFIDENCE_PER_HIT);
  bot->losses_seen = losses;
  bot->hits_seen = match->rally_hits;
}

/* One bias serves the whole shot, so that the guesses close in on the ball and do not jitter. */
static void
face_shot (PongBot *bot, const PongCourt *court)
{
  double widest = WIDEST_PLACEMENT * court->paddle_height / 2;

  bot->bias = pong_random_between (&bot->random, 0, 1);
  bot->bias -= pong_random_between (&bot->random, 0, 1);
  bot->placement = pong_random_between (&bot->random, -widest, widest);
  bot->steps_to_look = succumbs_to (bot, PONG_TRAIT_HESITATION) ? HESITATION_STEPS : 0;
  bot->blundering = false;
}

static double
guess_error (const PongBot *bot, double heat, double distance, int bounces)
{
  double close_up = by_trait (bot, PONG_TRAIT_ANTICIPATION, DULLEST_ERROR, KEENEST_ERROR);

  return bot->bias * (close_up + HOT_ERROR * heat) *
      by_trait (bot, PONG_TRAIT_CONFIDENCE, SHAKEN_ERROR, 1) *
      (1 + ERROR_PER_WIDTH * distance + ERROR_PER_BOUNCE * bounces);
}

static void
look (PongBot *bot, const PongMatch *match)
{
  double distance = pong_max (pong_ball_gap (&match->ball, &match->court, match->paddles), 0);
  double heat = pong_match_pressure (match).heat;
  double contact_x = match->ball.x + distance * pong_side_direction (bot->side);
  PongPrediction ball = pong_predict (&match->ball, &match->court, contact_x, BOUNCES_FORESEEN);

  bot->target_y = ball.y - bot->placement + guess_error (bot, heat, distance, ball.bounces);
  bot->blundering = !bot->blundering && succumbs_to (bot, PONG_TRAIT_ERROR_RATE);
  if (bot->blundering)
    bot->target_y += copysign (BLUNDER * distance * distance * distance, bot->bias);
  bot->steps_to_look = LOOK_STEPS;
}

static void
choose_target (PongBot *bot, const PongMatch *match)
{
  bool was_receiving = bot->receiving;

  bot->receiving = match->ball.vx * pong_side_direction (bot->side) > 0;
  if (!bot->receiving) {
    bot->target_y = 0.5;
    return;
  }
  if (!was_receiving)
    face_shot (bot, &match->court);
  if (bot->steps_to_look == 0)
    look (bot, match);
  bot->steps_to_look--;
}

/* Returns where the spring takes a paddle that is at @y in this step. */
static double
chase_target (PongBot *bot, const PongCourt *court, double y)
{
  double top_speed = by_trait (bot, PONG_TRAIT_AGGRESSION, SLOWEST, FASTEST);
  double pull = TARGET_PULL * (bot->target_y - y) + CENTRE_PULL * (0.5 - y);
  double velocity = bot->velocity * MOMENTUM + pull * PONG_STEP_SECONDS;
  double stride = pong_clamp (velocity, -top_speed, top_speed) * PONG_STEP_SECONDS;
  double next_y = pong_court_clamp_paddle (court, y + stride);

  /* A wall takes the momentum away. */
  bot->velocity = (next_y - y) * PONG_STEPS_PER_SECOND;
  return next_y;
}

PongIntent
pong_bot_step (PongBot *bot, const PongMatch *match)
{
  double next_y;

  update_confidence (bot, match);
  choose_target (bot, match);
  next_y = chase_target (bot, &match->court, match->paddles[bot->side].y);
  return (PongIntent){ .target_y = next_y, .speed = fabs (bot->velocity), .breaks_ruts = true };
}
