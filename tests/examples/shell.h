/* Runs command lines as a user would type them, in an empty folder of the test's own. */
#pragma once

#include "tests/tools/program.h"

/* Makes that folder the current one. */
void shell_enter_scratch (void);

/* Puts the build's pongctl on PATH. */
void shell_use_build (void);

GSubprocess *shell_start (const char *line);

/* Fails the test unless the line succeeds. Returns what it printed, for g_free (). */
char *shell_output (const char *format, ...) G_GNUC_PRINTF (1, 2);
#define shell_run(...) g_free (shell_output (__VA_ARGS__))

gboolean shell_succeeds (const char *line);
