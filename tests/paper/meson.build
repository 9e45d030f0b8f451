paper_dep = declare_dependency(
  link_with: static_library('paper-rig', 'tracker.c', dependencies: [rig_dep, tabletop_dep]),
  dependencies: [rig_dep, tabletop_dep])

paper_tests = {
  'papertrack': [client_dep, room_dep],
  'paper-play': [program_dep, stage_dep, declare_dependency(sources: ['printer.c', 'venue.c'])],
  'paper-tools': [program_dep, stage_dep, net_dep],
}

foreach name, deps : paper_tests
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [paper_dep, deps]),
    depends: [plugin, pongctl, pongbench, paper_clip],
    env: test_env,
    protocol: 'tap',
    suite: ['paper'] + {'papertrack': ['threads'], 'paper-play': ['realtime']}.get(name, []),
    timeout: 600)
endforeach
