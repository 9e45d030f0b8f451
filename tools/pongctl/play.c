/* pongctl play */

#include "tools/pongctl/controls.h"
#include "tools/pongctl/metronome.h"
#include "tools/pongctl/overlays.h"
#include "tools/pongctl/recorder.h"
#include "tools/pongctl/show.h"
#include "tools/pongctl/terminal.h"

typedef struct {
  Cli *cli;
  Setup setup;
  gboolean loop;
  Show show;
  Controls controls;
  Recorder *recorder;
  Overlays *overlays;
  Metronome *metronome;
  gint64 pushed_at; /* on the show's clock */
} Play;

/* Takes over @update, which may be NULL. */
static void
push (Play *play, json_t *update)
{
  if (!update)
    return;
  play->pushed_at = play->show.steps;
  recorder_write (play->recorder, update);
  overlays_send (play->overlays, update);
}

static char *
describe_score (const Play *play)
{
  const Game *game = &play->show.game;
  g_autofree char *banner = show_get_banner (&play->show);

  return g_strdup_printf ("%s %d - %d %s%s%s", game->setup.players[PONG_LEFT].name,
      game->match.scores[PONG_LEFT], game->match.scores[PONG_RIGHT],
      game->setup.players[PONG_RIGHT].name, *banner ? ": " : "", banner);
}

/* A terminal gets a live line, and a log gets a line for each point. */
static void
report (const Play *play, unsigned events)
{
  const PongMatch *match = &play->show.game.match;
  g_autofree char *score = describe_score (play);
  gboolean over = match->phase == PONG_PHASE_OVER;
  gboolean shown = over ? cli_show_status ("%s", "")
                        : cli_show_status ("%s (rally %d)", score, match->rally_hits);

  if ((events & PONG_EVENT_POINT) && (over || !shown))
    cli_print ("%s", score);
}

static void
start_match (Play *play)
{
  const GameSetup *setup = &play->setup.game;

  cli_print ("%s against %s, first to %d, seed %u", setup->players[PONG_LEFT].name,
      setup->players[PONG_RIGHT].name, setup->rules.first_to, setup->seed);
  show_start (&play->show, setup);
  report (play, 0);
  play->setup.game.seed++;
}

static gboolean
step (gpointer user_data)
{
  Play *play = user_data;

  /* Nobody can see the match, so it waits. */
  if (!overlays_find_ready (play->overlays))
    return FALSE;
  if (show_is_over (&play->show) && !play->loop) {
    cli_quit (play->cli, STATUS_OK);
    return FALSE;
  }
  if (show_is_over (&play->show))
    start_match (play);

  if (play->show.steps == 0)
    push (play, show_take_update (&play->show));

  unsigned events = show_step (&play->show);

  push (play, show_take_update (&play->show));
  /* The line also has to come back after a spell in the background. */
  if (events || play->show.steps % PONG_STEPS_PER_SECOND == 0)
    report (play, events);
  return TRUE;
}

static void
act (Play *play, Action action)
{
  switch (action) {
    case ACTION_NONE:
      break;
    case ACTION_STEER:
      /* Paddles ease over the gap between two pushes, so this makes the next one land at once. */
      if (play->pushed_at < play->show.steps)
        push (play, show_get_whole_update (&play->show));
      break;
    case ACTION_PAUSE:
      show_set_paused (&play->show, !play->show.paused);
      report (play, 0);
      break;
    case ACTION_RESTART:
      start_match (play);
      break;
    case ACTION_QUIT:
      cli_quit (play->cli, STATUS_OK);
      break;
  }
}

static void
on_key (const char *key, gpointer user_data)
{
  Play *play = user_data;

  act (play, controls_take_keystroke (&play->show.game, key));
}

static void
follow_court (Play *play)
{
  const Overlay *first = overlays_find_ready (play->overlays);

  game_fit_court (&play->show.game, first->params, first->video);
  recorder_note_court (play->recorder, json_is_object (first->video));
}

static void
on_message (Overlay *overlay, json_t *message, gpointer user_data)
{
  Play *play = user_data;

  if (g_str_equal (pong_message_get_type (message), "input"))
    act (play, controls_take_input (&play->controls, &play->show.game, message));
  else if (g_str_equal (pong_message_get_type (message), "regions"))
    show_look_at_table (&play->show, message);
  else
    follow_court (play);
}

static void
on_ready (Overlay *overlay, gpointer user_data)
{
  Play *play = user_data;

  follow_court (play);
  overlay_subscribe (overlay,
      (const char *[]){ "params", "video", "input",
          game_setup_has_paper (&play->setup.game) ? "regions" : NULL, NULL });
  overlay_take_control (overlay, show_get_whole_update (&play->show));
  metronome_start (play->metronome);
}

static Status
play_until_stopped (Play *play)
{
  g_autoptr (Metronome) metronome = metronome_new (step, play);
  const char *keys = controls_describe (&play->setup.game);

  play->metronome = metronome;
  terminal_open (on_key, play);
  if (keys)
    cli_print ("%s", keys);
  start_match (play);

  Status status = cli_run (play->cli);

  terminal_close ();
  cli_show_status ("%s", "");
  overlays_send (play->overlays, show_get_farewell (&play->show));
  return status;
}

static Status
run (Cli *cli)
{
  static const OverlayHandlers handlers = { on_ready, on_message, NULL, "pong" };
  Play play = { cli };
  Calibration calibration = { 0 };
  const GOptionEntry entries[] = {
    { "loop", 0, 0, G_OPTION_ARG_NONE, &play.loop, "Play match after match" },
    CALIBRATION_OPTIONS (&calibration),
    { NULL },
  };

  if (!setup_parse (&play.setup, cli, entries))
    return STATUS_USAGE;

  g_autoptr (Overlays) overlays = overlays_new (cli, &handlers, &play);

  if (!overlays)
    return cli->status;
  play.overlays = overlays;
  play.recorder = recorder_new (&play.setup, &play.show.game);
  if (!play.recorder)
    return STATUS_FAILED;
  show_init (&play.show);
  /* A person feels a wait that no viewer would see. */
  play.show.prompt = TRUE;
  play.show.table.calibration = calibration;

  Status status = play_until_stopped (&play);

  show_clear (&play.show);
  return recorder_close (play.recorder) ? status : STATUS_FAILED;
}

const Command play_command = {
  .name = "play",
  .summary = "Run a match and show it on the overlay",
  .examples = "  pongctl play --left human --right easy\n"
              "  pongctl play --left bot --right bot:ace --loop\n"
              "  pongctl play --left paper --right paper --mirror\n"
              "  pongctl play --seed 42 --first-to 3 --record match.jsonl\n"
              "  pongctl play --overlay ws://127.0.0.1:8765 --overlay ws://127.0.0.1:8766\n",
  .run = run,
};
