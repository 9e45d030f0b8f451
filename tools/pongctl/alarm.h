/* A main-loop source that runs at the time given to g_source_set_ready_time (), from any thread.
 * Unlike a timeout it does not drift. */
#pragma once

#include <glib.h>

GSource *alarm_new (GSourceFunc func, gpointer user_data);
void alarm_free (GSource *alarm);
