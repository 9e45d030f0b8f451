// One colour. Blending it over the video costs a fraction of sampling the video to mix them here.

uniform vec4 u_color; // in the plane's channels

void main ()
{
  gl_FragColor = u_color;
}
