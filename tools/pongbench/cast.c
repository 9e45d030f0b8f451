/* pongbench cast: what pongcast keeps up with and costs, from its source to a receiver. */
#include <stdlib.h>

#include "tools/pongbench/bench.h"
#include "tools/pongbench/options.h"
#include "tools/pongbench/table.h"
#include "tools/pongbench/transmission.h"

#define MIN_SIDE 64

static const char summary[] =
    "Runs pongcast to a file, and by SRT to a receiver on loopback, and counts the frames that\n"
    "arrive.";

static const char examples[] = "Examples:\n"
                               "  pongbench cast\n"
                               "  pongbench cast --game ducks --clip birds.mp4 --size 1280x720\n";

typedef struct {
  BenchTransmission transmission;
  GArray *sizes; /* of BenchVideo, less the rate */
  char *clip;
  gboolean json;
} Options;

static void
options_clear (Options *options)
{
  g_array_unref (options->sizes);
  g_free (options->clip);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

static gboolean
read_clip (const BenchOption *option, const char *text, GError **error)
{
  Options *options = option->value;

  g_free (options->clip);
  /* In full, so that pongcast cannot take it for the name of another source. */
  options->transmission.input = options->clip = g_canonicalize_filename (text, NULL);
  return g_file_test (options->clip, G_FILE_TEST_IS_REGULAR) ||
      bench_refuse_value (error, "no such file");
}

static gboolean
parse_options (Options *options, char **argv, GError **error)
{
  const BenchOption table[] = {
    { "game", "pong|ducks", "The game (pong)", &options->transmission.game, bench_read_game },
    { "clip", "FILE", "The video under it (moving colour bars)", options, read_clip },
    { "size", "WxH", "Frame size; may be repeated (640x360, 1280x720 and 1920x1080)",
        options->sizes, bench_read_sizes, MIN_SIDE },
    { "fps", "N", "Frames a second (30)", &options->transmission.video.fps, bench_read_count,
        BENCH_MAX_FPS },
    { "seconds", "N", "How long each case lasts (8)", &options->transmission.seconds,
        bench_read_count, BENCH_MAX_SECONDS },
    { NULL },
  };

  return bench_parse_options (table, &options->json, summary, examples, argv, error);
}

static gboolean
measure_size (BenchTransmission transmission, const BenchVideo *size, json_t *rows, GError **error)
{
  transmission.video.width = size->width;
  transmission.video.height = size->height;
  for (transmission.by_srt = FALSE; transmission.by_srt <= TRUE; transmission.by_srt++) {
    BenchCastFigures figures;

    if (!bench_transmission_measure (&transmission, &figures, error))
      return FALSE;
    json_array_append_new (rows,
        json_pack ("{so sf sf sf sf}", "name",
            json_sprintf (
                "%dx%d/%s", size->width, size->height, transmission.by_srt ? "srt" : "file"),
            "delivered_fps", figures.fps, "cores", figures.cores, "first_byte_ms",
            figures.first_byte_ms, "peak_mb", figures.peak_mb));
  }
  return TRUE;
}

static void
print_table (const json_t *report)
{
  static const BenchColumn columns[] = {
    { "delivered_fps", "frames/s", 1 },
    { "cores", "cores", 2 },
    { "first_byte_ms", "first byte ms", 0 },
    { "peak_mb", "peak MB", 0 },
    { NULL },
  };

  g_print ("pongcast with %s on %s, asked for %.0f frames a second\n\n",
      bench_report_get_text (report, "game"), bench_report_get_text (report, "input"),
      bench_report_get_figure (report, "fps"));
  bench_table_print (report, columns);
}

int
bench_cast_main (char **argv)
{
  static const BenchVideo usual_sizes[] = { { 640, 360 }, { 1280, 720 }, { 1920, 1080 } };
  g_auto (Options) options = {
    { .video.fps = 30, .game = &bench_pong, .input = "test", .seconds = 8 },
    g_array_new (FALSE, FALSE, sizeof (BenchVideo)),
  };
  const BenchTransmission *transmission = &options.transmission;
  g_autoptr (GError) error = NULL;
  g_autoptr (json_t) rows = json_array ();

  if (!parse_options (&options, argv, &error) || !gst_init_check (NULL, NULL, &error))
    return bench_fail (error);
  if (options.sizes->len == 0)
    g_array_append_vals (options.sizes, usual_sizes, G_N_ELEMENTS (usual_sizes));
  for (guint i = 0; i < options.sizes->len; i++) {
    if (!measure_size (*transmission, &g_array_index (options.sizes, BenchVideo, i), rows, &error))
      return bench_fail (error);
  }

  g_autofree char *input = g_filename_display_basename (transmission->input);
  g_autoptr (json_t) report = json_pack ("{ss ss ss si sO}", "benchmark", "cast", "game",
      transmission->game->name, "input", input, "fps", transmission->video.fps, "cases", rows);

  (options.json ? bench_report_print_json : print_table) (report);
  return EXIT_SUCCESS;
}
