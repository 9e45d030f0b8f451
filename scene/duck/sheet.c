#include "scene/duck/sheet.h"

#define SIDE PONG_SPRITE_SIDE
#define CLEAR '.'
#define OUTLINE 0x14101e

/* The outline, which sets each sprite off against any sky, is added around what is drawn here. */
typedef char Art[SIDE][SIDE + 1];

const guint32 duck_gun_colors[DUCK_MAX_GUNS] = { 0xff4d4d, 0x3ddcff, 0xffe14d, 0x5cf26e, 0xff7ae0,
  0xff9d33, 0x9d8cff, 0xffffff };

/* clang-format off */
static const Art wings_up = {
  "................",
  "..w.......hhh...",
  "..ww.....hhehh..",
  "..vww....hhehoo.",
  "..vwww...hhhho..",
  "...vwww..hhh....",
  "...vvwwwbnnn....",
  "....vwwwbbbb....",
  ".t..bvwwbbbbb...",
  ".ttbbbbbbbbcc...",
  "..tbbbbbbbccc...",
  "...bbbbccccc....",
  "....cccccc......",
  "....o..o........",
  "...oo.oo........",
  "................",
};

static const Art wings_level = {
  "................",
  "..........hhh...",
  ".........hhehh..",
  ".........hhehoo.",
  ".........hhhho..",
  ".........hhh....",
  "........bnnn....",
  ".wwwwwwwwbbb....",
  "..vwwwwwwbbbb...",
  ".ttvvvvvbbbcc...",
  "..tbbbbbbbccc...",
  "...bbbbccccc....",
  "....cccccc......",
  "....o..o........",
  "...oo.oo........",
  "................",
};

static const Art wings_down = {
  "................",
  "..........hhh...",
  ".........hhehh..",
  ".........hhehoo.",
  ".........hhhho..",
  ".........hhh....",
  "........bnnn....",
  ".....bbbbbbb....",
  ".t..bbwwwwbbb...",
  ".ttbbvwwwwbcc...",
  "..tbbvwwwbccc...",
  "...bvwwwcccc....",
  "....vwwccc......",
  "...vww..........",
  "...ww...........",
  "................",
};

static const Art hit = {
  "................",
  "......hhhh......",
  ".w...hxhhxh...w.",
  ".ww..hehheh..ww.",
  ".vww.hhoohh.wwv.",
  ".vwww.hooh.wwwv.",
  "..vwwwnnnnwwwv..",
  "...vwbbbbbbwv...",
  "....bbbccbbb....",
  "....bbccccbb....",
  "....bbccccbb....",
  ".....bccccb.....",
  "......cccc......",
  ".....o.tt.o.....",
  "....oo....oo....",
  "................",
};

static const Art falling = {
  "................",
  "....oo.t..o.....",
  ".....o.tt.oo....",
  "..w...ccbb......",
  "..ww.cccbbb..w..",
  "..vwwcccbbbbww..",
  "...vwcccbbbwwv..",
  "....vcccbbbwv...",
  ".....ccbbbb.....",
  "......nnnn......",
  "......hhhh......",
  ".....hhhhhh.....",
  ".....hheehh.....",
  "......hhho......",
  "........oo......",
  "................",
};

static const Art flash = {
  "................",
  ".......xx.......",
  "..x....xx....x..",
  "...xx..yy..xx...",
  "...xyy.yy.yyx...",
  "....yyyyyyyy....",
  ".....yyxxyy.....",
  ".xxyyyxxxxyyyxx.",
  ".xxyyyxxxxyyyxx.",
  ".....yyxxyy.....",
  "....yyyyyyyy....",
  "...xyy.yy.yyx...",
  "...xx..yy..xx...",
  "..x....xx....x..",
  ".......xx.......",
  "................",
};

static const Art crosshair = {
  "................",
  ".......gg.......",
  ".....gggggg.....",
  "....g..gg..g....",
  "...g........g...",
  "..g..........g..",
  "..g..........g..",
  ".ggg........ggg.",
  ".ggg........ggg.",
  "..g..........g..",
  "..g..........g..",
  "...g........g...",
  "....g..gg..g....",
  ".....gggggg.....",
  ".......gg.......",
  "................",
};
/* clang-format on */

static const guint32 palette[] = {
  ['b'] = 0xe8862e, /* body */
  ['c'] = 0xffe3b0, /* chest */
  ['e'] = OUTLINE,  /* eye */
  ['h'] = 0x2fc6b2, /* head */
  ['n'] = 0xffffff, /* neck */
  ['o'] = 0xffcf33, /* bill and feet */
  ['t'] = 0x7a4fd0, /* tail */
  ['v'] = 0x7a4fd0, /* a wing's edge */
  ['w'] = 0xf4f0ff, /* wing */
  ['x'] = 0xffffff,
  ['y'] = 0xffd84d,
};

static gboolean
is_drawn (const Art art, int x, int y)
{
  return x >= 0 && y >= 0 && x < SIDE && y < SIDE && art[y][x] != CLEAR;
}

static gboolean
is_beside_art (const Art art, int x, int y)
{
  return is_drawn (art, x - 1, y) || is_drawn (art, x + 1, y) || is_drawn (art, x, y - 1) ||
      is_drawn (art, x, y + 1);
}

static void
draw (guint32 *sheet, int sprite, const Art art, guint32 gun_color, gboolean mirrored)
{
  for (int i = 0; i < SIDE * SIDE; i++) {
    int x = i % SIDE, y = i / SIDE;
    guchar ink = art[y][x];
    guint32 rgb = ink == CLEAR ? OUTLINE : ink == 'g' ? gun_color : palette[ink];

    if (ink != CLEAR || is_beside_art (art, x, y)) {
      sheet[y * PONG_SHEET_WIDTH + sprite * SIDE + (mirrored ? SIDE - 1 - x : x)] =
          GUINT32_TO_BE (rgb << 8 | 0xff);
    }
  }
}

GBytes *
duck_sheet_draw (void)
{
  gsize size = sizeof (guint32[PONG_SHEET_HEIGHT][PONG_SHEET_WIDTH]);
  guint32 *sheet = g_malloc0 (size);

  draw (sheet, PONG_POSE_WINGS_UP, wings_up, 0, FALSE);
  draw (sheet, PONG_POSE_WINGS_LEVEL, wings_level, 0, FALSE);
  draw (sheet, PONG_POSE_WINGS_DOWN, wings_down, 0, FALSE);
  draw (sheet, PONG_POSE_HIT, hit, 0, FALSE);
  draw (sheet, PONG_POSE_FALLING, falling, 0, FALSE);
  draw (sheet, PONG_POSE_FALLING_TURNED, falling, 0, TRUE);
  draw (sheet, DUCK_SPRITE_FLASH, flash, 0, FALSE);
  for (int gun = 0; gun < DUCK_MAX_GUNS; gun++)
    draw (sheet, DUCK_SPRITE_CROSSHAIRS + gun, crosshair, duck_gun_colors[gun], FALSE);
  return g_bytes_new_take (sheet, size);
}
