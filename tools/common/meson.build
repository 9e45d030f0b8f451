output_dep = declare_dependency(
  link_with: static_library('output', 'output.c',
    include_directories: root_inc,
    dependencies: glib_dep),
  include_directories: root_inc,
  dependencies: glib_dep)

# A relative path, so that a staged or moved install still finds its own plugin.
climb = plugin_dir.startswith('/') ? prefix / get_option('bindir') : get_option('bindir')
installed_plugin = plugin_dir.strip('/') / 'libgstpong.so'
foreach folder : climb.strip('/').split('/')
  installed_plugin = '..' / installed_plugin
endforeach

# For the programs that embed the element.
embedding_dep = declare_dependency(
  link_with: static_library('embedding', 'plugin.c', 'properties.c',
    c_args: '-DINSTALLED_PLUGIN="@0@"'.format(installed_plugin),
    include_directories: root_inc,
    dependencies: gst_dep),
  include_directories: root_inc,
  dependencies: gst_dep)

# Generated video of sheets, for the benchmark, the demo and the tests.
tabletop_dep = []
if have_paper
  tabletop_dep = declare_dependency(
    link_with: static_library('tabletop', 'paper-game.c', 'tabletop.c',
      dependencies: [apriltag_dep, glib_dep, sim_dep]),
    dependencies: [glib_dep, sim_dep])
endif

# Generated video of birds, for the demo and the tests.
sky_dep = declare_dependency(
  link_with: static_library('sky', 'sky.c',
    include_directories: root_inc,
    dependencies: [glib_dep, m_dep]),
  include_directories: root_inc,
  dependencies: [glib_dep, m_dep])
