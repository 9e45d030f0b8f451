# All that needs no GL, so that tests can drive it with a clock of their own.
control_lib = static_library('pongcontrol',
  'control/access.c',
  'control/control.c',
  'control/param-property.c',
  'control/playback.c',
  'control/server.c',
  'control/store.c',
  'control/timeline.c',
  dependencies: [gst_dep, scene_dep],
  pic: true)

control_dep = declare_dependency(link_with: control_lib, dependencies: [gst_dep, scene_dep])

plugin = library('gstpong',
  'control-pad.c',
  'frame-clock.c',
  'gstpongbaseoverlay.c',
  'gstpongoverlay.c',
  'navigation.c',
  'paint/backdrop.c',
  'paint/display.c',
  'paint/gl.c',
  'paint/painter.c',
  'paint/plane.c',
  'paint/shrinker.c',
  'plugin.c',
  shader_resources,
  dependencies: [control_dep, gst_gl_dep, gst_video_dep,
    dependency('gstreamer-base-1.0'),
    dependency('gstreamer-gl-prototypes-1.0'),
    dependency('gstreamer-gl-egl-1.0', required: false)],
  install: true,
  install_dir: get_option('libdir') / 'gstreamer-1.0')
