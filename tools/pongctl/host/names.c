#include "tools/pongctl/host/names.h"

#include "scene/pong/params.h"

/* Their counts share no factor, so walking both in step meets every pair. */
static const char *const traits[] = { "amber", "bold", "brave", "bright", "brisk", "calm", "clever",
  "cosmic", "daring", "eager", "fancy", "fuzzy", "gentle", "happy", "jolly", "keen", "lucky",
  "merry", "mighty", "neon", "nimble", "noble", "plucky", "quick", "rapid", "sunny", "swift",
  "turbo", "zesty" };
static const char *const animals[] = { "badger", "bison", "crane", "dingo", "eagle", "falcon",
  "ferret", "finch", "fox", "gecko", "heron", "ibis", "jaguar", "koala", "lemur", "llama", "lynx",
  "marmot", "moose", "newt", "otter", "owl", "panda", "puffin", "quokka", "raven", "robin", "tapir",
  "tiger", "wombat", "zebra" };

char *
name_generate (guint number)
{
  return g_strjoin (
      " ", traits[number % G_N_ELEMENTS (traits)], animals[number % G_N_ELEMENTS (animals)], NULL);
}

char *
name_tidy (const char *typed)
{
  g_autofree char *composed = g_utf8_normalize (typed, -1, G_NORMALIZE_NFC);
  GString *name = g_string_new (NULL);
  guint letters = 0;

  for (const char *next = composed; next && *next && letters < NAME_LETTERS;
       next = g_utf8_next_char (next)) {
    gunichar character = g_utf8_get_char (next);

    /* That leaves out controls and the marks that turn text round. */
    if (g_unichar_isgraph (character) || (character == ' ' && letters > 0)) {
      g_string_append_unichar (name, character);
      letters++;
    }
  }
  g_strchomp (name->str);
  return g_string_free (name, letters == 0);
}
