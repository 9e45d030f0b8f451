rig_deps = [support_dep, gst_app_dep, gst_video_dep]
rig_dep = declare_dependency(
  link_with: static_library('rig', '../support/picture.c', '../support/rig.c',
    dependencies: rig_deps),
  dependencies: rig_deps)

gst_tests = {
  'control': [support_dep, control_dep],
  'ducks': [rig_dep, client_dep, scene_dep],
  'formats': [rig_dep, gst_gl_dep],
  'heap': [support_dep],
  'manual': [support_dep, scene_dep],
  'pad': [rig_dep],
  'picture': [rig_dep],
  'qr': [rig_dep, scene_dep, dependency('zbar')],
  'savings': [rig_dep],
  'server': [rig_dep, client_dep],
  'text': [rig_dep, scene_dep],
  'stream': [rig_dep, gst_gl_dep, dependency('gstreamer-controller-1.0')],
}

foreach name, dependencies : gst_tests
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: dependencies),
    depends: plugin,
    env: test_env,
    protocol: 'tap',
    suite: name in ['control', 'pad', 'server'] ? ['gst', 'threads'] : 'gst',
    timeout: 600)
endforeach
