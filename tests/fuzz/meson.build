fuzz_dep = declare_dependency(
  link_with: static_library('fuzz', 'fuzz.c', dependencies: control_dep),
  link_args: ['-Wl,--wrap=g_get_monotonic_time', '-Wl,--wrap=getentropy'],
  dependencies: control_dep)
mutator_lib = static_library('mutator', 'mutator.c', dependencies: glib_dep)

# What a target defines itself, the linker does not take from our libraries.
wire_dep = declare_dependency(sources: 'wire.c')

fuzz_targets = {
  'control': [wire_dep],
  'host': [wire_dep, pongctl_dep],
  'model': [detect_dep, declare_dependency(link_args: '-Wl,--wrap=g_async_queue_try_pop')],
  'recording': [],
}

fuzzers = []
foreach name, deps : fuzz_targets
  if get_option('fuzz')
    fuzzers += executable(name, name + '.c',
      link_args: '-fsanitize=fuzzer',
      link_whole: mutator_lib,
      dependencies: [fuzz_dep, deps])
  else
    test('fuzz-' + name,
      executable(name, name + '.c', 'replay.c',
        c_args: '-DTARGET="@0@"'.format(name),
        dependencies: [support_dep, fuzz_dep, deps]),
      env: test_env,
      protocol: 'tap',
      suite: 'fuzz',
      timeout: 600)
  endif
endforeach
if get_option('fuzz')
  alias_target('fuzzers', fuzzers)
endif
