/* Players' names. */
#pragma once

#include <glib.h>

/* Fits on screen, and is never rude. Successive @numbers give different names, for hundreds. */
char *name_generate (guint number);

/* What is fit to show of a name that someone typed, or NULL if nothing is. */
char *name_tidy (const char *typed);
