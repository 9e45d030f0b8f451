#include "tools/pongctl/host/ducks/update.h"

#include "scene/duck/duck.h"
#include "scene/duck/params.h"
#include "scene/duck/wire.h"
#include "scene/param-json.h"
#include "tools/pongctl/words.h"

G_STATIC_ASSERT (PONG_HUNT_GUNS == DUCK_MAX_GUNS && PONG_HUNT_MAX_MAGAZINE == DUCK_MAX_MAGAZINE);

static char *
announce_result (const Gallery *gallery)
{
  const char *winner = NULL;

  for (guint gun = 0; gun < PONG_HUNT_GUNS; gun++) {
    if (winner && gallery->stands[gun].winner)
      return g_strdup ("draw");
    if (!winner)
      winner = gallery->stands[gun].winner;
  }
  return winner ? g_strconcat (winner, " wins", NULL) : g_strdup ("the ducks win");
}

static char *
get_banner (const Gallery *gallery)
{
  if (gallery->hunt.paused)
    return g_strdup ("paused");
  if (gallery->hunt.phase == PONG_HUNT_OVER)
    return announce_result (gallery);
  return g_strdup (gallery->roster.players.length == 0 && *gallery->join_url ? "scan to play" : "");
}

static json_t *
get_words (const Gallery *gallery)
{
  const PongHunt *hunt = &gallery->hunt;
  g_autofree char *banner = get_banner (gallery);
  g_autofree char *caption = hunt->rules.mode == PONG_HUNT_FIRST_TO && hunt->phase != PONG_HUNT_IDLE
      ? g_strdup_printf ("first to %d", hunt->rules.first_to)
      : g_strdup ("");
  json_t *words =
      json_pack ("{s:s, s:s, s:s}", "banner", banner, "caption", caption, "qr", gallery->join_url);

  for (guint gun = 0; gun < PONG_HUNT_GUNS; gun++) {
    const Member *member = gallery->stands[gun].member;

    json_object_set_new (
        words, duck_params[DUCK_PARAM_NAME_1 + gun].name, json_string (member ? member->name : ""));
  }
  return words;
}

static json_t *
list_hunters (const Gallery *gallery)
{
  Member *ranked[PONG_HUNT_GUNS];
  PongList list = { .count = gallery_rank (gallery, ranked) };

  for (guint i = 0; i < list.count; i++) {
    guint seat = ranked[i]->seat;
    const PongGun *gun = &gallery->hunt.guns[seat];
    double *row = list.rows[i];

    row[HUNTER_GUN] = seat;
    row[HUNTER_X] = gun->crosshair.x;
    row[HUNTER_Y] = gun->crosshair.y;
    row[HUNTER_AIM_X] = gun->aim.x;
    row[HUNTER_AIM_Y] = gun->aim.y;
    row[HUNTER_SCORE] = gun->score;
    row[HUNTER_AMMO] = gun->ammo;
    row[HUNTER_FIRED] =
        gun->flashed_at < 0 ? -1 : pong_hunt_time (&gallery->hunt) - gun->flashed_at;
    row[HUNTER_FACE] = gallery->stands[seat].face.rgb != NULL;
    row[HUNTER_AWAY] = roster_is_away (&gallery->roster, ranked[i]);
  }
  return pong_list_to_json (&list, duck_params[DUCK_PARAM_HUNTERS].columns);
}

/* @words may be NULL. */
static json_t *
make_update (const Gallery *gallery, json_t *words)
{
  const PongHunt *hunt = &gallery->hunt;
  json_t *params = json_pack ("{s:i, s:o, s:f, s:o, s:b, s:i, s:f, s:f}", "mode", DUCK_MODE_MANUAL,
      "ducks", duck_flock_to_json (&hunt->flock, hunt->aspect), "freeze",
      pong_flock_get_freeze (&hunt->flock), "hunters", list_hunters (gallery), "paused",
      hunt->paused, "magazine", hunt->rules.magazine, "countdown", pong_hunt_countdown (hunt),
      "time_left", pong_hunt_time_left (hunt));
  json_t *update = pong_message_new_update (params);

  json_object_update (params, words);
  json_object_set_new (update, "t", json_real (pong_hunt_time (hunt)));
  return update;
}

json_t *
gallery_take_update (Gallery *gallery)
{
  if (!gallery->urgent && gallery->hunt.steps % STEPS_A_PUSH != 0)
    return NULL;
  gallery->urgent = FALSE;
  return make_update (
      gallery, words_take_due (&gallery->words_sent, get_words (gallery), gallery->hunt.steps));
}

json_t *
gallery_get_whole_update (const Gallery *gallery)
{
  g_autoptr (json_t) words = get_words (gallery);

  return make_update (gallery, words);
}

json_t *
gallery_get_farewell (void)
{
  const PongParamTable *table = &duck_game.table;
  PongValues initial;

  pong_values_init (&initial, table);
  return pong_message_new_update (
      pong_values_to_json (&initial, table, pong_params_in_group (table, PONG_GROUP_GAME)));
}
