whip_deps = [
  dependency('gstreamer-webrtc-1.0', required: get_option('whip')),
  dependency('gstreamer-sdp-1.0', required: get_option('whip')),
  dependency('libsoup-3.0', required: get_option('whip')),
]
have_whip = whip_deps[0].found() and whip_deps[1].found() and whip_deps[2].found()

pongcast = executable('pongcast',
  'address.c',
  'broadcast.c',
  'encoder.c',
  'feed.c',
  'link.c',
  'main.c',
  'options.c',
  'pipeline.c',
  'program.c',
  'source.c',
  'target.c',
  'target-file.c',
  'target-stream.c',
  'target-window.c',
  have_whip ? ['target-whip.c', 'whip-http.c'] : 'target-no-whip.c',
  dependencies: [gio_dep, gst_app_dep, gst_video_dep, output_dep, embedding_dep,
    have_whip ? whip_deps : []],
  install: true)

install_man('pongcast.1')
