project('gst-pong', 'c',
  version: '0.1.0',
  license: 'LGPL-2.1-or-later',
  meson_version: '>= 0.61',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'])

cc = meson.get_compiler('c')

add_project_arguments(
  cc.get_supported_arguments(
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wvla',
    '-Wwrite-strings',
    '-fvisibility=hidden',
    # A seed repeats a match only if every machine rounds alike.
    '-ffp-contract=off'),
  '-D_GNU_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_68',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_68',
  '-DPONG_VERSION="@0@"'.format(meson.project_version()),
  language: 'c')

if get_option('fuzz')
  fuzz_args = ['-fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow',
    '-fno-sanitize-recover=all']
  add_project_arguments(fuzz_args, language: 'c')
  add_project_link_arguments(fuzz_args, language: 'c')
endif

sanitizer = get_option('b_sanitize')
if sanitizer.contains('undefined')
  add_project_arguments('-fsanitize=float-cast-overflow', '-fno-sanitize-recover=all', language: 'c')
endif

root_inc = include_directories('.')

gst_version = '>= 1.20'
m_dep = cc.find_library('m')
glib_dep = dependency('glib-2.0', version: '>= 2.68')
gio_dep = dependency('gio-2.0')
jansson_dep = dependency('jansson', version: '>= 2.13')
gst_dep = dependency('gstreamer-1.0', version: gst_version)
gst_app_dep = dependency('gstreamer-app-1.0', version: gst_version)
gst_video_dep = dependency('gstreamer-video-1.0', version: gst_version)
gst_gl_dep = dependency('gstreamer-gl-1.0', version: gst_version)

# GStreamer searches its own folder and ~/.local/share/gstreamer-1.0/plugins, but not /usr/local.
prefix = get_option('prefix')
if get_option('plugindir') != ''
  plugin_dir = get_option('plugindir')
elif prefix in ['/usr/local', '/usr', gst_dep.get_variable('prefix')]
  plugin_dir = gst_dep.get_variable('pluginsdir')
elif prefix.endswith('/.local')
  plugin_dir = get_option('datadir') / 'gstreamer-1.0' / 'plugins'
else
  plugin_dir = get_option('libdir') / 'gstreamer-1.0'
endif
summary('Plugin folder', prefix / plugin_dir)

apriltag_dep = dependency('apriltag', required: get_option('paper'))
cairo_dep = dependency('cairo-pdf', required: get_option('paper'))
have_paper = apriltag_dep.found() and cairo_dep.found()
if have_paper
  add_project_arguments('-DHAVE_PAPER', language: 'c')
endif

subdir('sim')
subdir('net')
subdir('scene')
subdir('shaders')
subdir('gst')
if get_option('tools').allowed()
  subdir('tools/common')
  subdir('tools/pongcast')
  subdir('tools/pongctl')
  subdir('tools/pongbench')
endif
subdir('examples')
subdir('tests')
