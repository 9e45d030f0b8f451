/* Writes an endless clip of birds over a wood to standard output, as 1280x720 I420 at 30 frames a
 * second. It is examples/duck-demo's camera. */
#include <stdio.h>
#include <stdlib.h>

#include "tools/common/sky.h"

#define WIDTH 1280
#define HEIGHT 720
#define FRAME_RATE 30.0
#define BIRDS 5
#define CLOUD_WHITE 228

/* Blue that pales towards the clouds, and green below. */
static void
tint (const guint8 *luma, guint8 chroma[2][HEIGHT / 2][WIDTH / 2])
{
  for (int y = 0; y < HEIGHT; y += 2) {
    for (int x = 0; x < WIDTH; x += 2) {
      int level = luma[y * WIDTH + x], depth = CLOUD_WHITE - level;

      chroma[0][y / 2][x / 2] = level < SKY_DARKEST ? 112 : 128 + depth / 2;
      chroma[1][y / 2][x / 2] = level < SKY_DARKEST ? 116 : 128 - depth / 3;
    }
  }
}

int
main (void)
{
  static guint8 chroma[2][HEIGHT / 2][WIDTH / 2];
  g_autoptr (Sky) sky = sky_new (WIDTH, HEIGHT);

  tint (sky_film (sky, 0), chroma);
  for (guint number = 0;; number++) {
    const guint8 *luma = sky_film (sky, 0);

    for (int i = 0; i < BIRDS; i++)
      sky_add_bird (sky, sky_locate_bird (i, number / FRAME_RATE), number / FRAME_RATE);
    if (fwrite (luma, WIDTH, HEIGHT, stdout) != HEIGHT ||
        fwrite (chroma, sizeof chroma, 1, stdout) != 1)
      return EXIT_FAILURE;
  }
}
