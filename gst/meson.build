# All that needs no GL, so that tests can drive it with a clock of their own.
control_lib = static_library('pongcontrol',
  'control/access.c',
  'control/control.c',
  'control/param-property.c',
  'control/playback.c',
  'control/server.c',
  'control/store.c',
  'control/timeline.c',
  'detect/regions.c',
  dependencies: [gst_dep, scene_dep],
  pic: true)

control_dep = declare_dependency(link_with: control_lib, dependencies: [gst_dep, scene_dep])

subdir('detect')

plugin_deps = [control_dep, detect_dep, apriltag_dep, gst_gl_dep, gst_video_dep,
  dependency('gstreamer-base-1.0'),
  dependency('gstreamer-gl-prototypes-1.0'),
  dependency('gstreamer-gl-egl-1.0', required: false)]

wants_static = get_option('default_library') != 'shared'
# The tools load the shared plugin, whatever kind of library was asked for.
wants_shared = get_option('default_library') != 'static' or get_option('tools').allowed()

plugin = shared_library('gstpong',
  'announce.c',
  'control-pad.c',
  'frame-clock.c',
  'gstbirddetect.c',
  'gstduckoverlay.c',
  'gstpongbaseoverlay.c',
  'gstpongcanvas.c',
  'gstpongdetector.c',
  'gstpongoverlay.c',
  'navigation.c',
  'paint/backdrop.c',
  'paint/display.c',
  'paint/gl.c',
  'paint/in-place.c',
  'paint/painter.c',
  'paint/plane.c',
  'paint/shrinker.c',
  'paint/sprites.c',
  'plugin.c',
  have_paper ? 'gstpapertrack.c' : [],
  shader_resources,
  dependencies: plugin_deps,
  build_by_default: wants_shared,
  install: wants_shared,
  install_dir: plugin_dir)

# It goes in libdir, apart from the shared plugin, which -lgstpong would otherwise prefer.
static_plugin = static_library('gstpong',
  objects: plugin.extract_all_objects(recursive: false),
  dependencies: plugin_deps,
  build_by_default: wants_static,
  install: wants_static)

if wants_static
  import('pkgconfig').generate(static_plugin,
    description: 'The pong plugin for GStreamer, for static linking')
endif

# A copy beside the plugin, so that an installed one needs nothing from the prefix.
if have_onnx and onnx_prefix != ''
  configure_file(input: onnx_prefix / 'lib' / 'libonnxruntime.so',
    output: onnx_copy,
    copy: true,
    install: wants_shared,
    install_dir: plugin_dir)
endif
