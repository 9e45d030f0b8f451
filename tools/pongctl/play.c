/* pongctl play */

#include "tools/pongctl/alarm.h"
#include "tools/pongctl/game.h"
#include "tools/pongctl/overlays.h"

#define STEPS_A_PUSH (PONG_STEPS_PER_SECOND / 30)
#define FINAL_SCORE_SECONDS 2.0
/* After a longer stall the match goes on from where it was, rather than in a blur. */
#define MAX_CATCH_UP_US (G_USEC_PER_SEC / 4)

typedef struct {
  Cli *cli;
  GameSetup setup;
  Game game;
  Overlays *overlays;
  GSource *alarm;
  gint64 origin; /* the monotonic time at which the match's clock read 0 */
} Play;

/* Takes over @message. */
static void
push (Play *play, json_t *message)
{
  g_autofree char *text = pong_message_encode (message);

  overlays_send (play->overlays, text);
  json_decref (message);
}

static void
print_score (const Play *play)
{
  const PongMatch *match = &play->game.match;

  cli_print ("%d - %d", match->scores[PONG_LEFT], match->scores[PONG_RIGHT]);
  if (match->phase == PONG_PHASE_OVER) {
    cli_print ("%s (%s) wins", match->winner == PONG_LEFT ? "left" : "right",
        pong_ai_level_name (play->setup.levels[match->winner]));
  }
}

static void
step (Play *play)
{
  const PongMatch *match = &play->game.match;
  unsigned events = game_step (&play->game);

  if (events || match->steps % STEPS_A_PUSH == 0)
    push (play, game_to_update (&play->game));
  if (events & PONG_EVENT_POINT)
    print_score (play);
  if (match->phase == PONG_PHASE_OVER && pong_match_phase_time (match) >= FINAL_SCORE_SECONDS)
    cli_quit (play->cli, STATUS_OK);
}

static gint64
next_step_due (const Play *play)
{
  return play->origin + (play->game.match.steps + 1) * G_USEC_PER_SEC / PONG_STEPS_PER_SECOND;
}

static gboolean
on_alarm (gpointer user_data)
{
  Play *play = user_data;
  gint64 now = g_get_monotonic_time ();

  /* Nobody can see the match, so it waits. */
  if (!overlays_find_ready (play->overlays))
    return G_SOURCE_CONTINUE;

  if (now - next_step_due (play) > MAX_CATCH_UP_US)
    play->origin += now - next_step_due (play);
  while (next_step_due (play) <= now)
    step (play);
  g_source_set_ready_time (play->alarm, next_step_due (play));
  return G_SOURCE_CONTINUE;
}

static void
on_message (Overlay *overlay, json_t *message, gpointer user_data)
{
  Play *play = user_data;

  if (overlay == overlays_find_ready (play->overlays))
    game_fit_court (&play->game, overlay->params, overlay->video);
}

static void
on_ready (Overlay *overlay, gpointer user_data)
{
  Play *play = user_data;

  on_message (overlay, NULL, play);
  overlay_subscribe (overlay, (const char *[]){ "params", "video", NULL });
  overlay_send (overlay, game_to_update (&play->game));
  g_source_set_ready_time (play->alarm, 0);
}

static gboolean
read_level (const char *option, const char *text, PongAiLevel *level)
{
  if (!text)
    return TRUE;
  for (*level = 0; *level < PONG_AI_N_LEVELS; ++*level) {
    if (g_ascii_strcasecmp (text, pong_ai_level_name (*level)) == 0)
      return TRUE;
  }
  cli_warn ("--%s: '%s' is not easy, medium or hard", option, text);
  return FALSE;
}

static gboolean
parse_setup (Cli *cli, GameSetup *setup)
{
  g_autofree char *left = NULL, *right = NULL, *seed_text = NULL, *first_to_text = NULL;
  const GOptionEntry entries[] = {
    { "left", 0, 0, G_OPTION_ARG_FILENAME, &left, "easy, medium (the default) or hard", "PLAYER" },
    { "right", 0, 0, G_OPTION_ARG_FILENAME, &right, "Likewise", "PLAYER" },
    { "first-to", 0, 0, G_OPTION_ARG_FILENAME, &first_to_text, "Points that win (default: 7)",
        "N" },
    { "seed", 0, 0, G_OPTION_ARG_FILENAME, &seed_text, "Repeat a match (default: a new one)", "N" },
    { NULL },
  };
  guint64 seed = g_random_int (), first_to = PONG_DEFAULT_FIRST_TO;

  *setup = (GameSetup){ .levels = { PONG_AI_MEDIUM, PONG_AI_MEDIUM } };
  if (!cli_parse (cli, entries) || !read_level ("left", left, &setup->levels[PONG_LEFT]) ||
      !read_level ("right", right, &setup->levels[PONG_RIGHT]) ||
      !cli_read_integer ("first-to", first_to_text, 1, PONG_MAX_FIRST_TO, &first_to) ||
      !cli_read_integer ("seed", seed_text, 0, G_MAXUINT32, &seed))
    return FALSE;
  setup->rules.first_to = first_to;
  setup->seed = seed;
  return TRUE;
}

static Status
run (Cli *cli)
{
  static const OverlayHandlers handlers = { on_ready, on_message, NULL };
  Play play = { cli };

  if (!parse_setup (cli, &play.setup))
    return STATUS_USAGE;

  g_autoptr (Overlays) overlays = overlays_new (cli, &handlers, &play);

  if (!overlays)
    return cli->status;
  play.overlays = overlays;
  play.alarm = alarm_new (on_alarm, &play);
  game_init (&play.game, &play.setup);
  cli_print ("%s against %s, first to %d, seed %u",
      pong_ai_level_name (play.setup.levels[PONG_LEFT]),
      pong_ai_level_name (play.setup.levels[PONG_RIGHT]), play.setup.rules.first_to,
      play.setup.seed);

  Status status = cli_run (cli);

  push (&play, game_farewell ());
  alarm_free (play.alarm);
  return status;
}

const Command play_command = {
  .name = "play",
  .summary = "Run a match and show it on the overlay",
  .examples = "  pongctl play --left hard --right easy\n"
              "  pongctl play --seed 42 --first-to 3\n"
              "  pongctl play --overlay ws://127.0.0.1:8765 --overlay ws://127.0.0.1:8766\n",
  .run = run,
};
