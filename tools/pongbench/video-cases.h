/* What the video benchmark compares. A case is a path with a variant, named PATH/VARIANT. */
#pragma once

#include <gst/video/video.h>

G_BEGIN_DECLS

typedef struct {
  const char *name;
  const char *chain; /* see BenchTrial */
  GstVideoFormat format;
  gboolean in_gl;
  gboolean is_stock; /* the cases that follow are compared with this one */
} BenchVideoCase;

/* The cases, explained for --help. */
extern const char bench_video_cases_help[];

/* Returns the cases that match any of the glob @patterns (NULL: all), each after the stock case of
 * its path. A pattern that matches nothing is an error. */
GPtrArray *bench_video_cases_pick (char **patterns, GError **error);

G_END_DECLS
