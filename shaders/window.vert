// Fills the viewport with a window onto the video.

attribute vec3 a_vertex; // xy: the quad's corner, 0 or 1

uniform vec4 u_window; // origin and size, in texture coordinates

varying vec2 v_video;

void main ()
{
  v_video = u_window.xy + a_vertex.xy * u_window.zw;
  gl_Position = vec4 (2.0 * a_vertex.xy - 1.0, 0.0, 1.0);
}
