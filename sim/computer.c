#include "sim/computer.h"

void
pong_computer_init (
    PongComputer *computer, const PongComputerKind *kind, PongSide side, uint32_t seed)
{
  computer->is_bot = kind->is_bot;
  if (kind->is_bot)
    pong_bot_init (&computer->bot, &kind->personality, side, seed);
  else
    pong_ai_init (&computer->ai, kind->level, side, seed);
}

PongIntent
pong_computer_step (PongComputer *computer, const PongMatch *match)
{
  if (computer->is_bot)
    return pong_bot_step (&computer->bot, match);
  return pong_ai_step (&computer->ai, match);
}
