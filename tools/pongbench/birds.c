/* pongbench birds: what birddetect finds in a clip that plays in real time, and what that costs. */
#include <gst/video/video.h>
#include <stdlib.h>

#include "gst/detect/regions.h"
#include "tools/common/plugin.h"
#include "tools/common/properties.h"
#include "tools/pongbench/bench.h"
#include "tools/pongbench/labels.h"
#include "tools/pongbench/options.h"
#include "tools/pongbench/report.h"
#include "tools/pongbench/usage.h"

#define MIN_SIDE 16

static const char summary[] = "Plays a clip through birddetect. Each frame is scored by the newest "
                              "result that reached an overlay.";

static const char examples[] =
    "Examples:\n"
    "  pongbench birds --clip gulls.mp4 --labels gulls.csv\n"
    "  pongbench birds --clip gulls.mp4 --size 1920x1080 --set model=yolox_nano.onnx\n";

typedef struct {
  char *clip, *labels;
  GStrv properties;
  BenchVideo size; /* 0 by 0: the clip's own */
  gboolean every_frame, json;
} Options;

typedef struct {
  const Options *options;
  GArray *labels;
  GstElement *pipeline;
  GAsyncQueue *results; /* a token for each that was posted */
  GstStructure *newest;
  GstVideoInfo clip;
  BenchScore score;
  guint frames, late_frames, result_count;
  double streaming_ms;
  BenchStopwatch all;
} Run;

static void
clear_options (Options *options)
{
  g_free (options->clip);
  g_free (options->labels);
  g_strfreev (options->properties);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, clear_options)

static void
clear_run (Run *run)
{
  /* decodebin can fail to stop while it is still giving up on a file that is no video. */
  if (run->pipeline &&
      gst_element_set_state (run->pipeline, GST_STATE_NULL) == GST_STATE_CHANGE_FAILURE)
    gst_element_set_state (run->pipeline, GST_STATE_NULL);
  gst_clear_object (&run->pipeline);
  gst_clear_structure (&run->newest);
  g_clear_pointer (&run->labels, g_array_unref);
  g_async_queue_unref (run->results);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Run, clear_run)

static gboolean
parse_options (Options *options, char **argv, GError **error)
{
  const BenchOption table[] = {
    { "clip", "FILE", "The video to play", &options->clip, .arg = G_OPTION_ARG_FILENAME },
    { "labels", "FILE", "Its birds, as lines of frame,x,y,w,h", &options->labels,
        .arg = G_OPTION_ARG_FILENAME },
    { "size", "WxH", "Stretch the clip to this size", &options->size, bench_read_size, MIN_SIDE },
    { "set", "NAME=VALUE", "Set a property of birddetect; may be repeated", &options->properties,
        .arg = G_OPTION_ARG_FILENAME_ARRAY },
    { "every-frame", NULL, "Wait for each frame's result, in place of real time",
        &options->every_frame, .arg = G_OPTION_ARG_NONE },
    { NULL },
  };

  if (!bench_parse_options (table, &options->json, summary, examples, argv, error))
    return FALSE;
  if (!options->clip)
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, "--clip is missing");
  return options->clip != NULL;
}

static void
on_result (GstBus *bus, GstMessage *message, Run *run)
{
  if (gst_message_has_name (message, PONG_REGIONS_NAME))
    g_async_queue_push (run->results, run);
}

static void
keep_result (Run *run, const GstStructure *result)
{
  gst_clear_structure (&run->newest);
  run->newest = gst_structure_copy (result);
  run->result_count++;
}

static GstPadProbeReturn
on_decoded (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  GstCaps *caps;

  if (GST_EVENT_TYPE (info->data) == GST_EVENT_CAPS) {
    gst_event_parse_caps (info->data, &caps);
    gst_video_info_from_caps (&((Run *) data)->clip, caps);
  }
  return GST_PAD_PROBE_OK;
}

static GstPadProbeReturn
on_frame_in (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  Run *run = data;

  if (run->frames == 0)
    bench_stopwatch_start (&run->all);
  run->streaming_ms -= bench_thread_cpu_ms ();
  return GST_PAD_PROBE_OK;
}

/* A frame comes as the one before is shown, so it has a whole period to reach the sink. */
static gboolean
is_late (GstPad *pad, GstBuffer *buffer)
{
  g_autoptr (GstEvent) event = gst_pad_get_sticky_event (pad, GST_EVENT_SEGMENT, 0);
  GstClockTime now = gst_element_get_current_running_time (GST_PAD_PARENT (pad));
  const GstSegment *segment;

  gst_event_parse_segment (event, &segment);
  return GST_CLOCK_TIME_IS_VALID (now) &&
      now > gst_segment_to_running_time (segment, GST_FORMAT_TIME, GST_BUFFER_PTS (buffer));
}

static GstPadProbeReturn
on_frame_out (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  Run *run = data;

  run->streaming_ms += bench_thread_cpu_ms ();

  const GstStructure *result = pong_regions_next (info->data, &(gpointer){ NULL });

  if (result)
    keep_result (run, result);
  if (run->options->every_frame)
    g_async_queue_pop (run->results);
  else
    run->late_frames += is_late (pad, info->data);
  if (run->labels) {
    bench_labels_score (
        run->labels, run->frames, run->clip.width, run->clip.height, run->newest, &run->score);
  }
  run->frames++;
  return GST_PAD_PROBE_OK;
}

static void
probe (Run *run, const char *name, const char *side, GstPadProbeType type, GstPadProbeCallback call)
{
  g_autoptr (GstElement) element = gst_bin_get_by_name (GST_BIN (run->pipeline), name);
  g_autoptr (GstPad) pad = gst_element_get_static_pad (element, side);

  gst_pad_add_probe (pad, type, call, run, NULL);
}

static gboolean
build (Run *run, GError **error)
{
  const Options *options = run->options;
  g_autofree char *size = options->size.width
      ? g_strdup_printf (
            ",width=%d,height=%d,pixel-aspect-ratio=1/1", options->size.width, options->size.height)
      : g_strdup ("");
  g_autofree char *description = g_strdup_printf (
      "filesrc name=file ! decodebin ! videoconvert name=decoded ! videoscale add-borders=false ! "
      "video/x-raw%s ! queue max-size-bytes=0 max-size-buffers=8 ! "
      "birddetect name=detector ! fakesink sync=%d",
      size, !options->every_frame);

  run->pipeline = gst_parse_launch_full (description, NULL, GST_PARSE_FLAG_FATAL_ERRORS, error);
  if (!run->pipeline)
    return FALSE;

  g_autoptr (GstElement) detector = gst_bin_get_by_name (GST_BIN (run->pipeline), "detector");
  GstBus *bus = GST_ELEMENT_BUS (run->pipeline);

  gst_child_proxy_set (GST_CHILD_PROXY (run->pipeline), "file::location", options->clip, NULL);
  gst_bus_enable_sync_message_emission (bus);
  g_signal_connect (bus, "sync-message::element", G_CALLBACK (on_result), run);
  probe (run, "decoded", "sink", GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, on_decoded);
  probe (run, "detector", "sink", GST_PAD_PROBE_TYPE_BUFFER, on_frame_in);
  probe (run, "detector", "src", GST_PAD_PROBE_TYPE_BUFFER, on_frame_out);
  return set_properties (detector, options->properties, error);
}

static gboolean
play (Run *run, GError **error)
{
  gst_element_set_state (run->pipeline, GST_STATE_PLAYING);

  g_autoptr (GstMessage) end = gst_bus_timed_pop_filtered (
      GST_ELEMENT_BUS (run->pipeline), GST_CLOCK_TIME_NONE, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);

  bench_stopwatch_stop (&run->all);
  if (GST_MESSAGE_TYPE (end) == GST_MESSAGE_EOS)
    return TRUE;
  gst_message_parse_error (end, error, NULL);
  g_prefix_error (error, "cannot play %s: ", run->options->clip);
  return FALSE;
}

static json_t *
make_report (const Run *run)
{
  const BenchScore *score = &run->score;
  json_t *report = json_pack (
      "{ss si si}", "benchmark", "birds", "frames", run->frames, "late_frames", run->late_frames);

  bench_report_set_figure (report, "results_a_second", 1000 * run->result_count / run->all.wall_ms);
  bench_report_set_figure (report, "streaming_ms", run->streaming_ms / run->frames);
  bench_report_set_figure (report, "cpu_ms", run->all.cpu_ms / run->frames);
  if (run->labels) {
    bench_report_set_figure (report, "labelled", score->labelled);
    bench_report_set_figure (report, "reported", score->reported);
    bench_report_set_figure (
        report, "found_percent", 100.0 * score->matched / MAX (score->labelled, 1));
    bench_report_set_figure (report, "false_percent",
        100.0 * (score->reported - score->matched) / MAX (score->reported, 1));
  }
  return report;
}

static void
print_table (const json_t *report)
{
  static const struct {
    const char *key, *title;
    int decimals;
  } rows[] = {
    { "frames", "frames" },
    { "late_frames", "late at the sink" },
    { "results_a_second", "results a second", 1 },
    { "streaming_ms", "ms a frame on the stream", 2 },
    { "cpu_ms", "CPU ms a frame, with decoding", 1 },
    { "labelled", "birds labelled" },
    { "found_percent", "% of them found", 1 },
    { "reported", "birds reported" },
    { "false_percent", "% of them false", 1 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++) {
    if (json_object_get (report, rows[i].key)) {
      g_print ("%8.*f  %s\n", rows[i].decimals, bench_report_get_figure (report, rows[i].key),
          rows[i].title);
    }
  }
}

int
bench_birds_main (char **argv)
{
  g_auto (Options) options = { 0 };
  g_auto (Run) run = { &options, .results = g_async_queue_new () };
  g_autoptr (GError) error = NULL;

  if (!parse_options (&options, argv, &error) || !gst_init_check (NULL, NULL, &error) ||
      !load_own_plugin (&error))
    return bench_fail (error);
  if (options.labels)
    run.labels = bench_labels_read (options.labels, &error);
  if (error || !build (&run, &error) || !play (&run, &error))
    return bench_fail (error);

  g_autoptr (json_t) report = make_report (&run);

  (options.json ? bench_report_print_json : print_table) (report);
  return EXIT_SUCCESS;
}
