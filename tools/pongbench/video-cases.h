/* What the video benchmark compares. A case is a path with a variant, named PATH/VARIANT. */
#pragma once

#include "tools/pongbench/trial.h"

G_BEGIN_DECLS

typedef enum {
  BENCH_ROLE_STOCK,
  BENCH_ROLE_FLOOR,
  BENCH_ROLE_OURS,
  BENCH_ROLE_PEER,
} BenchRole;

typedef struct {
  char *name;
  BenchRole role;
  BenchTrial trial;         /* all but the size and the length */
  const char *const *needs; /* elements that may not be installed; may be NULL */
  const char *remedy;       /* what brings them */
} BenchVideoCase;

/* The cases, explained for --help. */
extern const char bench_video_cases_help[];

/* Returns an array of cases for each path on which any of the glob @patterns (NULL: all) matches,
 * with that path's stock case and floor. A pattern that matches nothing is an error. The cases of
 * pongoverlay borrow @properties. */
GPtrArray *bench_video_cases_pick (char **patterns, char **properties, GError **error);

/* This loads GStreamer. */
gboolean bench_video_case_can_run (const BenchVideoCase *video_case);

G_END_DECLS
