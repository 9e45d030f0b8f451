// Turns a game's pieces into quads for piece.frag. font.vert and the game's own file follow this
// one, and the last defines place (). Positions run from 0 to 1, origin top left; radii are in
// frame heights.

attribute vec3 a_vertex; // xy: the quad's corner, 0 or 1; z: the piece's number

uniform float u_aspect;
uniform vec4 u_frame;         // where the frame lies in clip space: origin and size
uniform mat4 u_rgb_to_plane;  // a colour, as this plane stores it
uniform vec4 u_thumbnails[2]; // where the shrunken video lies in the texture: origin and size

varying vec4 v_paint; // colour and opacity
varying vec4 v_place; // xy: from a disc's centre, in radii; zw: in the texture
varying vec4 v_edges; // a disc's fade, then its ring: each a slope and an offset on the radius
varying vec3 v_glyph; // xy: in cells; z: the bits

const float ALL_CELLS = 32767.0;
const float NO_RING = 2.0;
const float ALL_RING = -1.0;
const float RING_BLEND = 0.02;
const float TURN = 6.2831853;
const float WEDGES = 8.0;
const float WHOLE = -1.0;

struct Piece {
  vec2 centre;
  vec2 size;
  vec3 color;
  float opacity;
  float bits;      // 3 by 5 cells, row by row, top left highest
  float fade_from; // share of the radius; 1 or more makes a rectangle
  float ring_from; // share of the radius: video inside, colour outside
  vec4 video;      // one of u_thumbnails, or a sprite
  float wedge;     // which part of a disc, or WHOLE
  vec3 cover;      // the centre and radius of a disc that will hide it, in its own radii
};

// A square whose side is this share of the frame's shorter one.
vec2 square (float side)
{
  return side * min (vec2 (1.0 / u_aspect, 1.0), vec2 (1.0, u_aspect));
}

Piece rectangle (vec2 centre, vec2 size, vec3 color, float opacity)
{
  return Piece (centre, size, color, opacity, ALL_CELLS, 2.0, ALL_RING, vec4 (0.0), WHOLE, vec3 (0.0));
}

Piece nothing ()
{
  return rectangle (vec2 (0.0), vec2 (0.0), vec3 (0.0), 0.0);
}

Piece glyph (float bits, vec2 centre, vec2 size, vec3 color, float opacity)
{
  Piece piece = rectangle (centre, size, color, opacity);

  piece.bits = bits;
  return piece;
}

Piece disc (vec2 centre, float radius, float fade_from, vec3 color, float opacity)
{
  Piece piece = rectangle (centre, 2.0 * radius * vec2 (1.0 / u_aspect, 1.0), color, opacity);

  piece.fade_from = fade_from;
  return piece;
}

Piece with_video (Piece piece, vec4 thumbnail, float ring_from)
{
  piece.video = thumbnail;
  piece.ring_from = ring_from;
  return piece;
}

// The slope and offset that take @from to 0 and @to to 1.
vec2 ramp (float from, float to)
{
  return vec2 (1.0, -from) / (to - from);
}

// A disc drawn in wedges spares the pixels in its corners, and most of those under its cover.
vec2 wedge_corner (Piece piece)
{
  float angle = TURN / WEDGES * mod (piece.wedge + a_vertex.x + 0.5, WEDGES);
  vec2 outward = vec2 (cos (angle), sin (angle));
  float rim = 1.0 / cos (TURN / WEDGES / 2.0);
  // The wedges meet under the cover if they can, and each starts where it comes out.
  vec2 hub = piece.cover.xy / max (length (piece.cover.xy) / 0.95, 1.0);
  vec2 spoke = outward * rim - hub;
  vec2 to_cover = (piece.cover.xy - hub) / length (spoke);
  float reach = piece.cover.z / length (spoke);
  float along = dot (normalize (spoke), to_cover);
  float depth = reach * reach - dot (to_cover, to_cover);
  float hidden = depth > 0.0 ? min (along + sqrt (along * along + depth), 1.0) : 0.0;

  return 0.5 + 0.5 * (hub + spoke * (a_vertex.y > 0.5 ? 1.0 : hidden));
}

// A game's place () marks each piece as its scene does, with one of these.
#ifdef ONLY_TEXTURED
#define FLAT(piece) nothing ()
#else
#define FLAT(piece) (piece)
#endif
#ifdef ONLY_FLAT
#define TEXTURED(piece) nothing ()
#else
#define TEXTURED(piece) (piece)
#endif

Piece place (float number);

void main ()
{
  Piece piece = place (a_vertex.z);
  vec2 corner = piece.wedge < 0.0 ? a_vertex.xy : wedge_corner (piece);
  // A quad with no area costs nothing.
  vec2 size = piece.opacity > 0.0 ? piece.size : vec2 (0.0);
  bool is_round = piece.fade_from < 1.0;

  v_paint = vec4 ((u_rgb_to_plane * vec4 (piece.color, 1.0)).rgb, min (piece.opacity, 1.0));
  v_place = vec4 (is_round ? 2.0 * corner - 1.0 : vec2 (0.0), piece.video.xy + corner * piece.video.zw);
  v_edges = vec4 (is_round ? ramp (1.0, piece.fade_from) : vec2 (0.0, 1.0),
                  ramp (piece.ring_from - RING_BLEND, piece.ring_from + RING_BLEND));
  // The margins keep rounding in the rasteriser from reaching a wrong cell or bit.
  v_glyph = vec3 (mix (vec2 (0.001), vec2 (2.999, 4.999), corner), piece.bits + 0.5);
  gl_Position = vec4 (u_frame.xy + (piece.centre + (corner - 0.5) * size) * u_frame.zw, 0.0, 1.0);
}
