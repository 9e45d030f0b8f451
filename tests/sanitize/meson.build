# In a build with a sanitizer, every test runs inside `watch`, with one of these preloaded. A plain
# build has them too, for the linters.
foreach checker, source : {'address': 'foreign-leaks.c', 'thread': 'glib-sync.c'}
  preload = shared_module('preload-' + checker, 'process.c', source,
    include_directories: root_inc,
    dependencies: [gst_gl_dep.partial_dependency(compile_args: true), cc.find_library('dl')],
    c_args: '-fvisibility=default',
    # ASan aborts at the first C++ exception if libstdc++ comes only later, with a plugin.
    link_args: ['-Wl,--no-as-needed', '-l:libstdc++.so.6'],
    override_options: ['b_sanitize=none'])

  if sanitizer.contains(checker)
    runtime = run_command(cc.cmd_array(), '-print-file-name=lib@0@san.so'.format(checker[0]),
      check: true).stdout().strip()
    add_test_setup(checker,
      exe_wrapper: [find_program('watch'), checker, runtime, preload.full_path()],
      is_default: true)
  endif
endforeach
