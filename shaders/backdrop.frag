// The court's colour, with the video showing through.

uniform sampler2D u_video;
uniform vec4 u_color; // in the plane's channels
uniform float u_video_opacity;

varying vec2 v_video;

void main ()
{
  gl_FragColor = mix (u_color, texture2D (u_video, v_video), u_video_opacity);
}
