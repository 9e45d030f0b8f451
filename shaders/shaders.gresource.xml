<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/gst-pong/shaders">
    <file>duck.vert</file>
    <file>flat.glsl</file>
    <file>font.vert</file>
    <file>piece.frag</file>
    <file>piece.vert</file>
    <file>pong.vert</file>
    <file>precision.glsl</file>
    <file>shrink.frag</file>
    <file>textured.glsl</file>
    <file>tint.frag</file>
    <file>video.frag</file>
    <file>window.vert</file>
  </gresource>
</gresources>
