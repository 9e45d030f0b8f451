/* Text for the user, from any thread. */
#pragma once

#include <glib.h>

void cli_init (const char *program_name);

/* Whether standard output is a terminal in which we are in the foreground. */
gboolean cli_owns_terminal (void);

/* A line on standard output, or on standard error. Control characters in it are made harmless. */
void cli_print (const char *format, ...) G_GNUC_PRINTF (1, 2);
void cli_warn (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* For a picture made of block characters, whatever the terminal's own colours. */
void cli_print_white_on_black (const char *blocks);

/* Keeps a line up to date at the bottom of the terminal; an empty one removes it. Returns FALSE,
 * having done nothing, unless we own the terminal. */
gboolean cli_show_status (const char *format, ...) G_GNUC_PRINTF (1, 2);
