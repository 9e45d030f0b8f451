/* The pipeline is appsrc ! CHAIN ! fakesink, with no queue, so one frame is under way at a time.
 * The stopwatch runs from when a frame is handed over until the next is asked for. That leaves
 * out the source's work and nothing else.
 *
 * A live chain works while the source does. There the stopwatch runs throughout, the source
 * thread's time is taken off, and that of helper processes is added. */
#include "tools/pongbench/trial.h"

#include <gst/app/app.h>

#include "gst/heap.h"
#include "tools/common/properties.h"
#include "tools/pongbench/footage.h"
#include "tools/pongbench/stage.h"
#include "tools/pongbench/usage.h"

#define FRAME_RATE 30
#define STALL_SECONDS 120
#define LIVE_STALL_SECONDS 10

/* Enough for pools to fill and for the driver to compile its shaders. A slow chain gets fewer. */
#define WARM_UP_FRAMES 10
#define MIN_WARM_UP_FRAMES 3
#define WARM_UP_US G_USEC_PER_SEC

typedef struct {
  const BenchTrial *trial;
  GstVideoInfo info;
  GstGLContext *context;
  BenchFootage *footage;
  int sent;
  int received; /* atomic */
  gint64 start_us, first_frame_us;
  gboolean warm;
  BenchStopwatch stopwatch;
  BenchCost cost;
  gpointer heap_anchor;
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

  if (run->trial->memory != BENCH_MEMORY_GL)
    return map_briefly (run, buffer, GST_MAP_READ);
  mapped = map_briefly (run, buffer, GST_MAP_READ | GST_MAP_GL);
  bench_stage_finish (run->context);
  return mapped;
}

static gboolean
choose_pool (Run *run, GstAppSrc *source)
{
  return run->sent > 0 || run->trial->memory != BENCH_MEMORY_OFFERED ||
      bench_footage_adopt_pool (run->footage, GST_BASE_SRC_PAD (source));
}

static void
send_frame (Run *run, GstAppSrc *source)
{
  g_autoptr (GstBuffer) buffer = NULL;

  if (!choose_pool (run, source)) {
    GST_ELEMENT_ERROR (source, RESOURCE, FAILED, ("the chain offers no pool"), (NULL));
    return;
  }
  buffer = bench_footage_take (run->footage, run->sent++);
  if (buffer && settle (run, buffer))
    gst_app_src_push_buffer (source, g_steal_pointer (&buffer));
  else
    GST_ELEMENT_ERROR (source, RESOURCE, FAILED, ("could not make a frame of this size"), (NULL));
}

static void
send_frame_for_free (Run *run, GstAppSrc *source)
{
  double before_ms;

  if (!run->trial->live) {
    send_frame (run, source);
    bench_stopwatch_start (&run->stopwatch);
    return;
  }
  bench_stopwatch_start (&run->stopwatch);
  before_ms = bench_thread_cpu_ms ();
  send_frame (run, source);
  run->stopwatch.cpu_ms -= bench_thread_cpu_ms () - before_ms;
}

static double
read_helpers_cpu_ms (void)
{
  return 1e3 * bench_sum_descendants (getpid (), bench_cpu_seconds);
}

static double
read_with_helpers (double (*measure) (pid_t))
{
  return measure (getpid ()) + bench_sum_descendants (getpid (), measure);
}

static gboolean
has_warmed_up (Run *run)
{
  int received = g_atomic_int_get (&run->received);

  return received >= WARM_UP_FRAMES ||
      (received >= MIN_WARM_UP_FRAMES &&
          g_get_monotonic_time () > run->first_frame_us + WARM_UP_US);
}

static void
begin_measuring (Run *run)
{
  run->warm = TRUE;
  run->cost.growth_mb = -read_with_helpers (bench_resident_mb);
  run->stopwatch.cpu_ms = -read_helpers_cpu_ms ();
}

static gboolean
has_measured_enough (const Run *run)
{
  return run->cost.frames == run->trial->frames ||
      (run->trial->seconds > 0 && run->stopwatch.wall_ms >= 1e3 * run->trial->seconds);
}

static void
end_measuring (Run *run)
{
  BenchCost *cost = &run->cost;

  cost->cpu_ms = (run->stopwatch.cpu_ms + read_helpers_cpu_ms ()) / cost->frames;
  cost->wall_ms = run->stopwatch.wall_ms / cost->frames;
  cost->first_frame_ms = (double) (run->first_frame_us - run->start_us) / 1e3;
  cost->growth_mb += read_with_helpers (bench_resident_mb);
  cost->peak_mb = read_with_helpers (bench_peak_resident_mb);
}

static void
on_need_data (GstAppSrc *source, guint length, Run *run)
{
  if (run->warm) {
    bench_stopwatch_stop (&run->stopwatch);
    run->cost.frames++;
  } else if (has_warmed_up (run)) {
    begin_measuring (run);
  }

  if (!run->warm) {
    send_frame (run, source);
  } else if (!has_measured_enough (run)) {
    send_frame_for_free (run, source);
  } else {
    /* A live chain would outlast the end of this stream. */
    end_measuring (run);
    gst_element_post_message (GST_ELEMENT (source),
        gst_message_new_application (GST_OBJECT (source), gst_structure_new_empty ("measured")));
    gst_app_src_end_of_stream (source);
  }
}

typedef struct {
  Run *run;
  GstBuffer *buffer;
  gboolean done;
} Upload;

static void
upload_on_gl_thread (GstGLContext *context, gpointer data)
{
  Upload *upload = data;

  upload->done = map_briefly (upload->run, upload->buffer, GST_MAP_READWRITE | GST_MAP_GL);
  pong_heap_anchor_frame (&upload->run->heap_anchor, upload->run->info.size);
}

/* The floor gets the overlay's savings too: one visit to the GL thread, and a heap that stays. */
static void
on_touch (GstElement *identity, GstBuffer *buffer, Run *run)
{
  Upload upload = { run, buffer, FALSE };

  gst_gl_context_thread_add (run->context, upload_on_gl_thread, &upload);
  if (!upload.done)
    GST_ELEMENT_ERROR (identity, RESOURCE, FAILED, ("could not upload a frame"), (NULL));
}

static void
on_frame_out (GstElement *sink, GstBuffer *buffer, GstPad *pad, Run *run)
{
  if (!settle (run, buffer)) {
    GST_ELEMENT_ERROR (sink, RESOURCE, READ, ("could not read a frame"), (NULL));
    return;
  }
  if (!run->first_frame_us)
    run->first_frame_us = g_get_monotonic_time ();
  g_atomic_int_inc (&run->received);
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
  if (!run->trial->tunes_heap)
    pong_heap_expect_frames (run->info.size);
  if (run->trial->prepare)
    run->trial->prepare (overlay, &run->info);
  return !overlay || set_properties (overlay, run->trial->properties, error);
}

/* Returns NULL if frames stop coming. */
static GstMessage *
wait_for_end (Run *run, GstElement *pipeline, int stall_seconds)
{
  g_autoptr (GstBus) bus = gst_element_get_bus (pipeline);
  GstMessage *end;
  int received;

  do {
    received = g_atomic_int_get (&run->received);
    end = gst_bus_timed_pop_filtered (
        bus, stall_seconds * GST_SECOND, GST_MESSAGE_APPLICATION | GST_MESSAGE_ERROR);
  } while (!end && g_atomic_int_get (&run->received) > received);
  return end;
}

static gboolean
play (Run *run, GstElement *pipeline, GError **error)
{
  int stall_seconds = run->trial->live ? LIVE_STALL_SECONDS : STALL_SECONDS;
  g_autoptr (GstMessage) end = NULL;

  run->start_us = g_get_monotonic_time ();
  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  end = wait_for_end (run, pipeline, stall_seconds);
  if (!end) {
    /* Stopping it would hang too, so it is left for the end of the process. */
    gst_object_ref (pipeline);
    g_set_error (error, GST_STREAM_ERROR, GST_STREAM_ERROR_FAILED, "no frame came out for %d s",
        stall_seconds);
    return FALSE;
  }
  gst_element_set_state (pipeline, GST_STATE_NULL);

  if (GST_MESSAGE_TYPE (end) == GST_MESSAGE_ERROR) {
    gst_message_parse_error (end, error, NULL);
    return FALSE;
  }
  if (!run->trial->live && run->received != run->sent) {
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
  footage = bench_footage_new (&run.info, trial->memory == BENCH_MEMORY_GL ? context : NULL);
  run.footage = footage;
  pipeline = make_pipeline (&run, error);
  if (!pipeline || !configure (&run, pipeline, error) || !play (&run, pipeline, error))
    return FALSE;

  g_free (run.heap_anchor);
  *cost = run.cost;
  return TRUE;
}
