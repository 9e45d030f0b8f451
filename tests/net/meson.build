client_dep = declare_dependency(
  link_with: static_library('client', '../support/client.c', '../support/raw.c',
    dependencies: [check_dep, net_dep]),
  dependencies: [support_dep, net_dep])
