/* pongctl's man page, against its --help. */
#include <string.h>

#include "tests/pongctl/stage.h"
#include "tests/support/support.h"

/* One page serves every build, so it may name what --help lacks in this one. */
#ifdef HAVE_PAPER
static const char *const left_out[] = { NULL };
#else
static const char *const left_out[] = { "sheets", "--paper", NULL };
#endif

/* The page as plain text. */
static Outcome
render (void)
{
  g_autofree char *page = g_build_filename (g_getenv ("PONG_SOURCE_DIR"), PONGCTL ".1", NULL);
  GSubprocess *groff =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, NULL,
          "groff", "-man", "-ww", "-Tascii", "-P-cbou", page, NULL);

  ck_assert_msg (groff, "could not run groff");
  return finish_program (groff);
}

/* The first group of each match of @pattern, of which there must be one at least. */
static GStrv
find_all (const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GStrvBuilder) found = g_strv_builder_new ();
  g_autoptr (GMatchInfo) match = NULL;

  ck_assert_msg (g_regex_match (regex, text, 0, &match), "no %s in: %.2000s", pattern, text);
  do {
    g_autofree char *group = g_match_info_fetch (match, 1);

    g_strv_builder_add (found, group);
  } while (g_match_info_next (match, NULL));
  return g_strv_builder_end (found);
}

static GStrv
list_commands (void)
{
  g_auto (Outcome) help = run_pongctl (NULL, "--help");

  return find_all ("^  ([a-z]+) +[A-Z][a-z]", help.out);
}

/* What --help says for pongctl, and for each of its commands. */
static char *
gather_help (void)
{
  g_auto (GStrv) commands = list_commands ();
  g_auto (Outcome) general = run_pongctl (NULL, "--help");
  GString *all = g_string_new (general.out);

  for (GStrv command = commands; *command; command++) {
    g_autofree char *arguments = g_strconcat (*command, " --help", NULL);
    g_auto (Outcome) help = run_pongctl (NULL, arguments);

    assert_status (help, 0);
    g_string_append (all, help.out);
  }
  return g_string_free (all, FALSE);
}

static void
assert_all_among (GStrv words, GStrv known, const char *where)
{
  for (; *words; words++)
    ck_assert_msg (
        g_strv_contains ((const char **) known, *words) || g_strv_contains (left_out, *words),
        "no %s in %s", *words, where);
}

START_TEST (page_renders_without_warnings)
{
  g_auto (Outcome) page = render ();

  assert_status (page, 0);
  ck_assert_str_eq (page.err, "");
  assert_contains (page.out, "\nEXIT STATUS\n");
}
END_TEST

START_TEST (every_command_has_a_section)
{
  g_auto (Outcome) page = render ();
  g_auto (GStrv) commands = list_commands ();
  g_auto (GStrv) sections = find_all ("^   pongctl ([a-z]+)", page.out);

  assert_all_among (commands, sections, "the man page");
  assert_all_among (sections, commands, "--help");
}
END_TEST

/* Options, presets and variables. */
static const char *const vocabularies[] = { "(--(?!version)[a-z][a-z-]*)", "(bot:[a-z]+)",
  "(PONG_[A-Z_]+)" };

START_TEST (page_and_help_name_the_same_things)
{
  g_auto (Outcome) page = render ();
  g_autofree char *help = gather_help ();
  g_auto (GStrv) in_page = find_all (vocabularies[_i], page.out);
  g_auto (GStrv) in_help = find_all (vocabularies[_i], help);

  assert_all_among (in_help, in_page, "the man page");
  assert_all_among (in_page, in_help, "--help");
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TEST (suite, page_renders_without_warnings);
  ADD_TEST (suite, every_command_has_a_section);
  ADD_TABLE_TEST (suite, page_and_help_name_the_same_things, vocabularies);
}
