/* The command lines in README.md and docs/, and the edits that let a test run them. */
#pragma once

#include <glib.h>

/* Those lines of the sh blocks that run @program, each on one line and with no comment or "&". */
GStrv doc_lines_find (const char *program);

gboolean line_matches (const char *line, const char *pattern);

/* Replaces each match of @pattern in the allocated string at @line. */
void line_replace (char **line, const char *pattern, const char *replacement);

/* Skips the test if @line still names any host but 127.0.0.1. */
void line_need_no_network (const char *line);
