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
  'words.c',
  'host/ducks/face.c',
  'host/ducks/gallery.c',
  'host/ducks/settings.c',
  'host/ducks/update.c',
  'host/names.c',
  'host/pong/crowd.c',
  'host/pong/room.c',
  'host/roster.c',
  'host/secret.c',
  dependencies: scene_dep)

room_dep = declare_dependency(link_with: room_lib, dependencies: scene_dep)

# All but main (), so that a fuzzer can run a command.
pongctl_deps = [apriltag_dep, cairo_dep, output_dep, room_dep]
pongctl_lib = static_library('pongctl',
  'alarm.c',
  'cli.c',
  'controls.c',
  'errand.c',
  'get.c',
  'host/broadcast.c',
  'host/clients.c',
  'host/door.c',
  'host/ducks/describe.c',
  'host/ducks/hosted.c',
  'host/ducks/requests.c',
  'host/gate.c',
  'host/host.c',
  'host/operator.c',
  'host/options.c',
  'host/pong/describe.c',
  'host/pong/hosted.c',
  'host/site.c',
  'host/studio.c',
  'host/view.c',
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
  dependencies: pongctl_deps)

pongctl_dep = declare_dependency(link_with: pongctl_lib, dependencies: pongctl_deps)

pongctl = executable('pongctl', 'main.c', shader_resources, web_resources,
  dependencies: pongctl_dep,
  install: true)

install_man('pongctl.1')
install_data('pongctl.bash',
  rename: 'pongctl',
  install_dir: get_option('datadir') / 'bash-completion' / 'completions')
