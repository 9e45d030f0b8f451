lws_dep = dependency('libwebsockets', version: '>= 4.1')
net_deps = [glib_dep, gio_dep, jansson_dep, m_dep]

net_lib = static_library('pongnet',
  'message.c',
  'recording.c',
  'ws.c',
  'ws-client.c',
  'ws-connection.c',
  'ws-files.c',
  'ws-http.c',
  'ws-identity.c',
  'ws-listener.c',
  'ws-peer.c',
  'ws-rate.c',
  'ws-request.c',
  'ws-server.c',
  'ws-tls.c',
  'ws-url.c',
  include_directories: root_inc,
  dependencies: net_deps + [
    lws_dep,
    dependency('openssl', version: '>= 1.1.1'),
    dependency('threads'),
  ],
  pic: true)

net_dep = declare_dependency(link_with: net_lib, include_directories: root_inc,
  dependencies: net_deps)
