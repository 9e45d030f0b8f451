/* Calls a function from the main loop for each step of the sim, in real time. */
#pragma once

#include <glib.h>

typedef struct _Metronome Metronome;

/* Returns FALSE to stop the metronome without having stepped. */
typedef gboolean (*MetronomeFunc) (gpointer user_data);

/* It starts stopped. */
Metronome *metronome_new (MetronomeFunc func, gpointer user_data);
void metronome_free (Metronome *metronome);

/* Does nothing if it is running. */
void metronome_start (Metronome *metronome);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Metronome, metronome_free)
