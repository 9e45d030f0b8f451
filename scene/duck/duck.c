#include "scene/duck/duck.h"

#include "scene/duck/sheet.h"
#include "scene/duck/wire.h"
#include "scene/uniforms.h"

/* As in duck.vert: a plate, a chip, digits, letters and rounds; a face, a flash and a crosshair;
 * the clock with its plate, and the countdown. */
#define PIECES_A_ROW (2 + 3 + NAME_LETTERS + DUCK_MAX_MAGAZINE)
#define SPRITES_A_HUNTER 3
#define CLOCK_PIECES (1 + 5 + 1)
#define VECTORS_A_NAME 5

enum { UNIFORM_DUCKS, UNIFORM_HUNTERS, UNIFORM_CLOCKS, UNIFORM_NAMES, UNIFORM_COLORS };

/* When a list was pushed. One that was set as a property stands still. */
typedef struct {
  gboolean pushed;
  double time;
} Dating;

typedef struct {
  PongFlock flock; /* auto mode's, on stream time */
  Dating ducks, hunters;
} Motion;

static void
date (Dating *dating, guint param, const PongWrite *write)
{
  if (write->new_clock || (write->given & PONG_PARAM_BIT (param)))
    *dating = (Dating){ write->pushed && (write->given & PONG_PARAM_BIT (param)), write->time };
}

static void
follow (gpointer data, const PongWrite *write)
{
  Motion *motion = data;

  date (&motion->ducks, DUCK_PARAM_DUCKS, write);
  date (&motion->hunters, DUCK_PARAM_HUNTERS, write);
}

static double
get_age (const Dating *dating, const PongFrame *frame)
{
  return dating->pushed ? frame->moment - dating->time : 0;
}

static void
see (gpointer motion, const json_t *regions, double stream_time, double aspect)
{
  PongFlock *flock = &((Motion *) motion)->flock;

  /* After a seek back, or a loop, the birds are yet to come. */
  if (stream_time < flock->time)
    *flock = (PongFlock){ 0 };
  pong_flock_advance (flock, stream_time - flock->time, aspect);
  flock->time = stream_time; /* exactly, whatever the sum has rounded to */
  duck_flock_see_regions (flock, regions, aspect);
}

static void
add_vector (PongUniform *uniform, double x, double y, double z, double w)
{
  float *vector = uniform->vectors[uniform->count++];

  vector[0] = x;
  vector[1] = y;
  vector[2] = z;
  vector[3] = w;
}

/* Returns how many. */
static guint
show_ducks (const Motion *motion, const PongFrame *frame, PongScene *scene)
{
  const double *number = scene->values.number;
  PongUniform *uniform = &scene->uniforms[UNIFORM_DUCKS];
  PongList list = scene->values.list[duck_params[DUCK_PARAM_DUCKS].slot];
  double seconds = number[DUCK_PARAM_PAUSED] ? 0 : get_age (&motion->ducks, frame);
  double freeze = number[DUCK_PARAM_FREEZE], aspect = frame->played_aspect;

  if (number[DUCK_PARAM_MODE] == DUCK_MODE_AUTO) {
    aspect = frame->aspect;
    list = duck_flock_to_list (&motion->flock, aspect);
    seconds = frame->stream_time - motion->flock.time;
    freeze = 0;
  }
  for (guint i = 0; i < list.count; i++) {
    PongDuck duck = pong_duck_after (duck_from_row (list.rows[i]), seconds, freeze);
    PongPoint place = pong_duck_place (&duck, aspect);

    if (pong_duck_shows (&duck, aspect))
      add_vector (uniform, place.x, place.y, duck.side, pong_duck_pose (&duck));
  }
  return uniform->count;
}

static void
show_hunter (const double *row, double seconds, PongScene *scene)
{
  guint gun = (guint) row[HUNTER_GUN];
  const guint16 *name = scene->values.text[duck_params[DUCK_PARAM_NAME_1 + gun].slot].numbers;
  PongPoint crosshair = { row[HUNTER_X], row[HUNTER_Y] };
  PongPoint aim = { row[HUNTER_AIM_X], row[HUNTER_AIM_Y] };
  double fired =
      row[HUNTER_FIRED] < 0 ? PONG_LONG_AGO : CLAMP (row[HUNTER_FIRED] + seconds, 0, PONG_LONG_AGO);
  float color[3];

  if (aim.x >= 0 && aim.y >= 0)
    crosshair = pong_crosshair_after (crosshair, aim, seconds);
  add_vector (&scene->uniforms[UNIFORM_HUNTERS], crosshair.x, crosshair.y, fired, row[HUNTER_AWAY]);
  add_vector (&scene->uniforms[UNIFORM_HUNTERS], gun, row[HUNTER_SCORE], row[HUNTER_AMMO],
      row[HUNTER_FACE]);
  pong_color_unpack (duck_gun_colors[gun], color);
  add_vector (&scene->uniforms[UNIFORM_COLORS], color[0], color[1], color[2], 1);
  for (guint i = 0; i < VECTORS_A_NAME; i++, name += 4)
    add_vector (&scene->uniforms[UNIFORM_NAMES], name[0], name[1], name[2], name[3]);
}

static void
add_pieces (PongScene *scene, guint ducks, guint hunters)
{
  const double *number = scene->values.number;
  gboolean has_clock = number[DUCK_PARAM_COUNTDOWN] > 0 || number[DUCK_PARAM_TIME_LEFT] >= 0;

  pong_scene_add_pieces (scene, hunters * PIECES_A_ROW, PONG_PIECES_FLAT);
  pong_scene_add_pieces (scene, ducks + hunters * SPRITES_A_HUNTER, PONG_PIECES_TEXTURED);
  pong_scene_add_pieces (scene, CLOCK_PIECES, has_clock ? PONG_PIECES_FLAT : PONG_PIECES_HIDDEN);
  pong_scene_add_notices (scene, &duck_params[DUCK_PARAM_BANNER]);
}

static void
lay_out (gconstpointer data, const PongFrame *frame, PongScene *scene)
{
  static const char *const names[] = { "u_ducks", "u_hunters", "u_clocks", "names", "colors" };
  const Motion *motion = data;
  const PongList *hunters = &scene->values.list[duck_params[DUCK_PARAM_HUNTERS].slot];
  PongUniform *clocks = &scene->uniforms[UNIFORM_CLOCKS];
  double *number = scene->values.number;
  guint n_ducks = show_ducks (motion, frame, scene);
  double longest_name = 0, best_score = 0;

  for (guint i = 0; i < hunters->count; i++) {
    show_hunter (hunters->rows[i], get_age (&motion->hunters, frame), scene);
    longest_name =
        MAX (longest_name, scene->uniforms[UNIFORM_NAMES].vectors[(gsize) i * VECTORS_A_NAME][0]);
    best_score = MAX (best_score, hunters->rows[i][HUNTER_SCORE]);
  }
  add_vector (clocks, number[DUCK_PARAM_COUNTDOWN], number[DUCK_PARAM_TIME_LEFT], 0, 0);
  add_vector (clocks, n_ducks, hunters->count, longest_name, best_score > 99 ? 3 : 2);
  add_pieces (scene, n_ducks, hunters->count);
  /* Only uniforms whose names start with u_ may change from frame to frame. */
  number[DUCK_PARAM_COUNTDOWN] = number[DUCK_PARAM_TIME_LEFT] = number[DUCK_PARAM_FREEZE] = 0;
  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    scene->uniforms[i].name = names[i];
    scene->uniforms[i].count = MAX (scene->uniforms[i].count, 1);
  }

  scene->video_opacity = 1;
}

static const PongAnnouncement announcements[] = {
  { "pong-mode", PONG_PARAM_BIT (DUCK_PARAM_MODE) },
  { NULL },
};

const PongGame duck_game = {
  .name = "ducks",
  .table = { duck_params, DUCK_N_PARAMS },
  .moving = PONG_PARAM_BIT (DUCK_PARAM_DUCKS) | PONG_PARAM_BIT (DUCK_PARAM_HUNTERS),
  .announcements = announcements,
  .vertex_shader = "duck.vert",
  .max_pieces = PONG_MAX_DUCKS + DUCK_MAX_GUNS * (PIECES_A_ROW + SPRITES_A_HUNTER) + CLOCK_PIECES +
      PONG_MAX_NOTICE_PIECES,
  .draw_sheet = duck_sheet_draw,
  .motion_size = sizeof (Motion),
  .follow = follow,
  .see = see,
  .lay_out = lay_out,
};
