#include "scene/duck/wire.h"

#include "scene/duck/params.h"
#include "scene/param-json.h"

static double
get_number (const json_t *region, const char *name)
{
  return json_number_value (json_object_get (region, name));
}

void
duck_flock_see_regions (PongFlock *flock, const json_t *regions, double aspect)
{
  for (size_t i = 0; i < json_array_size (regions); i++) {
    const json_t *region = json_array_get (regions, i);
    double id = get_number (region, "id");
    PongBird bird = {
      .id = (int) CLAMP (id, G_MININT, G_MAXINT),
      .centre = { get_number (region, "x"), get_number (region, "y") },
      .width = get_number (region, "w"),
      .height = get_number (region, "h"),
    };

    if (g_strcmp0 (json_string_value (json_object_get (region, "label")), "bird") == 0)
      pong_flock_see (flock, &bird, aspect);
  }
}

PongList
duck_flock_to_list (const PongFlock *flock, double aspect)
{
  PongDuck ducks[PONG_MAX_DUCKS];
  PongList list = { .count = pong_flock_list (flock, aspect, ducks) };

  for (guint i = 0; i < list.count; i++) {
    list.rows[i][DUCK_X] = ducks[i].spawn.x;
    list.rows[i][DUCK_Y] = ducks[i].spawn.y;
    list.rows[i][DUCK_SIDE] = ducks[i].side;
    list.rows[i][DUCK_AGE] = ducks[i].age;
    list.rows[i][DUCK_HIT] = ducks[i].hit;
  }
  return list;
}

json_t *
duck_flock_to_json (const PongFlock *flock, double aspect)
{
  PongList list = duck_flock_to_list (flock, aspect);

  return pong_list_to_json (&list, duck_params[DUCK_PARAM_DUCKS].columns);
}

PongDuck
duck_from_row (const double *row)
{
  return (PongDuck){ { row[DUCK_X], row[DUCK_Y] }, row[DUCK_SIDE], row[DUCK_AGE], row[DUCK_HIT] };
}
