// The video as it is, made opaque.

uniform sampler2D u_video;
uniform vec2 u_last_texel; // beyond it lies the rows' padding

varying vec2 v_video;

void main ()
{
  gl_FragColor = vec4 (texture2D (u_video, min (v_video, u_last_texel)).rgb, 1.0);
}
