#include "tools/pongbench/games.h"

#define DUCKS 6
#define HUNTERS 4

/* A simulation's numbers have no short decimal form, and long ones take longer to read. */
static double
vary (double number)
{
  return number + g_random_double () / 100;
}

static json_t *
describe_pong (double x, gboolean still)
{
  return json_pack ("{sf sf sf sf sf sf sf sf sf sf sf sf sf}", "manual_ball_x", vary (x),
      "manual_ball_y", vary (0.5), "manual_vel_x", still ? 0 : vary (0.6), "manual_vel_y",
      still ? 0 : vary (0.3), "manual_paddle_l_y", vary (x), "manual_paddle_r_y", vary (1 - x),
      "manual_paddle_l_x", vary (0.03), "manual_paddle_r_x", vary (0.96), "manual_last_bounce_time",
      vary (-1000), "manual_last_bounce_y", vary (0.1), "manual_countdown_remaining", 0.0,
      "score_left", 3.0, "score_right", 5.0);
}

static json_t *
describe_duck (double x, double y, double side)
{
  return json_pack ("{sf sf sf sf sf}", "x", vary (x), "y", vary (y), "side", vary (side), "age",
      vary (0), "hit", -1.0);
}

static json_t *
describe_hunter (int gun)
{
  double x = (gun + 0.5) / HUNTERS;

  return json_pack ("{si sf sf sf sf si si sf sb sb}", "gun", gun, "x", vary (x), "y", vary (0.85),
      "aim_x", vary (x), "aim_y", vary (0.85), "score", gun, "ammo", 4, "fired", vary (2), "face",
      FALSE, "away", FALSE);
}

static json_t *
describe_ducks (double x, gboolean still)
{
  json_t *ducks = json_pack ("[o]", describe_duck (x, 0.5, 0.2)), *hunters = json_array ();

  for (int i = 1; i < DUCKS; i++)
    json_array_append_new (ducks, describe_duck ((double) i / DUCKS, 0.15, 0.1));
  for (int gun = 0; gun < HUNTERS; gun++)
    json_array_append_new (hunters, describe_hunter (gun));
  return json_pack (
      "{so so sb sf}", "ducks", ducks, "hunters", hunters, "paused", still, "time_left", vary (42));
}

const BenchGame bench_pong = {
  .name = "pong",
  .overlay = "pongoverlay ball-border-thickness=0.05",
  .host_option = "--crowd",
  .move = "{\"type\":\"steer\",\"y\":",
  .describe = describe_pong,
  .counter = "manual_last_bounce_x",
};

static const BenchGame ducks = {
  .name = "ducks",
  .overlay = "duckoverlay",
  .host_option = "--game=ducks",
  .cast_option = "--ducks",
  .move = "{\"type\":\"aim\",\"x\":0.5,\"y\":",
  .describe = describe_ducks,
  .counter = "freeze",
};

gboolean
bench_read_game (const BenchOption *option, const char *text, GError **error)
{
  const BenchGame **game = option->value;

  *game = g_str_equal (text, ducks.name) ? &ducks : &bench_pong;
  return g_str_equal (text, (*game)->name) || bench_refuse_value (error, "expected pong or ducks");
}
