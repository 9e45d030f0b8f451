#include "tools/pongctl/player.h"

#include <string.h>

#define BOT_PREFIX "bot:"

Player
player_at_level (PongAiLevel level)
{
  return (Player){ .computer.level = level, .name = pong_ai_level_name (level) };
}

static Player
bot (PongPersonality personality, const char *name)
{
  return (Player){ .computer = { .is_bot = true, .personality = personality }, .name = name };
}

static gboolean
parse_bot (Player *player, const char *text, GError **error)
{
  g_autoptr (GString) presets = g_string_new (NULL);
  const PongPreset *preset;
  guint64 seed;

  for (guint i = 0; (preset = pong_preset_at (i)); i++) {
    if (g_str_equal (text, preset->name)) {
      *player = bot (preset->personality, preset->name);
      return TRUE;
    }
    g_string_append_printf (presets, "%s, ", preset->name);
  }
  if (!g_ascii_string_to_unsigned (text, 10, 0, G_MAXUINT32, &seed, NULL)) {
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
        "no bot is called '%s'; try %sor a number", text, presets->str);
    return FALSE;
  }

  g_autofree char *name = g_strdup_printf ("bot %u", (guint) seed);

  *player = bot (pong_personality_from_seed (seed), g_intern_string (name));
  return TRUE;
}

static gboolean
parse_word (Player *player, const char *word, GError **error)
{
  for (PongAiLevel level = 0; level < PONG_AI_N_LEVELS; level++) {
    if (g_str_equal (word, pong_ai_level_name (level))) {
      *player = player_at_level (level);
      return TRUE;
    }
  }
  if (g_str_has_prefix (word, BOT_PREFIX))
    return parse_bot (player, word + strlen (BOT_PREFIX), error);
  if (g_str_equal (word, "bot")) {
    *player = bot ((PongPersonality){ 0 }, "bot");
    player->seeded = TRUE;
    return TRUE;
  }
  if (g_str_equal (word, "paper")) {
    *player = (Player){ .paper = TRUE, .computer.level = PONG_AI_MEDIUM, .name = "paper" };
    return TRUE;
  }
  if (g_str_equal (word, "human")) {
    *player = (Player){ .human = TRUE, .name = "you" };
    return TRUE;
  }
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
      "'%s' is not human, paper, easy, medium, hard, bot or bot:NAME", word);
  return FALSE;
}

gboolean
player_parse (Player *player, const char *text, GError **error)
{
  g_autofree char *word = g_ascii_strdown (text, -1);

  if (!parse_word (player, word, error))
    return FALSE;
  player->spec = g_intern_string (word);
  return TRUE;
}

gboolean
player_parse_trait (Player *player, PongTrait trait, const char *text, GError **error)
{
  const PongTraitInfo *info = pong_trait_info (trait);
  char *end;
  double value = g_ascii_strtod (text, &end);

  if (!player->computer.is_bot) {
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
        "only a bot has traits; make that side bot or bot:NAME");
    return FALSE;
  }
  if (end == text || *end || !(value >= info->min && value <= info->max)) {
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
        "'%s' is not a number from %g to %g", text, info->min, info->max);
    return FALSE;
  }
  player->computer.personality.traits[trait] = value;
  player->given[trait] = TRUE;
  return TRUE;
}

PongComputerKind
player_get_computer (const Player *player, PongSide side, guint32 match_seed)
{
  PongComputerKind kind = player->computer;
  PongPersonality drawn = pong_personality_from_seed (match_seed * PONG_N_SIDES + side);

  for (PongTrait trait = 0; player->seeded && trait < PONG_N_TRAITS; trait++) {
    if (!player->given[trait])
      kind.personality.traits[trait] = drawn.traits[trait];
  }
  return kind;
}

GStrv
player_list_computers (void)
{
  GPtrArray *specs = g_ptr_array_new ();
  const PongPreset *preset;

  for (PongAiLevel level = 0; level < PONG_AI_N_LEVELS; level++)
    g_ptr_array_add (specs, g_strdup (pong_ai_level_name (level)));
  g_ptr_array_add (specs, g_strdup ("bot"));
  for (guint i = 0; (preset = pong_preset_at (i)); i++)
    g_ptr_array_add (specs, g_strconcat (BOT_PREFIX, preset->name, NULL));
  g_ptr_array_add (specs, g_strdup ("paper"));
  g_ptr_array_add (specs, NULL);
  return (GStrv) g_ptr_array_free (specs, FALSE);
}

char *
player_describe_all (gboolean with_human, gboolean with_paper)
{
  GString *text = g_string_new ("Players:\n");
  const PongPreset *preset;

  if (with_paper)
    g_string_append (text, "  paper           A sheet of paper that papertrack sees\n");
  if (with_human)
    g_string_append (text, "  human           Mouse, touch or keys\n");
  g_string_append (text,
      "  easy, medium, hard\n"
      "  bot             A new personality for each match\n"
      "  bot:N           The personality with that number\n");
  for (guint i = 0; (preset = pong_preset_at (i)); i++)
    g_string_append_printf (text, "  bot:%-11s %s\n", preset->name, preset->blurb);
  return g_string_free (text, FALSE);
}
