# The test compiles this again, against an installed archive. Here it meets warnings and linters.
executable('static-app', 'static-app.c', link_with: static_plugin, dependencies: gst_dep)

test('install', executable('test-install', 'test-install.c', dependencies: shell_dep),
  depends: [plugin, pongbench, pongcast, pongctl],
  env: test_env,
  protocol: 'tap',
  suite: 'install',
  timeout: 600)
