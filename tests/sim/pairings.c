/* Whole matches between computer players. */
#include <math.h>

#include "tests/sim/play.h"

#define FIRST_SEED 1000
#define MATCHES 200
/* Enough for a mean length, of which there are many to check. */
#define FEW_MATCHES 20

static const char *const players[] = { "easy", "medium", "hard", "seeded", "ace", "oracle",
  "jitters", "dasher", "rookie" };

typedef struct {
  double left_share; /* of the wins */
  double mean_rally; /* in hits */
} Series;

/* Two seeded bots get different personalities. */
static Duel
duel_between (const char *left, const char *right, uint32_t seed)
{
  Duel duel;

  duel_start (&duel, computer_named (left, 2 * seed), computer_named (right, 2 * seed + 1),
      PONG_DEFAULT_COURT, seed);
  return duel;
}

/* Fails unless the matches fit an intermission: under 4 minutes on average, and none over 8. */
static Series
play_series (const char *left, const char *right, int matches)
{
  double left_wins = 0, seconds = 0, hits = 0, points = 0;

  for (int i = 0; i < matches; i++) {
    Duel duel = duel_between (left, right, FIRST_SEED + i);

    hits += duel_finish (&duel, 8 * 60);
    points += duel.match.scores[PONG_LEFT] + duel.match.scores[PONG_RIGHT];
    left_wins += duel.match.winner == PONG_LEFT;
    seconds += pong_match_time (&duel.match);
  }
  ck_assert_double_lt (seconds / matches, 4 * 60);
  return (Series){ left_wins / matches, hits / points };
}

static void
assert_left_share (const char *left, const char *right, double least, double most)
{
  double share = play_series (left, right, MATCHES).left_share;

  ck_assert_msg (share >= least && share <= most, "%s won %g against %s", left, share, right);
}

START_TEST (matches_against_anyone_fit_an_intermission)
{
  for (size_t i = 0; i < G_N_ELEMENTS (players); i++)
    play_series (players[_i], players[i], FEW_MATCHES);
}
END_TEST

START_TEST (equal_players_split_their_matches)
{
  assert_left_share (players[_i], players[_i], 0.4, 0.6);
}
END_TEST

static const struct {
  const char *left, *right;
  double least, most;
} rankings[] = {
  { "medium", "easy", 0.85, 1 },
  { "easy", "medium", 0, 0.15 },
  { "hard", "medium", 0.85, 1 },
  { "medium", "hard", 0, 0.15 },
  { "hard", "easy", 0.85, 1 },
  { "easy", "hard", 0, 0.15 },
  { "seeded", "medium", 0.55, 0.9 },
  { "seeded", "hard", 0.1, 0.45 },
  { "ace", "hard", 0.75, 0.99 },
};

START_TEST (players_rank_in_order)
{
  assert_left_share (rankings[_i].left, rankings[_i].right, rankings[_i].least, rankings[_i].most);
}
END_TEST

START_TEST (each_preset_beats_the_next)
{
  for (unsigned i = 1; pong_preset_at (i); i++) {
    Series series = play_series (pong_preset_at (i - 1)->name, pong_preset_at (i)->name, 50);

    ck_assert_double_ge (series.left_share, 0.7);
  }
}
END_TEST

START_TEST (each_preset_rallies_longer_than_the_next)
{
  double longer = INFINITY;

  for (unsigned i = 0; pong_preset_at (i); i++) {
    const char *name = pong_preset_at (i)->name;
    double mean_rally = play_series (name, name, 50).mean_rally;

    ck_assert_double_lt (mean_rally, longer - 2);
    longer = mean_rally;
  }
}
END_TEST

static PongMatch
finished_match (const char *player, uint32_t seed)
{
  Duel duel = duel_between (player, player, seed);

  duel_finish (&duel, 8 * 60);
  return duel.match;
}

START_TEST (same_seed_gives_the_same_match)
{
  PongMatch first = finished_match (players[_i], 1);
  PongMatch other = finished_match (players[_i], 2);
  PongMatch again = finished_match (players[_i], 1);

  ck_assert_mem_eq (first.scores, again.scores, sizeof first.scores);
  ck_assert_double_eq (first.last_bounce.time, again.last_bounce.time);
  ck_assert_double_ne (first.last_bounce.time, other.last_bounce.time);
}
END_TEST

/* Fails if the first rally ends by 5,000 hits, or if its returns settle into a level line. */
static void
assert_rally_is_long_and_lively (PongComputerKind left, PongComputerKind right, uint32_t seed)
{
  int level_returns = 0, level_in_a_row = 0;
  Duel duel;

  duel_start (&duel, left, right, PONG_DEFAULT_COURT, seed);
  duel.match.rules.endless = true;
  while (duel.match.rally_hits <= 5000) {
    unsigned events = duel_step (&duel);

    assert_quietly (!(events & PONG_EVENT_POINT));
    if (events & PONG_EVENT_HIT) {
      bool level = fabs (duel.match.ball.vy) < 0.08 * fabs (duel.match.ball.vx);

      level_returns += level;
      level_in_a_row = level ? level_in_a_row + 1 : 0;
      assert_quietly (level_in_a_row <= 4);
    }
  }
  ck_assert_int_lt (level_returns, 5000 / 6);
}

START_TEST (top_preset_rallies_past_5000_hits_when_endless)
{
  for (uint32_t seed = FIRST_SEED; seed < FIRST_SEED + 10; seed++)
    assert_rally_is_long_and_lively (computer_named ("ace", 0), computer_named ("ace", 0), seed);
}
END_TEST

static PongComputerKind
promoted_bot (uint32_t seed)
{
  PongPersonality personality = pong_personality_from_seed (seed);

  personality.traits[PONG_TRAIT_AGGRESSION] = personality.traits[PONG_TRAIT_ANTICIPATION] = 1;
  return bot_with (personality);
}

START_TEST (any_bot_with_full_aggression_and_anticipation_does_too)
{
  for (uint32_t seed = FIRST_SEED; seed < FIRST_SEED + 20; seed++)
    assert_rally_is_long_and_lively (promoted_bot (2 * seed), promoted_bot (2 * seed + 1), seed);
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, matches_against_anyone_fit_an_intermission, players);
  ADD_TABLE_TEST (suite, equal_players_split_their_matches, players);
  ADD_TABLE_TEST (suite, players_rank_in_order, rankings);
  ADD_TEST (suite, each_preset_beats_the_next);
  ADD_TEST (suite, each_preset_rallies_longer_than_the_next);
  ADD_TABLE_TEST (suite, same_seed_gives_the_same_match, players);
  ADD_TEST (suite, top_preset_rallies_past_5000_hits_when_endless);
  ADD_TEST (suite, any_bot_with_full_aggression_and_anticipation_does_too);
}
