/* pongctl simulate */

#include "tools/pongctl/recorder.h"
#include "tools/pongctl/show.h"

#define DEFAULT_MATCHES 100
#define DEFAULT_MAX_SECONDS 7200
#define PROGRESS_US (2 * G_TIME_SPAN_SECOND)
/* Reading the clock at every step would halve the speed. */
#define STEPS_A_CLOCK_READ 0x100000

typedef struct {
  guint64 matches, unfinished, rallies, hits;
  guint64 wins[PONG_N_SIDES], points[PONG_N_SIDES];
  double seconds, longest_seconds;
  int longest_rally;
} Tally;

typedef struct {
  Setup setup;
  guint64 matches, max_seconds;
  gboolean json;
  Show show;
  Recorder *recorder;
  Tally tally;
  guint64 steps;
  gint64 next_progress;
} Simulation;

static void
report_progress (Simulation *simulation)
{
  gint64 now = g_get_monotonic_time ();

  if (now < simulation->next_progress)
    return;
  simulation->next_progress = now + PROGRESS_US;
  cli_warn ("match %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT ", %.0f s in",
      simulation->tally.matches + 1, simulation->matches,
      pong_match_time (&simulation->show.game.match));
}

static void
record (Simulation *simulation)
{
  g_autoptr (json_t) update = show_take_update (&simulation->show);

  if (update)
    recorder_write (simulation->recorder, update);
}

static unsigned
step (Simulation *simulation)
{
  if (++simulation->steps % STEPS_A_CLOCK_READ == 0)
    report_progress (simulation);
  if (!simulation->setup.record)
    return game_step (&simulation->show.game);

  unsigned events = show_step (&simulation->show);

  record (simulation);
  return events;
}

static void
count_step (Tally *tally, const PongMatch *match, unsigned events)
{
  tally->hits += (events & PONG_EVENT_HIT) != 0;
  tally->rallies += (events & PONG_EVENT_PHASE) && match->phase == PONG_PHASE_PLAYING;
  tally->longest_rally = MAX (tally->longest_rally, match->rally_hits);
}

static void
count_match (Tally *tally, const PongMatch *match)
{
  tally->matches++;
  tally->seconds += pong_match_time (match);
  tally->longest_seconds = MAX (tally->longest_seconds, pong_match_time (match));
  if (match->phase == PONG_PHASE_OVER)
    tally->wins[match->winner]++;
  else
    tally->unfinished++;
  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++)
    tally->points[side] += match->scores[side];
}

static void
play_match (Simulation *simulation)
{
  const PongMatch *match = &simulation->show.game.match;
  gint64 max_steps = simulation->max_seconds * PONG_STEPS_PER_SECOND;
  GameSetup setup = simulation->setup.game;

  setup.seed += simulation->tally.matches;
  show_start (&simulation->show, &setup);
  if (simulation->setup.record && simulation->show.steps == 0)
    record (simulation);
  while (match->phase != PONG_PHASE_OVER && match->steps < max_steps) {
    unsigned events = step (simulation);

    if (events)
      count_step (&simulation->tally, match, events);
  }
  count_match (&simulation->tally, match);
  while (simulation->setup.record && match->phase == PONG_PHASE_OVER &&
      !show_is_over (&simulation->show))
    step (simulation);
}

static double
mean_rally (const Tally *tally)
{
  return (double) tally->hits / MAX (tally->rallies, 1);
}

static void
print_json (const Simulation *simulation)
{
  const Tally *tally = &simulation->tally;
  const GameSetup *setup = &simulation->setup.game;
  g_autoptr (json_t) figures = json_pack (
      "{s:s, s:s, s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:f, s:f, s:f, s:i}", "left",
      setup->players[PONG_LEFT].name, "right", setup->players[PONG_RIGHT].name, "seed",
      (json_int_t) setup->seed, "matches", (json_int_t) tally->matches, "left_wins",
      (json_int_t) tally->wins[PONG_LEFT], "right_wins", (json_int_t) tally->wins[PONG_RIGHT],
      "unfinished", (json_int_t) tally->unfinished, "left_points",
      (json_int_t) tally->points[PONG_LEFT], "right_points", (json_int_t) tally->points[PONG_RIGHT],
      "mean_seconds", tally->seconds / tally->matches, "longest_seconds", tally->longest_seconds,
      "mean_rally", mean_rally (tally), "longest_rally", tally->longest_rally);
  g_autofree char *line = pong_message_encode (figures);

  cli_print ("%s", line);
}

static void
print_text (const Simulation *simulation)
{
  const Tally *tally = &simulation->tally;
  const GameSetup *setup = &simulation->setup.game;

  cli_print ("%" G_GUINT64_FORMAT " %s to %d, from seed %u", tally->matches,
      tally->matches == 1 ? "match" : "matches", setup->rules.first_to, setup->seed);
  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++) {
    cli_print ("%-8s %s won %" G_GUINT64_FORMAT " (%.1f%%), with %" G_GUINT64_FORMAT " points",
        game_side_name (side), setup->players[side].name, tally->wins[side],
        100.0 * tally->wins[side] / tally->matches, tally->points[side]);
  }
  if (tally->unfinished > 0)
    cli_print ("cut off  %" G_GUINT64_FORMAT ", by --max-seconds", tally->unfinished);
  cli_print ("match    %.0f s on average, %.0f s at most", tally->seconds / tally->matches,
      tally->longest_seconds);
  cli_print ("rally    %.1f hits on average, %d at most", mean_rally (tally), tally->longest_rally);
}

static gboolean
parse (Simulation *simulation, Cli *cli)
{
  g_autofree char *matches = NULL, *max_seconds = NULL;
  const GOptionEntry entries[] = {
    { "matches", 0, 0, G_OPTION_ARG_FILENAME, &matches,
        "How many to play (default: " G_STRINGIFY (DEFAULT_MATCHES) ", or 1 with --record)", "N" },
    { "max-seconds", 0, 0, G_OPTION_ARG_FILENAME, &max_seconds,
        "Cut a match off after this much game time (default: " G_STRINGIFY (
            DEFAULT_MAX_SECONDS) ")",
        "N" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &simulation->json, "Print the figures as JSON" },
    { NULL },
  };
  const Player *players = simulation->setup.game.players;

  if (!setup_parse (&simulation->setup, cli, entries))
    return FALSE;
  if (players[PONG_LEFT].human || players[PONG_RIGHT].human ||
      game_setup_has_paper (&simulation->setup.game)) {
    cli_warn ("a person or a sheet cannot be simulated; use 'pongctl play'");
    return FALSE;
  }
  simulation->matches = simulation->setup.record ? 1 : DEFAULT_MATCHES;
  simulation->max_seconds = DEFAULT_MAX_SECONDS;
  return cli_read_integer ("matches", matches, 1, G_MAXUINT32, &simulation->matches) &&
      cli_read_integer ("max-seconds", max_seconds, 1, G_MAXINT32 / 4, &simulation->max_seconds);
}

static Status
run (Cli *cli)
{
  Simulation simulation = { .next_progress = g_get_monotonic_time () + PROGRESS_US };

  if (!parse (&simulation, cli))
    return STATUS_USAGE;
  simulation.recorder = recorder_new (&simulation.setup, &simulation.show.game);
  if (!simulation.recorder)
    return STATUS_FAILED;

  show_init (&simulation.show);
  while (simulation.tally.matches < simulation.matches)
    play_match (&simulation);
  show_clear (&simulation.show);
  (simulation.json ? print_json : print_text) (&simulation);
  return recorder_close (simulation.recorder) ? STATUS_OK : STATUS_FAILED;
}

const Command simulate_command = {
  .name = "simulate",
  .summary = "Play matches with no overlay, as fast as possible",
  .examples = "  pongctl simulate --left hard --right medium --matches 200 --seed 1 --json\n"
              "  pongctl simulate --left bot:ace --right bot:ace --endless --matches 1\n"
              "  pongctl simulate --seed 42 --record match.jsonl\n",
  .offline = TRUE,
  .run = run,
};
