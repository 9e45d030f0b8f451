shell_dep = declare_dependency(sources: 'shell.c', dependencies: program_dep)

examples_tests = {
  'examples': [[], [stage_dep, screen_dep]],
  'launch-lines': [['doc-lines.c', 'receiver.c'], screen_dep],
  'pongctl-lines': ['doc-lines.c', stage_dep],
}

foreach name, parts : examples_tests
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name), parts[0],
      dependencies: [shell_dep, parts[1]]),
    depends: [plugin, pongctl, embed_example],
    env: test_env,
    protocol: 'tap',
    suite: 'examples',
    timeout: 600)
endforeach
