sim_lib = static_library('pongsim',
  'ai.c',
  'autoplay.c',
  'court.c',
  'flight.c',
  'intent.c',
  'match.c',
  'predict.c',
  'pressure.c',
  'random.c',
  'stroke.c',
  include_directories: root_inc,
  dependencies: m_dep,
  pic: true)

sim_dep = declare_dependency(link_with: sim_lib, include_directories: root_inc, dependencies: m_dep)
