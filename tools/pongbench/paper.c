/* pongbench paper: what papertrack costs on noisy video of a table with every sheet on it. */
#include <stdlib.h>

#include "tools/common/paper-game.h"
#include "tools/common/plugin.h"
#include "tools/pongbench/bench.h"
#include "tools/pongbench/options.h"
#include "tools/pongbench/report.h"
#include "tools/pongbench/usage.h"

#define MAX_FRAMES 100000
#define WARM_UP_FRAMES 5
#define PATIENCE (60 * GST_SECOND)

static const char summary[] =
    "Gives papertrack one frame at a time, with seven sheets, perspective, blur and sensor noise.";

static const char examples[] = "Examples:\n"
                               "  pongbench paper\n"
                               "  pongbench paper --frames 30 --json\n";

static const int sizes[][2] = { { 1280, 720 }, { 1920, 1080 } };

typedef struct {
  int frames;
  gboolean json;
} Options;

typedef struct {
  BenchStopwatch all;
  double streaming_ms;
  guint sheets_found;
} Cost;

static gboolean
parse_options (Options *options, char **argv, GError **error)
{
  const BenchOption table[] = {
    { "frames", "N", "Frames at each size (200)", &options->frames, bench_read_count, MAX_FRAMES },
    { NULL },
  };

  return bench_parse_options (table, &options->json, summary, examples, argv, error);
}

/* This thread is the streaming thread, so that its share can be read off its own clock. */
static GstPad *
start_stream (GstElement *pipeline, int width, int height)
{
  GstPad *pad = gst_bin_find_unlinked_pad (GST_BIN (pipeline), GST_PAD_SINK);
  g_autoptr (GstCaps) caps =
      gst_caps_new_simple ("video/x-raw", "format", G_TYPE_STRING, "GRAY8", "width", G_TYPE_INT,
          width, "height", G_TYPE_INT, height, "framerate", GST_TYPE_FRACTION, 0, 1, NULL);
  GstSegment segment;

  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  gst_segment_init (&segment, GST_FORMAT_TIME);
  gst_pad_send_event (pad, gst_event_new_stream_start ("paper"));
  gst_pad_send_event (pad, gst_event_new_caps (caps));
  gst_pad_send_event (pad, gst_event_new_segment (&segment));
  return pad;
}

static gboolean
track_frame (GstElement *pipeline, GstPad *pad, const Grey *frame, Cost *cost)
{
  GstBuffer *buffer = gst_buffer_new_memdup (frame->pixels, (gsize) frame->width * frame->height);

  bench_stopwatch_start (&cost->all);
  cost->streaming_ms -= bench_thread_cpu_ms ();
  gst_pad_chain (pad, buffer);
  cost->streaming_ms += bench_thread_cpu_ms ();

  g_autoptr (GstMessage) result =
      gst_bus_timed_pop_filtered (GST_ELEMENT_BUS (pipeline), PATIENCE, GST_MESSAGE_ELEMENT);

  bench_stopwatch_stop (&cost->all);
  if (result)
    cost->sheets_found += gst_value_array_get_size (
        gst_structure_get_value (gst_message_get_structure (result), "regions"));
  return result != NULL;
}

static gboolean
measure (GstElement *pipeline, int width, int height, int frames, Cost *cost)
{
  g_autoptr (Tabletop) tabletop = tabletop_new (width, height, tabletop_wide_view, NULL);
  g_autoptr (PaperGame) game = paper_game_new (NULL);
  g_autoptr (GstPad) pad = start_stream (pipeline, width, height);
  gboolean answers = TRUE;
  Cost warm_up = { 0 };

  for (int i = -WARM_UP_FRAMES; answers && i < frames; i++) {
    paper_game_move (game, i / 30.0);
    answers = track_frame (
        pipeline, pad, tabletop_film (tabletop, game->sheets, N_SHEETS), i < 0 ? &warm_up : cost);
  }
  gst_element_set_state (pipeline, GST_STATE_NULL);
  return answers;
}

static json_t *
make_row (int width, int height, int frames, const Cost *cost)
{
  json_t *row = json_pack ("{si si}", "width", width, "height", height);

  bench_report_set_figure (row, "cpu_ms", cost->all.cpu_ms / frames);
  bench_report_set_figure (row, "frames_a_second", 1000.0 * frames / cost->all.cpu_ms);
  bench_report_set_figure (row, "streaming_ms", cost->streaming_ms / frames);
  bench_report_set_figure (row, "sheets_found", (double) cost->sheets_found / frames);
  return row;
}

static json_t *
make_report (int frames, GError **error)
{
  g_autoptr (GstElement) pipeline = gst_parse_launch_full (
      "papertrack ! fakesink async=false", NULL, GST_PARSE_FLAG_FATAL_ERRORS, error);
  g_autoptr (json_t) rows = json_array ();

  if (!pipeline)
    return NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++) {
    Cost cost = { 0 };

    if (!measure (pipeline, sizes[i][0], sizes[i][1], frames, &cost)) {
      g_set_error (error, GST_STREAM_ERROR, GST_STREAM_ERROR_FAILED, "papertrack gave no result");
      return NULL;
    }
    json_array_append_new (rows, make_row (sizes[i][0], sizes[i][1], frames, &cost));
  }
  return json_pack ("{ss si sO}", "benchmark", "paper", "frames", frames, "sizes", rows);
}

static void
print_table (const json_t *report)
{
  const json_t *rows = json_object_get (report, "sizes");

  g_print ("size   CPU ms  frames a second  ms on the stream  sheets found, of %d\n", N_SHEETS);
  for (size_t i = 0; i < json_array_size (rows); i++) {
    const json_t *row = json_array_get (rows, i);

    g_print ("%4.0fp %7.2f %16.0f %17.2f %19.2f\n", bench_report_get_figure (row, "height"),
        bench_report_get_figure (row, "cpu_ms"), bench_report_get_figure (row, "frames_a_second"),
        bench_report_get_figure (row, "streaming_ms"),
        bench_report_get_figure (row, "sheets_found"));
  }
}

int
bench_paper_main (char **argv)
{
  Options options = { .frames = 200 };
  g_autoptr (GError) error = NULL;

  if (!parse_options (&options, argv, &error) || !gst_init_check (NULL, NULL, &error) ||
      !load_own_plugin (&error))
    return bench_fail (error);

  g_autoptr (json_t) report = make_report (options.frames, &error);

  if (!report)
    return bench_fail (error);
  (options.json ? bench_report_print_json : print_table) (report);
  return EXIT_SUCCESS;
}
