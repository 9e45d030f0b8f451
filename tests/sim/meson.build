play_lib = static_library('play', 'play.c', dependencies: [sim_dep, support_dep])

foreach name : ['ai', 'autoplay', 'bot', 'collisions', 'flock', 'glide', 'hunt', 'match', 'pairings',
    'pressure', 'rut', 'vectors']
  exe = executable('sim-' + name, name + '.c',
    link_with: play_lib,
    dependencies: [sim_dep, support_dep, jansson_dep])
  test('sim-' + name, exe, protocol: 'tap', env: test_env, suite: 'sim', timeout: 600)
endforeach
