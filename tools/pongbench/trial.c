/* The pipeline is appsrc ! CHAIN ! fakesink, with no queue, so one frame is under way at a time.
 * The stopwatch runs from when a frame is handed over until the next is asked for. That leaves
 * out the source's work and nothing else. */
#include "tools/pongbench/trial.h"

#include <gst/app/app.h>

#include "tools/common/properties.h"
#include "tools/pongbench/footage.h"
#include "tools/pongbench/stage.h"
#include "tools/pongbench/usage.h"

#define FRAME_RATE 30

typedef struct {
  const BenchTrial *trial;
  GstVideoInfo info;
  GstGLContext *context;
  BenchFootage *footage;
  int sent, received;
  BenchStopwatch stopwatch;
  double warm_mb, final_mb;
} Run;

static gboolean
map_briefly (Run *run, GstBuffer *buffer, GstMapFlags flags)
{
  GstVideoFrame frame;

  if (!gst_video_frame_map (&frame, &run->info, buffer, flags))
    return FALSE;
  gst_video_frame_unmap (&frame);
  return TRUE;
}

/* GL memory transfers only when it is mapped, and GL draws only when it must. This waits until the
 * pixels really are where the caps say. */
static gboolean
settle (Run *run, GstBuffer *buffer)
{
  gboolean mapped;

  if (!run->trial->in_gl)
    return map_briefly (run, buffer, GST_MAP_READ);
  mapped = map_briefly (run, buffer, GST_MAP_READ | GST_MAP_GL);
  bench_stage_finish (run->context);
  return mapped;
}

static void
send_frame (Run *run, GstAppSrc *source)
{
  g_autoptr (GstBuffer) buffer = bench_footage_take (run->footage, run->sent++);

  if (buffer && settle (run, buffer))
    gst_app_src_push_buffer (source, g_steal_pointer (&buffer));
  else
    GST_ELEMENT_ERROR (source, RESOURCE, FAILED, ("could not make a frame of this size"), (NULL));
}

static void
on_need_data (GstAppSrc *source, guint length, Run *run)
{
  int measured = run->sent - BENCH_WARM_UP_FRAMES;

  if (measured > 0)
    bench_stopwatch_stop (&run->stopwatch);
  if (measured == 0)
    run->warm_mb = bench_resident_mb (getpid ());
  if (measured == run->trial->frames) {
    run->final_mb = bench_resident_mb (getpid ());
    gst_app_src_end_of_stream (source);
    return;
  }

  send_frame (run, source);
  if (measured >= 0)
    bench_stopwatch_start (&run->stopwatch);
}

static void
on_touch (GstElement *identity, GstBuffer *buffer, Run *run)
{
  if (!map_briefly (run, buffer, GST_MAP_READWRITE | GST_MAP_GL))
    GST_ELEMENT_ERROR (identity, RESOURCE, FAILED, ("could not upload a frame"), (NULL));
}

static void
on_frame_out (GstElement *sink, GstBuffer *buffer, GstPad *pad, Run *run)
{
  if (settle (run, buffer))
    run->received++;
}

static void
connect_by_name (
    GstElement *pipeline, const char *name, const char *signal, GCallback callback, Run *run)
{
  g_autoptr (GstElement) element = gst_bin_get_by_name (GST_BIN (pipeline), name);

  if (element)
    g_signal_connect (element, signal, callback, run);
}

static GstElement *
make_pipeline (Run *run, GError **error)
{
  g_autofree char *caps = gst_caps_to_string (bench_footage_get_caps (run->footage));
  g_autofree char *description =
      g_strdup_printf ("appsrc name=source format=time caps=\"%s\" ! %s ! capsfilter caps=\"%s\" ! "
                       "fakesink name=sink signal-handoffs=true enable-last-sample=false",
          caps, run->trial->chain, caps);
  GstElement *pipeline =
      gst_parse_launch_full (description, NULL, GST_PARSE_FLAG_FATAL_ERRORS, error);

  if (!pipeline)
    return NULL;
  connect_by_name (pipeline, "source", "need-data", G_CALLBACK (on_need_data), run);
  connect_by_name (pipeline, "touch", "handoff", G_CALLBACK (on_touch), run);
  connect_by_name (pipeline, "sink", "handoff", G_CALLBACK (on_frame_out), run);
  return gst_object_ref_sink (pipeline);
}

static gboolean
configure (Run *run, GstElement *pipeline, GError **error)
{
  g_autoptr (GstElement) overlay = gst_bin_get_by_name (GST_BIN (pipeline), "overlay");

  bench_stage_share (run->context, pipeline);
  return !overlay || set_properties (overlay, run->trial->properties, error);
}

static gboolean
play (Run *run, GstElement *pipeline, GError **error)
{
  g_autoptr (GstBus) bus = gst_element_get_bus (pipeline);
  g_autoptr (GstMessage) end = NULL;

  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  end = gst_bus_timed_pop_filtered (bus, GST_CLOCK_TIME_NONE, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);
  gst_element_set_state (pipeline, GST_STATE_NULL);

  if (GST_MESSAGE_TYPE (end) == GST_MESSAGE_ERROR) {
    gst_message_parse_error (end, error, NULL);
    return FALSE;
  }
  if (run->received != run->sent) {
    g_set_error (error, GST_STREAM_ERROR, GST_STREAM_ERROR_FAILED, "only %d of %d frames came out",
        run->received, run->sent);
    return FALSE;
  }
  return TRUE;
}

gboolean
bench_trial_run (const BenchTrial *trial, BenchCost *cost, GError **error)
{
  g_autoptr (GstGLContext) context = bench_stage_open (error);
  g_autoptr (BenchFootage) footage = NULL;
  g_autoptr (GstElement) pipeline = NULL;
  Run run = { .trial = trial, .context = context };

  if (!context)
    return FALSE;

  gst_video_info_set_format (&run.info, trial->format, trial->width, trial->height);
  run.info.fps_n = FRAME_RATE;
  footage = bench_footage_new (&run.info, trial->in_gl ? context : NULL);
  run.footage = footage;
  pipeline = make_pipeline (&run, error);
  if (!pipeline || !configure (&run, pipeline, error) || !play (&run, pipeline, error))
    return FALSE;

  *cost = (BenchCost){
    .wall_ms = run.stopwatch.wall_ms / trial->frames,
    .cpu_ms = run.stopwatch.cpu_ms / trial->frames,
    .peak_mb = bench_peak_resident_mb (getpid ()),
    .growth_mb = run.final_mb - run.warm_mb,
  };
  return TRUE;
}
