cast_dep = declare_dependency(sources: 'cast.c', dependencies: [program_dep, screen_dep])

foreach name : ['files', 'options', 'sources', 'window']
  test('pongcast-' + name, executable('test-' + name, 'test-' + name + '.c', dependencies: cast_dep),
    depends: [plugin, pongcast, pongctl],
    env: test_env,
    protocol: 'tap',
    suite: name == 'sources' ? ['pongcast', 'realtime'] : 'pongcast',
    timeout: 600)
endforeach
