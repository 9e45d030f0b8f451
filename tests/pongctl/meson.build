foreach name : ['commands', 'gallery', 'host', 'host-ducks', 'play', 'recordings', 'room',
    'simulate', 'table']
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name), 'stage.c', 'venue.c',
      dependencies: [program_dep, rig_dep, client_dep, room_dep]),
    depends: [plugin, pongctl],
    env: test_env,
    protocol: 'tap',
    suite: 'pongctl',
    timeout: 600)
endforeach
