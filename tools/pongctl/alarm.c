#include "tools/pongctl/alarm.h"

static gboolean
dispatch (GSource *alarm, GSourceFunc func, gpointer user_data)
{
  g_source_set_ready_time (alarm, -1);
  return func (user_data);
}

GSource *
alarm_new (GSourceFunc func, gpointer user_data)
{
  static GSourceFuncs funcs = { .dispatch = dispatch };
  GSource *alarm = g_source_new (&funcs, sizeof (GSource));

  g_source_set_callback (alarm, func, user_data, NULL);
  g_source_attach (alarm, NULL);
  return alarm;
}

void
alarm_free (GSource *alarm)
{
  g_source_destroy (alarm);
  g_source_unref (alarm);
}
