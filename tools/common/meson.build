output_dep = declare_dependency(
  link_with: static_library('output', 'output.c',
    include_directories: root_inc,
    dependencies: glib_dep),
  include_directories: root_inc,
  dependencies: glib_dep)

# For the programs that embed the element.
embedding_dep = declare_dependency(
  link_with: static_library('embedding', 'plugin.c', 'properties.c',
    c_args: '-DINSTALLED_PLUGIN="@0@"'.format(
      '..' / get_option('libdir') / 'gstreamer-1.0' / 'libgstpong.so'),
    include_directories: root_inc,
    dependencies: gst_dep),
  include_directories: root_inc,
  dependencies: gst_dep)
