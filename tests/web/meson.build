run_web_tests = find_program('run-file')

# A browser and a pipeline that both render in software leave no room for other tests.
foreach name : [
  'gun-aiming',
  'gun-round',
  'operator-access',
  'operator-ducks',
  'operator-room',
  'operator-style',
  'player-lobby',
  'player-steering',
  'player-stream',
  'pongcast',
  'preview',
]
  test(name, run_web_tests,
    args: meson.current_source_dir() / name + '.test.js',
    depends: [plugin, pongcast, pongctl],
    env: test_env,
    is_parallel: false,
    protocol: 'tap',
    suite: 'web',
    timeout: 1200)
endforeach
