soak_driver = executable('driver', 'driver.c', dependencies: [gst_dep, sky_dep])

test('soak', run_web_tests,
  args: meson.current_source_dir() / 'round.test.js',
  depends: [plugin, pongcast, pongctl, soak_driver],
  env: test_env,
  is_parallel: false,
  protocol: 'tap',
  suite: 'soak',
  timeout: 600)
