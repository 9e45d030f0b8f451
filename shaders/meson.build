shader_resources = import('gnome').compile_resources('shaders', 'shaders.gresource.xml',
  c_name: 'pong_shaders',
  extra_args: '--internal')
