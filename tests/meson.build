if get_option('fuzz')
  subdir('fuzz')
  subdir_done()
endif

check_dep = dependency('check', required: get_option('tests'))
if not check_dep.found()
  subdir_done()
endif

# That libwebsockets leaks an eventfd with each context, and nobody else can close it.
leaky_lws = lws_dep.version().startswith('4.3.5')

support_dep = declare_dependency(
  link_with: static_library('support', 'support/main.c',
    include_directories: root_inc,
    dependencies: [check_dep, glib_dep]),
  compile_args: '-DLWS_DESCRIPTORS_LEAKED=@0@'.format(leaky_lws.to_int()),
  include_directories: root_inc,
  dependencies: [check_dep, glib_dep, m_dep])

test_env = environment({
  'G_DEBUG': 'fatal-warnings',
  'GST_PLUGIN_PATH': meson.project_build_root() / 'gst',
  'GST_REGISTRY': meson.current_build_dir() / 'registry.bin',
  'PONG_SOURCE_DIR': meson.project_source_root(),
  'PONG_BUILD_DIR': meson.project_build_root(),
})

subdir('sanitize')
subdir('sim')
subdir('net')
subdir('gst')
if get_option('tools').allowed()
  subdir('tools')
  subdir('pongctl')
  subdir('pongcast')
  subdir('birds')
  subdir('fuzz')
  subdir('examples')
  subdir('install')
  subdir('web')
  subdir('soak')
  if have_paper
    subdir('paper')
  endif
endif
