// The 3 by 5 font, and what every game makes of piece.vert's glyphs: text and QR codes.

uniform vec2 u_pixel; // one of the frame's, in shares of it
uniform vec4 banner[11], caption[11], qr[58];

const float DIGIT_ZERO = 48.0;
const float NAME_LETTERS = 16.0; // as in scene/text.h

// The component of @four that @index, modulo 4, stands for.
float pick (vec4 four, float index)
{
  return dot (four, vec4 (equal (vec4 (floor (mod (index + 0.5, 4.0))), vec4 (0.0, 1.0, 2.0, 3.0))));
}

// The glyph of an ASCII code from 32 to 95. Each octal digit is a row, from the top.
float font_bits (float code)
{
  vec4 four = code < 35.5 ? vec4 (000000, 022202, 055000, 057575)  // space ! " #
            : code < 39.5 ? vec4 (036236, 051245, 025253, 022000)  // $ % & '
            : code < 43.5 ? vec4 (012221, 042224, 052725, 002720)  // ( ) * +
            : code < 47.5 ? vec4 (000024, 000700, 000002, 011244)  // , - . /
            : code < 51.5 ? vec4 (075557, 026227, 071747, 071717)  // 0 1 2 3
            : code < 55.5 ? vec4 (055711, 074717, 074757, 071244)  // 4 5 6 7
            : code < 59.5 ? vec4 (075757, 075717, 002020, 002024)  // 8 9 : ;
            : code < 63.5 ? vec4 (012421, 007070, 042124, 061202)  // < = > ?
            : code < 67.5 ? vec4 (025743, 025755, 065656, 034443)  // @ A B C
            : code < 71.5 ? vec4 (065556, 074647, 074644, 034553)  // D E F G
            : code < 75.5 ? vec4 (055755, 072227, 011152, 055655)  // H I J K
            : code < 79.5 ? vec4 (044447, 057755, 065555, 025552)  // L M N O
            : code < 83.5 ? vec4 (065644, 025563, 065655, 034216)  // P Q R S
            : code < 87.5 ? vec4 (072222, 055557, 055552, 055775)  // T U V W
            : code < 91.5 ? vec4 (055255, 055222, 071247, 064446)  // X Y Z [
            :               vec4 (044211, 031113, 025000, 000007); // backslash ] ^ _

  return pick (four, code);
}

// A text uniform is an array that holds its length, and then the code of each letter.
// A QR code's holds its modules a side, and then the bits of each glyph.
#define LENGTH(text) (text[0].x)
#define LETTER(text, i) pick (text[int ((i + 1.5) / 4.0)], i + 1.0)

struct Line {
  float count;
  vec2 centre;
  vec2 size;
  vec2 cell;
};

// Whole pixels keep every stroke equally thick.
vec2 snap (vec2 position)
{
  return floor (position / u_pixel + 0.01) * u_pixel;
}

// Lays out @count letters in cells @height high, or smaller if they would be over @room wide.
// @align says where the line touches @anchor: 0 at its left end, 1 at its right.
Line lay_line (float count, vec2 anchor, float align, float height, float room)
{
  vec2 cells = vec2 (max (4.0 * count - 1.0, 1.0), 5.0);
  float width = min (height / u_aspect, room / cells.x);
  vec2 cell = max (snap (vec2 (width, width * u_aspect)), u_pixel);
  vec2 size = cells * cell;

  return Line (count, snap (anchor - vec2 (align, 0.5) * size) + size / 2.0, size, cell);
}

Piece letter (Line line, float i, float code, vec3 color, float opacity)
{
  vec2 centre = line.centre + vec2 ((4.0 * i + 1.5) * line.cell.x - line.size.x / 2.0, 0.0);

  if (i > line.count - 0.5 || code < 32.5)
    return nothing ();
  return glyph (font_bits (code), centre, vec2 (3.0, 5.0) * line.cell, color, opacity);
}

// Piece @i of a QR code that is at most @height high: its plate, and then each glyph's @bits.
Piece qr_piece (float modules, float i, float bits, vec2 centre, float height)
{
  const float QUIET_ZONE = 4.0;
  float across = modules + 2.0 * QUIET_ZONE;
  vec2 module = max (snap (height / across * vec2 (1.0 / u_aspect, 1.0)), u_pixel);
  vec2 corner = snap (centre - modules / 2.0 * module);
  float columns = ceil ((modules - 0.5) / 3.0);
  float row = floor ((i - 0.5) / columns);
  vec2 size = vec2 (3.0, 5.0) * module;

  if (modules < 0.5)
    return nothing ();
  if (i < 0.5)
    return rectangle (corner + modules / 2.0 * module, across * module, vec3 (1.0), 1.0);
  return glyph (bits, corner + (vec2 (i - 1.0 - row * columns, row) + 0.5) * size, size, vec3 (0.0), 1.0);
}

Piece countdown_digit (float seconds, vec3 color)
{
  return glyph (font_bits (DIGIT_ZERO + min (ceil (seconds), 9.0)), vec2 (0.5),
                0.06 * vec2 (3.0 / u_aspect, 5.0), color,
                seconds > 0.0 ? 0.6 + 0.4 * fract (seconds) : 0.0);
}

// A plate keeps the letters legible over the game and the video.
Piece sign_piece (float count, float i, float code, float y, float height, vec3 plate, vec3 ink)
{
  Line line = lay_line (count, vec2 (0.5, y), 0.5, height, 0.84);

  if (count < 0.5)
    return nothing ();
  if (i < 0.5)
    return rectangle (line.centre, line.size + 4.0 * line.cell, plate, 0.85);
  return letter (line, i - 1.0, code, ink, 1.0);
}

// The banner, the caption and the QR code, one after another.
Piece notice (float i, float banner_y, vec3 plate, vec3 ink, vec2 qr_centre, float qr_height)
{
  if (i < 0.5 + LENGTH (banner))
    return sign_piece (LENGTH (banner), i, LETTER (banner, i - 1.0), banner_y, 0.017, plate, ink);
  i -= 1.0 + LENGTH (banner);
  if (i < 0.5 + LENGTH (caption))
    return sign_piece (LENGTH (caption), i, LETTER (caption, i - 1.0), 0.955, 0.006, plate, ink);
  i -= 1.0 + LENGTH (caption);
  return qr_piece (LENGTH (qr), i, LETTER (qr, i - 1.0), qr_centre, qr_height);
}
