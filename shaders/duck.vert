// Places the pieces of Duck Hunt. scene/duck/duck.c fills the arrays, in the scoreboard's order.

uniform float magazine, crosshair_size, show_score, score_size;
uniform vec4 names[40]; // five for each hunter
uniform vec4 colors[8];

uniform vec4 u_ducks[16];   // centre, side and sprite
uniform vec4 u_hunters[16]; // two each: crosshair, seconds since a shot, away; gun, score, ammo, face
uniform vec4 u_clocks[2];   // countdown, time left; ducks, hunters, longest name, digits in a score

const vec2 SHEET = vec2 (384.0, 64.0);
const float SPRITE_SIDE = 16.0;
const float PICTURE_SIDE = 48.0;
const float FLASH_SPRITE = 6.0;
const float CROSSHAIR_SPRITES = 7.0;

const float DIGITS = 3.0;
const float PIECES_A_ROW = 2.0 + DIGITS + NAME_LETTERS + 12.0;
const float CLOCK_PIECES = 6.0;

const float FLASH_SECONDS = 0.15;
const vec3 PLATE = vec3 (0.08, 0.06, 0.12);
const vec3 INK = vec3 (1.0);

// On whole pixels, so that the art does not shimmer in flight.
Piece sprite (float number, vec2 centre, vec2 size, float opacity)
{
  vec2 whole = snap (size + u_pixel / 2.0);
  vec2 corner = snap (centre - (whole - u_pixel) / 2.0);
  // The margin keeps the neighbours out.
  vec4 cells = vec4 (number * SPRITE_SIDE + 0.01, 0.01, vec2 (SPRITE_SIDE - 0.02));

  return with_video (rectangle (corner + whole / 2.0, whole, INK, opacity), cells / SHEET.xyxy, NO_RING);
}

Piece duck (float i)
{
  vec4 duck = u_ducks[int (i + 0.5)];

  return sprite (duck.w, duck.xy, duck.z * vec2 (1.0 / u_aspect, 1.0), 1.0);
}

// A flash, and then a crosshair, for each hunter.
Piece gunsight (float i)
{
  int hunter = int (i / 2.0 + 0.25);
  vec4 sight = u_hunters[2 * hunter];
  float flash = sight.z / FLASH_SECONDS;

  if (mod (i + 0.5, 2.0) < 1.0)
    return sprite (FLASH_SPRITE, sight.xy, square (crosshair_size * (1.0 + flash)), 2.0 - 2.0 * flash);
  return sprite (CROSSHAIR_SPRITES + u_hunters[2 * hunter + 1].x, sight.xy, square (crosshair_size),
                 1.0 - sight.w);
}

// The digit of @number that counts @unit.
float digit_code (float number, float unit)
{
  return DIGIT_ZERO + floor (mod ((number + 0.5) / unit, 10.0));
}

// The scoreboard is laid out in cells, of which a row is 14 high with the gap below it. From the
// left: a chip in the gun's colour, with the face; the name over the rounds; the score.
// @box is the left, top, width and height.
Piece in_row (float row, vec4 box)
{
  int hunter = int (row + 0.5);
  vec2 cell = max (snap (square (score_size / 14.0)), u_pixel);
  vec2 size = box.zw * cell;

  return rectangle (snap ((box.xy + vec2 (3.0, 3.0 + 14.0 * row)) * cell) + size / 2.0, size,
                    colors[hunter].rgb, show_score * (1.0 - 0.55 * u_hunters[2 * hunter].w));
}

Piece face (float row)
{
  vec4 state = u_hunters[2 * int (row + 0.5) + 1];
  // From right to left, as in a mirror.
  vec4 cells = vec4 ((state.x + 1.0) * PICTURE_SIDE - 0.01, SPRITE_SIDE + 0.01,
                     vec2 (-1.0, 1.0) * (PICTURE_SIDE - 0.02));
  Piece piece = in_row (row, vec4 (1.0, 1.0, 11.0, 11.0));

  piece.opacity *= state.w;
  return with_video (piece, cells / SHEET.xyxy, NO_RING);
}

Piece score_piece (float number)
{
  float row = floor ((number + 0.5) / PIECES_A_ROW);
  float i = number - row * PIECES_A_ROW;
  float column = i - 2.0 - DIGITS;
  float shell = column - NAME_LETTERS + 0.5;
  int hunter = int (row + 0.5);
  vec4 state = u_hunters[2 * hunter + 1];
  float width = 17.0 + max (4.0 * u_clocks[1].z, 3.0 * magazine) + 8.0 * u_clocks[1].w;
  Piece piece = in_row (row, i < 0.5 ? vec4 (0.0, 0.0, width, 13.0)
                           : i < 1.5 ? vec4 (0.0, 0.0, 13.0, 13.0)
                           : column < -0.5 ? vec4 (width - 8.0 * (i - 1.0), 1.5, 6.0, 10.0)
                           : shell < 0.0 ? vec4 (15.0 + 4.0 * column, 2.0, 3.0, 5.0)
                                         : vec4 (13.5 + 3.0 * shell, 9.0, 2.0, 2.0));

  if (i < 0.5) {
    piece.color = PLATE;
    piece.opacity *= 0.75;
  } else if (shell > 0.0) {
    piece.opacity *= shell < state.z ? 1.0 : shell < magazine ? 0.25 : 0.0;
  } else if (column > -0.5) {
    piece.bits = font_bits (pick (names[5 * hunter + int ((column + 1.5) / 4.0)], column + 1.0));
    piece.color = INK;
    piece.opacity *= step (column + 0.5, names[5 * hunter].x);
  } else if (i > 1.5) {
    float unit = i < 2.5 ? 1.0 : i < 3.5 ? 10.0 : 100.0;

    piece.bits = font_bits (digit_code (state.y, unit));
    piece.opacity *= step (unit - 0.5, max (state.y, 1.0));
  }
  return piece;
}

// M:SS or MM:SS at the top right, on a plate.
Piece clock_piece (float i)
{
  float seconds = ceil (u_clocks[0].y);
  float minutes = floor ((seconds + 0.5) / 60.0);
  float count = minutes > 9.5 ? 5.0 : 4.0;
  float from_end = count - i;
  vec2 margin = square (0.04);
  Line line = lay_line (count, vec2 (1.0 - margin.x, 1.5 * margin.y), 1.0, square (0.01).y, 0.3);
  float code = from_end < 1.5 ? digit_code (seconds - 60.0 * minutes, from_end < 0.5 ? 1.0 : 10.0)
             : from_end < 2.5 ? DIGIT_ZERO + 10.0 : digit_code (minutes, from_end < 3.5 ? 1.0 : 10.0);

  if (u_clocks[0].y < 0.0)
    return nothing ();
  if (i < 0.5)
    return rectangle (line.centre, line.size + 4.0 * line.cell, PLATE, 0.75);
  return letter (line, i - 1.0, code, seconds < 10.5 ? vec3 (1.0, 0.45, 0.3) : INK, 1.0);
}

// Ducks fly away from the bottom left, so the QR code hides least there.
Piece sky_notice (float i)
{
  vec2 size = square (u_clocks[1].y < 0.5 ? 0.34 : 0.24);
  vec2 inset = size / 2.0 + square (0.02);

  return notice (i, 0.56, PLATE, INK, vec2 (inset.x, 1.0 - inset.y), size.y);
}

// Bottom to top.
Piece place (float i)
{
  float hunters = u_clocks[1].y;

  if (i < hunters * PIECES_A_ROW - 0.5)
    return FLAT (score_piece (i));
  i -= hunters * PIECES_A_ROW;
  if (i < hunters - 0.5)
    return TEXTURED (face (i));
  i -= hunters;
  if (i < u_clocks[1].x - 0.5)
    return TEXTURED (duck (i));
  i -= u_clocks[1].x;
  if (i < 2.0 * hunters - 0.5)
    return TEXTURED (gunsight (i));
  i -= 2.0 * hunters;
  if (i < CLOCK_PIECES)
    return FLAT (clock_piece (i));
  i -= CLOCK_PIECES;
  if (i < 1.0)
    return FLAT (countdown_digit (u_clocks[0].x, vec3 (1.0, 0.62, 0.2)));
  return FLAT (sky_notice (i - 1.0));
}
