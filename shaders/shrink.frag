// Averages a cell of the video into one texel.
//
// A tap on the corner of four texels averages that block for the price of one. The taps lie on a
// lattice that visits every row and every column of blocks, so no thin line slips between them.

const int MAX_TAPS = 64;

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

  for (int i = 0; i < MAX_TAPS; i++) {
    if (float (i) >= u_taps)
      break;
    sum += texture2D (u_video, min (v_video + floor (tap * u_blocks) * u_block_size, u_last_texel));
    tap = fract (tap + u_lattice_step);
  }
  gl_FragColor = vec4 (sum.rgb / u_taps, 1.0);
}
