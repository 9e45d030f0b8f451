/* Keys from the terminal, one at a time. Its settings come back however the program ends or stops,
 * SIGKILL aside. There is one terminal, so this state is global. */
#pragma once

#include <glib.h>

/* @key is named as X would: "w", "space", "Up". */
typedef void (*KeyFunc) (const char *key, gpointer user_data);

/* Takes keys if standard input is a terminal, while in the foreground. From this call on, the
 * terminal never stops the program for reading or writing. */
void terminal_open (KeyFunc on_key, gpointer user_data);
void terminal_close (void);
