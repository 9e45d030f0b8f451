net_deps = [glib_dep, gio_dep, jansson_dep, m_dep]

net_lib = static_library('pongnet',
  'message.c',
  include_directories: root_inc,
  dependencies: net_deps + [dependency('libwebsockets', version: '>= 4.0')],
  pic: true)

net_dep = declare_dependency(link_with: net_lib, include_directories: root_inc,
  dependencies: net_deps)
