// Opens every fragment shader. All files here are GLSL ES 1.00, which WebGL runs too.

#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#elif defined(GL_ES)
precision mediump float;
#endif
