// Places the pieces of Pong. Uniforms with no prefix are the element's parameters; in auto mode
// the manual ones hold the computed game.

uniform float mode;
uniform float manual_ball_x, manual_ball_y, manual_vel_x, manual_vel_y;
uniform float manual_paddle_l_x, manual_paddle_l_y, manual_paddle_r_x, manual_paddle_r_y;
uniform float manual_countdown_remaining, corner_markers;
uniform float score_left, score_right;
uniform vec4 name_left[5], name_right[5];

uniform float ball_radius, ball_border_thickness;
uniform float paddle_width, paddle_height, paddle_margin;
uniform float input_in_paddles, show_score, particles;
uniform float trail_length, trail_intensity, particle_intensity;
uniform vec3 court_color, paddle_color;

uniform vec4 u_bounces[2]; // x, y, age in seconds, and 1 off a paddle
uniform vec4 u_trail;      // x: seconds since the ball last left a paddle

const float PIECES_A_MARKER = 6.0;
const float MARKERS = 4.0 * PIECES_A_MARKER;
const float DASHES = 14.0;
const float DIGITS = 4.0;
const float GHOSTS = 15.0 * WEDGES;
const float PADDLES = 2.0;
const float SPARKS_A_BOUNCE = 10.0;
const float SPARKS = 2.0 * SPARKS_A_BOUNCE;

const float GHOST_SECONDS = 0.035;
const float SPARK_SECONDS = 0.55;
const float BALL_FADE_FROM = 0.95;
// In pixels. The seams of a smaller ghost would cost more than its wedges spare.
const float LEAST_CUT_RADIUS = 42.0;

bool is_auto ()
{
  return mode < 0.5;
}

// Tags 7 to 10 of the family tag36h11: a white plate, a black square and 6 by 6 bits in four glyphs.
Piece marker (float i)
{
  float corner = floor ((i + 0.5) / PIECES_A_MARKER);
  float part = i - corner * PIECES_A_MARKER;
  vec4 bits = corner < 0.5 ? vec4 (000250, 046467, 020000, 040000)
            : corner < 1.5 ? vec4 (015037, 003772, 050000, 050000)
            : corner < 2.5 ? vec4 (014522, 015301, 060000, 020000)
                           : vec4 (011725, 057216, 000000, 060000);
  vec2 centre = snap (vec2 (abs (corner - 1.5) < 1.0 ? 0.84 : 0.16, corner < 1.5 ? 0.12 : 0.88));
  vec2 cell = max (snap (square (0.016)), u_pixel);
  vec2 glyph_centre = vec2 (mod (part + 0.5, 2.0) < 1.0 ? -1.5 : 1.5, part < 3.5 ? -0.5 : 4.5);

  if (part < 1.5)
    return rectangle (centre, (10.0 - 2.0 * part) * cell, vec3 (1.0 - part), corner_markers);
  return glyph (pick (bits, part - 2.0), centre + glyph_centre * cell, vec2 (3.0, 5.0) * cell,
                vec3 (1.0), corner_markers);
}

Piece dash (float i)
{
  return rectangle (vec2 (0.5, (i + 0.75) / DASHES), vec2 (0.007, 0.5 / DASHES), paddle_color, 0.8);
}

Piece score_digit (float i)
{
  const vec2 SIZE = vec2 (0.04, 0.08);
  const float PITCH = SIZE.x + 0.012;
  bool left = i < 1.5;
  float column = left ? i : i - 2.0;
  float score = left ? score_left : score_right;
  float tens = floor ((score + 0.5) / 10.0);
  float first_x = left ? 0.42 - SIZE.x / 2.0 - PITCH : 0.58 + SIZE.x / 2.0;

  return glyph (font_bits (DIGIT_ZERO + (column < 0.5 ? tens : score - 10.0 * tens)),
                vec2 (first_x + column * PITCH, 0.06 + SIZE.y / 2.0), SIZE, paddle_color,
                0.9 * show_score);
}

// Each name stands under its score, and grows away from the centre.
Piece name_letter (float i)
{
  bool left = i < NAME_LETTERS;
  float column = left ? i : i - NAME_LETTERS;
  Line line = lay_line (left ? LENGTH (name_left) : LENGTH (name_right),
                        vec2 (left ? 0.42 : 0.58, 0.185), left ? 1.0 : 0.0, 0.009, 0.36);

  return letter (line, column, left ? LETTER (name_left, column) : LETTER (name_right, column),
                 paddle_color, 0.9);
}

// Where the ball was @age seconds ago: back along its velocity, folded where it turns.
vec2 ball_before (float age)
{
  vec2 now = vec2 (manual_ball_x, manual_ball_y);
  vec2 straight = now - vec2 (manual_vel_x, manual_vel_y) * age;
  vec2 inset = vec2 (paddle_margin + paddle_width / 2.0 + ball_radius / u_aspect, ball_radius);
  // A ball that was put beyond a wall keeps its trail with it.
  vec2 low = min (inset, now);
  vec2 span = max (1.0 - inset, now) - low;
  vec2 folded = low + span - abs (mod (straight - low, 2.0 * span) - span);

  return vec2 (is_auto () ? folded.x : straight.x, folded.y);
}

Piece ghost (float number)
{
  float i = 1.0 + floor ((number + 0.5) / WEDGES);
  float wedge = number - (i - 1.0) * WEDGES;
  float age = GHOST_SECONDS * i;
  float k = i / (trail_length + 1.0);
  float radius = ball_radius * (1.0 - 0.55 * k);
  bool is_cut = radius > LEAST_CUT_RADIUS * u_pixel.y;
  Piece piece = disc (ball_before (age), radius, 0.85, paddle_color, trail_intensity * pow (1.0 - k, 1.5));
  vec2 to_ball = (vec2 (manual_ball_x, manual_ball_y) - piece.centre) * vec2 (u_aspect, 1.0);

  if (i > trail_length || age > u_trail.x || (!is_cut && wedge > 0.5))
    return nothing ();
  piece.wedge = is_cut ? wedge : WHOLE;
  piece.cover = vec3 (to_ball, BALL_FADE_FROM * ball_radius) / radius;
  return with_video (piece, u_thumbnails[0], NO_RING);
}

Piece paddle (float i)
{
  vec2 centre = i < 0.5 ? vec2 (manual_paddle_l_x, manual_paddle_l_y)
                        : vec2 (manual_paddle_r_x, manual_paddle_r_y);
  Piece piece = rectangle (centre, vec2 (paddle_width, paddle_height), paddle_color, 1.0);

  if (input_in_paddles > 0.5)
    return with_video (piece, u_thumbnails[1], NO_RING);
  return piece;
}

// Two numbers from 0 to 1 that stay put for a spark's life. Polynomial, as GPUs differ on sin ().
vec2 scatter (float i, vec2 origin)
{
  vec2 seed = fract ((i + 1.0) * vec2 (0.7548777, 0.5698403) + 3.0 * origin.yx);

  return fract (seed * (7.0 + 5.0 * seed.yx));
}

Piece spark (float i)
{
  vec4 bounce = i < SPARKS_A_BOUNCE ? u_bounces[0] : u_bounces[1];
  float life = bounce.z / SPARK_SECONDS;

  if (life < 0.0 || life >= 1.0)
    return nothing ();

  vec2 chance = scatter (i, bounce.xy);
  float angle = TURN * i / SPARKS_A_BOUNCE + mix (-0.45, 0.45, chance.x);
  vec2 velocity = mix (0.18, 0.36, chance.y) * vec2 (cos (angle) / u_aspect, sin (angle));
  vec3 color = is_auto () ? vec3 (1.0, 0.85, 0.55) : mix (vec3 (1.0), vec3 (1.0, 0.55, 0.25), bounce.w);

  return disc (bounce.xy + velocity * bounce.z, 0.01 * mix (1.0, 0.4, life), 0.5, color,
               particles * particle_intensity * pow (1.0 - life, 1.5));
}

Piece ball ()
{
  float ring_from = ball_border_thickness > 0.0
      ? 1.0 - min (ball_border_thickness / ball_radius, 1.0) : NO_RING;

  return with_video (disc (vec2 (manual_ball_x, manual_ball_y), ball_radius, BALL_FADE_FROM,
                           paddle_color, 1.0),
                     u_thumbnails[0], ring_from);
}

// The QR code covers the court while nobody plays, and else keeps to the gap between the scores.
Piece court_notice (float i)
{
  float height = is_auto () ? min (0.46, 0.7 * u_aspect) : min (0.26, 0.156 * u_aspect);

  return notice (i, 0.78, court_color, paddle_color,
                 vec2 (0.5, is_auto () ? 0.46 : 0.02 + height / 2.0), height);
}

// Bottom to top.
Piece place (float i)
{
  if (i < MARKERS)
    return FLAT (marker (i));
  i -= MARKERS;
  if (i < DASHES)
    return FLAT (dash (i));
  i -= DASHES;
  if (i < DIGITS)
    return FLAT (score_digit (i));
  i -= DIGITS;
  if (i < 2.0 * NAME_LETTERS)
    return FLAT (name_letter (i));
  i -= 2.0 * NAME_LETTERS;
  if (i < GHOSTS)
    return TEXTURED (ghost (i));
  i -= GHOSTS;
  if (i < PADDLES)
    return paddle (i); // either, by the style
  i -= PADDLES;
  if (i < SPARKS)
    return TEXTURED (spark (i));
  i -= SPARKS;
  if (i < 1.0)
    return TEXTURED (ball ());
  if (i < 2.0)
    return FLAT (countdown_digit (is_auto () ? 0.0 : manual_countdown_remaining, paddle_color));
  return FLAT (court_notice (i - 2.0));
}
