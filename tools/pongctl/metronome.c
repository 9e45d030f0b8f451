#include "tools/pongctl/metronome.h"

#include "sim/match.h"
#include "tools/pongctl/alarm.h"

/* After a longer stall the match goes on from where it was, rather than in a blur. */
#define MAX_CATCH_UP_US (G_USEC_PER_SEC / 4)

struct _Metronome {
  MetronomeFunc func;
  gpointer user_data;
  GSource *alarm;
  gboolean running;
  gint64 origin; /* monotonic */
  gint64 steps;  /* since then */
};

static gint64
next_due (const Metronome *metronome)
{
  return metronome->origin + (metronome->steps + 1) * G_USEC_PER_SEC / PONG_STEPS_PER_SECOND;
}

static gboolean
on_alarm (gpointer user_data)
{
  Metronome *metronome = user_data;
  gint64 now = g_get_monotonic_time ();

  if (now - next_due (metronome) > MAX_CATCH_UP_US)
    metronome->origin += now - next_due (metronome);
  for (; metronome->running && next_due (metronome) <= now; metronome->steps++)
    metronome->running = metronome->func (metronome->user_data);
  if (metronome->running)
    g_source_set_ready_time (metronome->alarm, next_due (metronome));
  return G_SOURCE_CONTINUE;
}

Metronome *
metronome_new (MetronomeFunc func, gpointer user_data)
{
  Metronome *metronome = g_new0 (Metronome, 1);

  metronome->func = func;
  metronome->user_data = user_data;
  metronome->alarm = alarm_new (on_alarm, metronome);
  return metronome;
}

void
metronome_free (Metronome *metronome)
{
  alarm_free (metronome->alarm);
  g_free (metronome);
}

void
metronome_start (Metronome *metronome)
{
  if (metronome->running)
    return;
  metronome->running = TRUE;
  metronome->origin = g_get_monotonic_time ();
  metronome->steps = 0;
  g_source_set_ready_time (metronome->alarm, next_due (metronome));
}
