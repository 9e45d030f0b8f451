// Paints any piece, with no branch: a rectangle is a glyph with every cell set and no fade.

uniform sampler2D u_video; // the shrunken video, which is opaque, or a sheet of sprites

varying vec4 v_paint;
varying vec4 v_place;
varying vec4 v_edges;
varying vec3 v_glyph;

void main ()
{
  vec4 color = vec4 (v_paint.rgb, 1.0);

#ifndef ONLY_FLAT
  vec2 edges = smoothstep (0.0, 1.0, length (v_place.xy) * v_edges.xz + v_edges.yw);

  color = mix (texture2D (u_video, v_place.zw), color, edges.y);
  color.a *= edges.x;
#endif
#ifndef ONLY_TEXTURED
  float cell = dot (floor (v_glyph.xy), vec2 (1.0, 3.0));

  color.a *= step (0.5, fract (v_glyph.z * exp2 (cell - 15.0)));
#endif
  gl_FragColor = vec4 (color.rgb, color.a * v_paint.a);
}
