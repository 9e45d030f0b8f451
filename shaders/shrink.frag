// Averages a cell of the video into one texel.
//
// A tap on the corner of four texels averages that block for the price of one. The taps lie on a
// lattice that visits every row and every column of blocks, so no thin line slips between them.

const int LAPS = 13;
const int TAPS_A_LAP = 5;

uniform sampler2D u_video;
uniform float u_taps;
uniform vec2 u_lattice_step; // from one tap to the next, in cells
uniform vec2 u_blocks;       // in a cell
uniform vec2 u_block_size;   // in texture coordinates
uniform vec2 u_last_texel;   // beyond it lies the rows' padding

varying vec2 v_video; // the middle of the cell's first block

void main ()
{
  vec4 sum = vec4 (0.0);
  vec2 tap = vec2 (0.5 / u_taps);
  float taken = 0.0;

  // A software renderer pays for each turn of a loop that can break, and unrolls one that cannot.
  for (int lap = 0; lap < LAPS; lap++) {
    for (int i = 0; i < TAPS_A_LAP; i++) {
      vec2 place = min (v_video + floor (tap * u_blocks) * u_block_size, u_last_texel);

      sum += step (taken + 0.5, u_taps) * texture2D (u_video, place);
      tap = fract (tap + u_lattice_step);
      taken += 1.0;
    }
    if (taken >= u_taps)
      break;
  }
  gl_FragColor = vec4 (sum.rgb / u_taps, 1.0);
}
