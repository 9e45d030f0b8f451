#include "tests/pongctl/stage.h"

#include "tests/support/support.h"

#define PATIENCE_SECONDS 60
#define FRAME_US 20000
#define POLL_US 2000

static gpointer
feed (gpointer data)
{
  Stage *stage = data;
  g_autoptr (Picture) video = picture_new_white ("I420", 320, 240);
  g_autoptr (GTimer) timer = g_timer_new ();

  while (!g_atomic_int_get (&stage->stopping)) {
    picture_free (rig_paint (stage->rig, video, g_timer_elapsed (timer, NULL)));
    g_usleep (FRAME_US);
  }
  return NULL;
}

Stage *
stage_new_with (const char *element, const char *properties)
{
  g_autofree char *with_port = g_strconcat ("port=0 ", properties, NULL);
  Stage *stage = g_new0 (Stage, 1);

  stage->rig = rig_new_with (element, with_port);
  stage->url = g_strdup_printf ("ws://127.0.0.1:%u", rig_get_port (stage->rig));
  stage->feeder = g_thread_new ("feeder", feed, stage);
  return stage;
}

Stage *
stage_new (const char *properties)
{
  return stage_new_with ("pongoverlay", properties);
}

void
stage_free (Stage *stage)
{
  g_atomic_int_set (&stage->stopping, TRUE);
  g_thread_join (stage->feeder);
  rig_free (stage->rig);
  g_free (stage->url);
  g_free (stage);
}

GSubprocess *
start_pongctl (const Stage *stage, const char *arguments)
{
  g_autofree char *line =
      stage ? g_strdup_printf ("--overlay %s %s", stage->url, arguments) : g_strdup (arguments);
  g_auto (GStrv) words = NULL;

  ck_assert (g_shell_parse_argv (line, NULL, &words, NULL));
  return start_program ("PONG_BUILD_DIR", PONGCTL, (const char *const *) words);
}

Outcome
run_pongctl (const Stage *stage, const char *arguments)
{
  return finish_program (start_pongctl (stage, arguments));
}

double
stage_get (const Stage *stage, const char *property)
{
  g_auto (GValue) value = G_VALUE_INIT;
  g_auto (GValue) number = G_VALUE_INIT;

  g_object_get_property (G_OBJECT (stage->rig->overlay), property, &value);
  if (G_VALUE_HOLDS_ENUM (&value))
    return g_value_get_enum (&value);
  if (G_VALUE_HOLDS_BOOLEAN (&value))
    return g_value_get_boolean (&value);
  ck_assert (g_value_transform (&value, g_value_init (&number, G_TYPE_DOUBLE)));
  return g_value_get_double (&number);
}

void
stage_await (const Stage *stage, const char *property, double min, double max)
{
  g_autoptr (GTimer) timer = g_timer_new ();

  for (;;) {
    double value = stage_get (stage, property);

    if (value >= min && value <= max)
      return;
    if (g_timer_elapsed (timer, NULL) > PATIENCE_SECONDS)
      ck_abort_msg ("%s stayed at %g", property, value);
    g_usleep (POLL_US);
  }
}
