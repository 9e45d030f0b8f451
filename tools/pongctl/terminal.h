/* Keys from the terminal, one at a time. Its settings come back however the program ends or stops,
 * SIGKILL aside. There is one terminal, so this state is global. */
#pragma once

#include <glib.h>

/* @key is named as X would: "w", "space", "Up". */
typedef void (*KeyFunc) (const char *key, gpointer user_data);

/* Does nothing unless standard input is a terminal. In the background it leaves it alone. */
void terminal_open (KeyFunc on_key, gpointer user_data);
void terminal_close (void);
