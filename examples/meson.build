embed_example = executable('embed', 'embed.c', dependencies: gst_dep)

if have_paper and get_option('tools').allowed()
  paper_clip = executable('paper-clip', 'paper-clip.c', dependencies: tabletop_dep)
endif
