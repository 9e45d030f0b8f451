#include "tests/examples/doc-lines.h"

#include <glob.h>

#include "tests/support/support.h"

gboolean
line_matches (const char *line, const char *pattern)
{
  return g_regex_match_simple (pattern, line, 0, 0);
}

void
line_replace (char **line, const char *pattern, const char *replacement)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *old = *line;

  *line = g_regex_replace (regex, old, -1, 0, replacement, 0, NULL);
}

void
line_need_no_network (const char *line)
{
  /* pongctl host only prints these two. */
  g_autofree char *dialled = g_strdup (line);

  line_replace (&dialled, "--(public|watch)-url \\S+", "");
  if (line_matches (dialled, "(://|host=|--listen )(?!127\\.0\\.0\\.1\\b)|example\\."))
    skip_test (g_strconcat ("it names another machine: ", line, NULL));
}

static void
add_lines_of_page (GStrvBuilder *found, const char *path, const char *pattern)
{
  g_autofree char *text = NULL;
  gboolean in_block = FALSE;

  if (!g_file_get_contents (path, &text, NULL, NULL))
    g_error ("cannot read %s", path);
  line_replace (&text, "\\\\\n *", "");
  line_replace (&text, " +(&|# .*)$", "");

  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  for (GStrv line = lines; *line; line++) {
    if (g_str_has_prefix (*line, "```"))
      in_block = g_str_equal (*line, "```sh");
    else if (in_block && line_matches (*line, pattern))
      g_strv_builder_add (found, *line);
  }
}

GStrv
doc_lines_find (const char *program)
{
  g_autofree char *pages = g_strconcat (g_getenv ("PONG_SOURCE_DIR"), "/{README,docs/*}.md", NULL);
  g_autofree char *pattern = g_strdup_printf ("^(\\w+=\\S+ |\\S+ \\| )*\\Q%s\\E ", program);
  g_autoptr (GStrvBuilder) found = g_strv_builder_new ();
  glob_t paths;

  if (glob (pages, GLOB_BRACE, NULL, &paths) != 0)
    g_error ("no pages match %s", pages);
  for (gsize i = 0; i < paths.gl_pathc; i++)
    add_lines_of_page (found, paths.gl_pathv[i], pattern);
  globfree (&paths);

  GStrv lines = g_strv_builder_end (found);

  if (!lines[0])
    g_error ("no line in the docs runs %s", program);
  return lines;
}
