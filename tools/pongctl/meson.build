web_resources = import('gnome').compile_resources('web', 'web/web.gresource.xml',
  c_name: 'pong_web',
  source_dir: 'web')

# All that needs no socket and no clock, so that tests can step it.
room_lib = static_library('room',
  'game.c',
  'paper/calibration.c',
  'paper/spot.c',
  'paper/table.c',
  'player.c',
  'show.c',
  'host/crowd.c',
  'host/names.c',
  'host/room.c',
  'host/secret.c',
  dependencies: scene_dep)

room_dep = declare_dependency(link_with: room_lib, dependencies: scene_dep)

pongctl = executable('pongctl',
  'alarm.c',
  'cli.c',
  'controls.c',
  'errand.c',
  'get.c',
  'host/broadcast.c',
  'host/clients.c',
  'host/door.c',
  'host/gate.c',
  'host/host.c',
  'host/operator.c',
  'host/site.c',
  'host/studio.c',
  'host/view.c',
  'main.c',
  'metronome.c',
  'overlays.c',
  'play.c',
  'recorder.c',
  'replay.c',
  'set.c',
  'setup.c',
  'simulate.c',
  'terminal.c',
  'value.c',
  have_paper ? 'paper/sheets.c' : [],
  shader_resources,
  web_resources,
  dependencies: [apriltag_dep, cairo_dep, output_dep, room_dep],
  install: true)

install_man('pongctl.1')
install_data('pongctl.bash',
  rename: 'pongctl',
  install_dir: get_option('datadir') / 'bash-completion' / 'completions')
