# Only ONNX Runtime's header is used here. The library is opened when a model is.
onnx_prefix = get_option('onnx_prefix')
onnx_copy = 'libgstpong-onnxruntime.so.1'
onnx_dep = dependency('', required: false)
if onnx_prefix == ''
  onnx_dep = dependency('libonnxruntime', required: get_option('onnx'))
elif get_option('onnx').allowed()
  onnx_args = []
  foreach folder : ['include', 'include/onnxruntime', 'include/onnxruntime/core/session']
    onnx_args += '-isystem' + onnx_prefix / folder
  endforeach
  if cc.has_header('onnxruntime_c_api.h', args: onnx_args, required: get_option('onnx'))
    onnx_dep = declare_dependency(compile_args: onnx_args)
  endif
endif
have_onnx = onnx_dep.found()
summary('Models in birddetect', have_onnx, bool_yn: true)

detect_lib = static_library('pongdetect',
  'birds.c',
  'blobs.c',
  'camera.c',
  'luma.c',
  'motion.c',
  'spotter.c',
  'still.c',
  'tiles.c',
  'tracks.c',
  'yolo.c',
  have_onnx ? 'network-onnx.c' : 'network-none.c',
  c_args: ['-DONNX_COPY="@0@"'.format(onnx_copy), cc.get_supported_arguments('-ftree-vectorize')],
  dependencies: [control_dep, gst_video_dep, m_dep, cc.find_library('dl', required: false),
    onnx_dep.partial_dependency(compile_args: true, includes: true)],
  pic: true)

detect_dep = declare_dependency(link_with: detect_lib, dependencies: [control_dep, gst_video_dep])
