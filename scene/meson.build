scene_deps = [net_dep, sim_dep]

scene_lib = static_library('pongscene',
  'duck/duck.c',
  'duck/params.c',
  'duck/sheet.c',
  'duck/wire.c',
  'param.c',
  'param-json.c',
  'pong/glide.c',
  'pong/params.c',
  'pong/pong.c',
  'qr.c',
  'scene.c',
  'sheet.c',
  'text.c',
  'uniforms.c',
  dependencies: scene_deps + [dependency('libqrencode')],
  pic: true)

scene_dep = declare_dependency(link_with: scene_lib, dependencies: scene_deps)
