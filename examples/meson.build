embed_example = executable('embed', 'embed.c', dependencies: gst_dep)
