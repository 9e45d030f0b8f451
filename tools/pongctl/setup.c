#include "tools/pongctl/setup.h"

#include <string.h>

/* One side's options, as typed. */
typedef struct {
  char *player, *name;
  char *traits[PONG_N_TRAITS];
} SideOptions;

static void
side_options_clear (SideOptions *options)
{
  g_free (options->player);
  g_free (options->name);
  for (PongTrait trait = 0; trait < PONG_N_TRAITS; trait++)
    g_free (options->traits[trait]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SideOptions, side_options_clear)

/* Takes over @text. Options are few, and needed until the program ends. */
static const char *
keep (char *text)
{
  const char *kept = g_intern_string (text);

  g_free (text);
  return kept;
}

static const char *
side_option (PongSide side, const char *suffix)
{
  return keep (g_strconcat (game_side_name (side), "-", suffix, NULL));
}

static void
add_text_entry (GArray *entries, const char *name, char **text, const char *blurb, const char *what)
{
  g_array_append_vals (
      entries, &(GOptionEntry){ name, 0, 0, G_OPTION_ARG_FILENAME, text, blurb, what }, 1);
}

static void
add_side_entries (GArray *entries, PongSide side, SideOptions *options)
{
  add_text_entry (
      entries, game_side_name (side), &options->player, "Who plays (default: medium)", "PLAYER");
  add_text_entry (
      entries, side_option (side, "name"), &options->name, "The name on screen", "TEXT");
  for (PongTrait trait = 0; trait < PONG_N_TRAITS; trait++) {
    const PongTraitInfo *info = pong_trait_info (trait);

    add_text_entry (entries, side_option (side, info->name), &options->traits[trait], info->blurb,
        keep (g_strdup_printf ("%g..%g", info->min, info->max)));
  }
}

static gboolean
read_player (Player *player, PongSide side, const SideOptions *options)
{
  g_autoptr (GError) error = NULL;

  if (!player_parse (player, options->player ? options->player : "medium", &error)) {
    cli_warn ("--%s: %s", game_side_name (side), error->message);
    return FALSE;
  }
  for (PongTrait trait = 0; trait < PONG_N_TRAITS; trait++) {
    if (options->traits[trait] &&
        !player_parse_trait (player, trait, options->traits[trait], &error)) {
      cli_warn ("--%s: %s", side_option (side, pong_trait_info (trait)->name), error->message);
      return FALSE;
    }
  }
  return TRUE;
}

static void
name_players (Player players[PONG_N_SIDES], const SideOptions *const options[PONG_N_SIDES])
{
  gboolean two_people = players[PONG_LEFT].human && players[PONG_RIGHT].human;

  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++) {
    if (options[side]->name)
      players[side].name = keep (g_utf8_make_valid (
          options[side]->name, MIN (strlen (options[side]->name), GAME_MAX_NAME_BYTES)));
    else if (two_people)
      players[side].name = game_side_name (side);
  }
}

gboolean
setup_parse (Setup *setup, Cli *cli, const GOptionEntry *own_entries)
{
  g_auto (SideOptions) left = { 0 }, right = { 0 };
  g_autofree char *first_to_text = NULL, *seed_text = NULL, *record = NULL;
  g_autofree char *players = player_describe_all (!cli->command->offline, !cli->command->offline);
  gboolean endless = FALSE;
  const GOptionEntry match_entries[] = {
    { "first-to", 0, 0, G_OPTION_ARG_FILENAME, &first_to_text, "Points that win (default: 7)",
        "N" },
    { "endless", 0, 0, G_OPTION_ARG_NONE, &endless, "Put no pressure on long rallies" },
    { "seed", 0, 0, G_OPTION_ARG_FILENAME, &seed_text, "Repeat a match (default: a new one)", "N" },
    { "record", 0, 0, G_OPTION_ARG_FILENAME, &record, "Write a recording", "FILE" },
    { "overwrite", 0, 0, G_OPTION_ARG_NONE, &setup->overwrite, "Let it replace a file" },
  };
  g_autoptr (GArray) entries = g_array_new (TRUE, TRUE, sizeof (GOptionEntry));
  guint64 seed = g_random_int (), first_to = PONG_DEFAULT_FIRST_TO;

  *setup = (Setup){ 0 };
  add_side_entries (entries, PONG_LEFT, &left);
  add_side_entries (entries, PONG_RIGHT, &right);
  g_array_append_vals (entries, match_entries, G_N_ELEMENTS (match_entries));
  for (; own_entries->long_name; own_entries++)
    g_array_append_vals (entries, own_entries, 1);

  if (!cli_parse_with_notes (cli, (GOptionEntry *) entries->data, players) ||
      !read_player (&setup->game.players[PONG_LEFT], PONG_LEFT, &left) ||
      !read_player (&setup->game.players[PONG_RIGHT], PONG_RIGHT, &right) ||
      !cli_read_integer ("first-to", first_to_text, 1, PONG_MAX_FIRST_TO, &first_to) ||
      !cli_read_integer ("seed", seed_text, 0, G_MAXUINT32, &seed))
    return FALSE;

  name_players (setup->game.players, (const SideOptions *[]){ &left, &right });
  setup->game.rules = (PongRules){ first_to, endless };
  setup->game.seed = seed;
  setup->record = g_intern_string (record);
  return TRUE;
}
