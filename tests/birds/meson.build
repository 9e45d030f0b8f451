birds_dep = declare_dependency(
  link_with: static_library('birds-rig', 'watch.c', dependencies: [rig_dep, sky_dep, control_dep]),
  compile_args: '-DHAVE_ONNX=@0@'.format(have_onnx.to_int()),
  dependencies: [rig_dep, sky_dep, control_dep])

birds_tests = {
  'bird-parts': [detect_dep],
  'bird-motion': [],
  'bird-model': [declare_dependency(sources: 'tiny-model.c')],
  'bird-tools': [program_dep, net_dep],
}

foreach name, deps : birds_tests
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [birds_dep, deps]),
    depends: [plugin, pongcast, pongctl, pongbench, duck_clip],
    env: test_env,
    protocol: 'tap',
    suite: ['birds'] + {'bird-model': ['threads'], 'bird-tools': ['realtime']}.get(name, []),
    timeout: 600)
endforeach
