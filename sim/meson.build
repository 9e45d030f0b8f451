sim_lib = static_library('pongsim',
  'autoplay.c',
  'court.c',
  include_directories: root_inc,
  dependencies: m_dep,
  pic: true)

sim_dep = declare_dependency(link_with: sim_lib, include_directories: root_inc, dependencies: m_dep)
