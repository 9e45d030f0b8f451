embed_example = executable('embed', 'embed.c', dependencies: gst_dep)

if have_paper and get_option('tools').allowed()
  paper_clip = executable('paper-clip', 'paper-clip.c', dependencies: tabletop_dep)
endif

if get_option('tools').allowed()
  duck_clip = executable('duck-clip', 'duck-clip.c', dependencies: sky_dep)
endif
