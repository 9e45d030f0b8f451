#include "tools/pongbench/flock.h"

#include <math.h>
#include <stdlib.h>

#include "net/message.h"

/* Steps that scatter points evenly, however many there are. */
#define STEP_X 0.7549
#define STEP_Y 0.5698

static json_t *
place (int number)
{
  return json_pack ("{sf sf}", "x", 0.1 + 0.8 * fmod (0.3 + number * STEP_X, 1), "y",
      0.15 + 0.7 * fmod (0.3 + number * STEP_Y, 1));
}

static void
take_list (GstElement *overlay, const char *property, json_t *list)
{
  char *text = json_dumps (list, JSON_COMPACT | JSON_REAL_PRECISION (4));

  g_object_set (overlay, property, text, NULL);
  free (text);
  json_decref (list);
}

static void
set_ducks (GstElement *overlay, int count, double side)
{
  json_t *ducks = json_array ();

  for (int i = 0; i < count; i++) {
    json_t *duck = place (i);

    json_object_set_new (duck, "side", json_real (side));
    json_array_append_new (ducks, duck);
  }
  take_list (overlay, "ducks", ducks);
}

static void
set_hunters (GstElement *overlay, int count, const char *name)
{
  json_t *hunters = json_array ();

  for (int gun = 0; gun < count; gun++) {
    g_autofree char *property = g_strdup_printf ("name-%d", gun + 1);
    g_autofree char *numbered = g_strdup_printf ("%s %d", name, gun + 1);
    json_t *hunter = place (20 + gun);

    json_object_update_new (
        hunter, json_pack ("{si si si}", "gun", gun, "score", 3 * (count - gun), "ammo", 4));
    json_array_append_new (hunters, hunter);
    g_object_set (overlay, property, numbered, NULL);
  }
  take_list (overlay, "hunters", hunters);
}

void
bench_flock_set_typical (GstElement *overlay, const GstVideoInfo *info)
{
  set_ducks (overlay, 3, 0.12);
  set_hunters (overlay, 2, "Guest");
}

void
bench_flock_set_worst (GstElement *overlay, const GstVideoInfo *info)
{
  set_ducks (overlay, 16, 0.3);
  set_hunters (overlay, 8, "Wolfgang Meyer");
}
