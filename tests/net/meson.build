client_dep = declare_dependency(
  link_with: static_library('client', '../support/client.c', '../support/raw.c',
    dependencies: [check_dep, net_dep]),
  dependencies: [support_dep, net_dep])

echo_lib = static_library('echo', 'echo.c', dependencies: [client_dep, lws_dep])

foreach name : ['dial', 'files', 'frames', 'handshake', 'https', 'listen', 'load', 'message',
    'peer', 'process', 'rate', 'timeouts', 'tls']
  exe = executable('test-' + name, 'test-' + name + '.c',
    link_with: echo_lib,
    dependencies: client_dep)
  test(name, exe, protocol: 'tap', env: test_env, suite: ['net', 'threads'], timeout: 600)
endforeach
