program_dep = declare_dependency(sources: 'program.c', dependencies: [support_dep, gio_dep])

tools_tests = {
  'pongbench': [net_dep],
  'demo': [gst_dep, gst_video_dep],
}

foreach name, deps : tools_tests
  test(name, executable('test-' + name, 'test-' + name + '.c', dependencies: [program_dep, deps]),
    protocol: 'tap', env: test_env, suite: 'tools', timeout: 600)
endforeach
