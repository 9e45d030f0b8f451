#include "scene/scene.h"

#define N_NOTICES 3

void
pong_scene_add_pieces (PongScene *scene, guint count, PongPieces kind)
{
  gboolean flat = kind == PONG_PIECES_FLAT;
  guint first = scene->n_pieces;

  scene->n_pieces += count;
  if (count == 0 || kind == PONG_PIECES_HIDDEN)
    return;
  /* To take in hidden pieces costs less than another call. */
  if (scene->n_runs == 0 || scene->runs[scene->n_runs - 1].flat != flat)
    scene->runs[scene->n_runs++] = (PongRun){ .first = first, .flat = flat };

  PongRun *run = &scene->runs[scene->n_runs - 1];

  run->count = scene->n_pieces - run->first;
}

void
pong_scene_add_notices (PongScene *scene, const PongParam *banner)
{
  for (guint i = 0; i < N_NOTICES; i++) {
    guint count = scene->values.text[banner[i].slot].count;

    /* A plate, and then the glyphs. */
    pong_scene_add_pieces (
        scene, MAX (count, 1), count > 1 ? PONG_PIECES_FLAT : PONG_PIECES_HIDDEN);
  }
}
