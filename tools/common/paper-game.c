#include "tools/common/paper-game.h"

#include <math.h>

PaperGame *
paper_game_new (Grey *const pages[N_SHEETS])
{
  PaperGame *game = g_new0 (PaperGame, 1);

  for (int id = 0; id < N_SHEETS; id++)
    game->sheets[id].page = game->pages[id] = pages ? pages[id] : grey_new_page (id);
  for (int i = 0; i < N_CORNERS; i++)
    game->sheets[TAG_CORNER + i].place = (PongPoint){ i == 1 || i == 2, i >= 2 };
  game->sheets[TAG_DIAL].place = (PongPoint){ 0.5, 0.5 };
  paper_game_move (game, 0);
  return game;
}

void
paper_game_free (PaperGame *game)
{
  for (int id = 0; id < N_SHEETS; id++)
    g_free (game->pages[id]);
  g_free (game);
}

void
paper_game_move (PaperGame *game, double seconds)
{
  for (int i = 0; i < N_PADDLE_TAGS; i++) {
    Sheet *paddle = &game->sheets[TAG_PADDLE + i];

    paddle->place.x = (i ? 0.78 : 0.22) + 0.03 * sin (0.9 * seconds + i);
    paddle->place.y = 0.5 + 0.27 * sin ((1.3 + 0.4 * i) * seconds);
    paddle->angle = 8 * sin (seconds + 2 * i);
  }
  game->sheets[TAG_DIAL].angle = 130 - 112 * cos (0.3 * seconds);
}

void
paper_game_remove_corners (PaperGame *game)
{
  for (int i = 0; i < N_CORNERS; i++)
    game->sheets[TAG_CORNER + i].page = NULL;
}
