program_dep = declare_dependency(sources: 'program.c', dependencies: [support_dep, gio_dep])
stage_dep = declare_dependency(sources: '../pongctl/stage.c', dependencies: rig_dep)
bench_dep = declare_dependency(sources: 'bench.c', dependencies: net_dep)
pty_dep = declare_dependency(sources: 'pty.c')
screen_dep = declare_dependency(sources: 'screen.c')

tools_tests = {
  'completion': [stage_dep, pty_dep],
  'demo': [gst_dep, gst_video_dep, screen_dep],
  'man': [stage_dep],
  'pongbench': [bench_dep],
  'pongbench-interfaces': [bench_dep],
  'terminal': [stage_dep, pty_dep],
  'window': [stage_dep, screen_dep, sim_dep],
}

foreach name, deps : tools_tests
  test(name, executable('test-' + name, 'test-' + name + '.c', dependencies: [program_dep, deps]),
    depends: [plugin, pongctl, pongcast, pongbench],
    env: test_env,
    protocol: 'tap',
    suite: 'tools',
    timeout: 600)
endforeach
