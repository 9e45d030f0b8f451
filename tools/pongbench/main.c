/* pongbench: measures what gst-pong costs on this machine. */
#include <locale.h>
#include <stdlib.h>

#include "tools/pongbench/bench.h"

typedef struct {
  const char *name;
  const char *summary;
  int (*run) (char **argv);
} Benchmark;

/* The first is the default. */
static const Benchmark benchmarks[] = {
  { "video", "Time and memory a frame, beside GStreamer's stock GL chain", bench_video_main },
  { "input", "Time from a key or the mouse to the frame that shows it", bench_input_main },
  { "control", "How soon and how many updates land, by each interface", bench_control_main },
  { "crowd", "What a crowd of phones costs pongctl host", bench_crowd_main },
  { "cast", "What pongcast keeps up with, from source to receiver", bench_cast_main },
  { "birds", "What birddetect finds in a clip, and what that costs", bench_birds_main },
#ifdef HAVE_PAPER
  { "paper", "How many frames a second papertrack keeps up with", bench_paper_main },
#endif
};

int
bench_fail (const GError *error)
{
  g_printerr ("pongbench: %s\n", error->message);
  if (error->domain != G_OPTION_ERROR)
    return EXIT_FAILURE;
  g_printerr ("See '%s --help'.\n", g_get_prgname ());
  return BENCH_EXIT_USAGE;
}

static int
print_help (void)
{
  g_print ("Usage:\n  pongbench [BENCHMARK] [OPTION...]\n\nBenchmarks:\n");
  for (gsize i = 0; i < G_N_ELEMENTS (benchmarks); i++)
    g_print ("  %-8s %s%s\n", benchmarks[i].name, benchmarks[i].summary, i ? "" : " (default)");
  g_print ("\nExamples:\n"
           "  pongbench\n"
           "  pongbench video --size 1280x720 --json\n"
           "  pongbench input --fps 30\n"
           "  pongbench video --help\n");
  return EXIT_SUCCESS;
}

static int
run (const Benchmark *benchmark, char **argv)
{
  g_autofree char *command = g_strconcat ("pongbench ", benchmark->name, NULL);

  g_set_prgname (command);
  return benchmark->run (argv);
}

int
main (int argc, char **argv)
{
  const char *first = argc > 1 ? argv[1] : NULL;

  /* Only the character set: figures keep their decimal points. */
  setlocale (LC_CTYPE, "");

  if (first && (g_str_equal (first, "--help") || g_str_equal (first, "-h")))
    return print_help ();
  if (!first || first[0] == '-')
    return run (&benchmarks[0], argv);

  for (gsize i = 0; i < G_N_ELEMENTS (benchmarks); i++) {
    if (g_str_equal (first, benchmarks[i].name))
      return run (&benchmarks[i], argv + 1);
  }
  g_printerr ("pongbench: no benchmark is called '%s'\nSee 'pongbench --help'.\n", first);
  return BENCH_EXIT_USAGE;
}
