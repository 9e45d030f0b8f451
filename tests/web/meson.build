run_web_tests = find_program('run-file')

# A browser and a pipeline that both render in software leave no room for other tests.
foreach name : [
  'operator-access',
  'operator-room',
  'operator-style',
]
  test(name, run_web_tests,
    args: files(name + '.test.js'),
    depends: [plugin, pongctl],
    env: test_env,
    is_parallel: false,
    protocol: 'tap',
    suite: 'web',
    timeout: 1200)
endforeach
