/* The benchmarks, and what they share on the command line. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define BENCH_EXIT_USAGE 2

typedef struct {
  int width, height, fps;
} BenchVideo;

/* Each takes the arguments from its own name on, and returns the exit status. */
int bench_video_main (char **argv);
int bench_input_main (char **argv);
int bench_control_main (char **argv);
int bench_crowd_main (char **argv);
int bench_cast_main (char **argv);
int bench_birds_main (char **argv);
int bench_paper_main (char **argv);

/* Prints @error, and returns the exit status that it calls for. */
int bench_fail (const GError *error);

G_END_DECLS
