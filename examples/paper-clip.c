/* Writes an endless clip of sheets on a table to standard output, as 1280x720 I420 at 30 frames a
 * second. It is examples/paper-demo's camera. */
#include <stdio.h>
#include <stdlib.h>

#include "tools/common/paper-game.h"

#define WIDTH 1280
#define HEIGHT 720
#define FRAME_RATE 30.0

/* With no corner markers the court is the frame, so each paddle shows on top of its sheet. */
static const PongPoint view[4] = { { 0.02, 0.02 }, { 0.96, 0 }, { 1.04, 1 }, { -0.05, 1.02 } };

/* Tints the middle tones brown, and leaves ink and paper grey. */
static gboolean
write_chroma (const Grey *luma, int tint)
{
  static guint8 plane[HEIGHT / 2][WIDTH / 2];

  for (int y = 0; y < HEIGHT; y += 2) {
    for (int x = 0; x < WIDTH; x += 2)
      plane[y / 2][x / 2] = 128 + tint * MAX (70 - abs (luma->pixels[y * WIDTH + x] - 115), 0) / 70;
  }
  return fwrite (plane, sizeof plane, 1, stdout) == 1;
}

int
main (void)
{
  g_autoptr (Tabletop) tabletop = tabletop_new (WIDTH, HEIGHT, view, NULL);
  g_autoptr (PaperGame) game = paper_game_new (NULL);

  paper_game_remove_corners (game);
  for (guint number = 0;; number++) {
    paper_game_move (game, number / FRAME_RATE);

    const Grey *luma = tabletop_film (tabletop, game->sheets, N_SHEETS);

    if (fwrite (luma->pixels, WIDTH, HEIGHT, stdout) != HEIGHT || !write_chroma (luma, -26) ||
        !write_chroma (luma, 22))
      return EXIT_FAILURE;
  }
}
