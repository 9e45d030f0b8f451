#include "tools/pongctl/controls.h"

/* Half a default paddle. Key repeat then moves it without a gap. */
#define KEYSTROKE_DISTANCE 0.09

typedef struct {
  const char *name;
  Action action;
  PongSide side; /* when two people play */
  int direction;
} Key;

static const Key keys[] = {
  { "w", ACTION_STEER, PONG_LEFT, -1 },
  { "s", ACTION_STEER, PONG_LEFT, 1 },
  { "Up", ACTION_STEER, PONG_RIGHT, -1 },
  { "Down", ACTION_STEER, PONG_RIGHT, 1 },
  { "p", ACTION_PAUSE },
  { "space", ACTION_PAUSE },
  { "r", ACTION_RESTART },
  { "q", ACTION_QUIT },
};

static const Key *
find_key (const char *name)
{
  for (guint i = 0; name && i < G_N_ELEMENTS (keys); i++) {
    if (g_ascii_strcasecmp (name, keys[i].name) == 0)
      return &keys[i];
  }
  return NULL;
}

/* Someone who plays alone gets both sets of keys, and the whole window. */
static PongSide
whose (const Game *game, PongSide side)
{
  return game->setup.players[side].human ? side : pong_side_opposite (side);
}

static Action
steer (Game *game, PongSide side, PongIntent intent)
{
  if (!game->setup.players[side].human)
    return ACTION_NONE;
  game->intents[side] = intent;
  return ACTION_STEER;
}

static int
held_direction (const Controls *controls, const Game *game, PongSide side)
{
  int direction = 0;

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++) {
    if ((controls->held & (1U << i)) && whose (game, keys[i].side) == side)
      direction += keys[i].direction;
  }
  return direction;
}

static Action
take_key (Controls *controls, Game *game, const Key *key, gboolean down)
{
  guint bit = 1U << (key - keys);
  PongSide side = whose (game, key->side);

  if (key->action != ACTION_STEER)
    return down ? key->action : ACTION_NONE;
  controls->held = down ? controls->held | bit : controls->held & ~bit;
  /* A window that loses the focus tells of no release, so a press always has its way. */
  return steer (game, side,
      pong_intent_direction (down ? key->direction : held_direction (controls, game, side)));
}

Action
controls_take_input (Controls *controls, Game *game, const json_t *input)
{
  const char *event = json_string_value (json_object_get (input, "event"));
  const Key *key = find_key (json_string_value (json_object_get (input, "key")));
  json_t *x = json_object_get (input, "x"), *y = json_object_get (input, "y");

  if (key)
    return take_key (controls, game, key, g_strcmp0 (event, "key-press") == 0);
  if (!json_is_number (x) || !json_is_number (y) || g_strcmp0 (event, "touch-up") == 0)
    return ACTION_NONE;
  return steer (game, whose (game, json_number_value (x) < 0.5 ? PONG_LEFT : PONG_RIGHT),
      pong_intent_target (json_number_value (y)));
}

Action
controls_take_keystroke (Game *game, const char *name)
{
  const Key *key = find_key (name);

  if (!key || key->action != ACTION_STEER)
    return key ? key->action : ACTION_NONE;

  PongSide side = whose (game, key->side);
  PongIntent intent = pong_intent_direction (key->direction);

  intent.target_y = game->match.paddles[side].y + key->direction * KEYSTROKE_DISTANCE;
  return steer (game, side, intent);
}

const char *
controls_describe (const GameSetup *setup)
{
  switch (setup->players[PONG_LEFT].human + setup->players[PONG_RIGHT].human) {
    case 1:
      return "Move with the mouse, W and S, or Up and Down. P pauses, R restarts, Q quits.";
    case 2:
      return "Left moves with W and S, right with Up and Down. P pauses, R restarts, Q quits.";
    default:
      return NULL;
  }
}
