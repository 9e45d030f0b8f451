/**
 * SECTION:gstpongdetector
 * @title: GstPongDetector
 *
 * Base class for elements that look for things in video without holding it up. A thread works on
 * a copy of the newest frame. What it finds is posted on the bus, and rides on the next frame to
 * the overlay.
 */

#include "gst/gstpongdetector.h"

GST_DEBUG_CATEGORY_STATIC (gst_pong_detector_debug);
#define GST_CAT_DEFAULT gst_pong_detector_debug

/* Seconds a frame, for video with neither timestamps nor a frame rate. */
#define USUAL_PERIOD (1.0 / 30)

/* In seconds. */
#define MAX_PREDICTION 0.25

#define FORMATS                                                                                    \
  "{ I420, NV12, YV12, NV21, Y42B, NV16, Y444, GRAY8, YUY2, UYVY, RGBA, BGRA, RGBx, BGRx, RGB, "   \
  "BGR }"

static GstStaticPadTemplate sink_template = GST_STATIC_PAD_TEMPLATE (
    "sink", GST_PAD_SINK, GST_PAD_ALWAYS, GST_STATIC_CAPS (GST_VIDEO_CAPS_MAKE (FORMATS)));
static GstStaticPadTemplate src_template = GST_STATIC_PAD_TEMPLATE (
    "src", GST_PAD_SRC, GST_PAD_ALWAYS, GST_STATIC_CAPS (GST_VIDEO_CAPS_MAKE (FORMATS)));

typedef struct {
  GArray *regions; /* NULL if there is no result */
  GstClockTime time;
  double seconds;
} Result;

typedef struct {
  GstVideoInfo info;
  GThread *worker;
  PongStill filling; /* the streaming thread's */
  double seconds;    /* likewise */

  GMutex lock; /* guards the rest; it is held only to swap */
  GCond changed;
  PongStill newest;
  guint flushes;
  gboolean is_fresh, stopping;
  Result found;
} GstPongDetectorPrivate;

#define parent_class gst_pong_detector_parent_class
G_DEFINE_ABSTRACT_TYPE_WITH_CODE (GstPongDetector, gst_pong_detector, GST_TYPE_BASE_TRANSFORM,
    G_ADD_PRIVATE (GstPongDetector)
        GST_DEBUG_CATEGORY_INIT (GST_CAT_DEFAULT, "pongdetector", 0, "Detectors for game overlays"))

static GstPongDetectorPrivate *
get_private (gpointer self)
{
  return gst_pong_detector_get_instance_private (GST_PONG_DETECTOR (self));
}

static void
swap (PongStill *a, PongStill *b)
{
  PongStill was_a = *a;

  *a = *b;
  *b = was_a;
}

static gboolean
await_frame (GstPongDetectorPrivate *priv, PongStill *frame)
{
  g_mutex_lock (&priv->lock);
  while (!priv->is_fresh && !priv->stopping)
    g_cond_wait (&priv->changed, &priv->lock);
  swap (frame, &priv->newest);
  priv->is_fresh = FALSE;

  gboolean goes_on = !priv->stopping;

  g_mutex_unlock (&priv->lock);
  return goes_on;
}

static void
publish (gpointer self, const PongStill *frame, GArray *regions)
{
  GstPongDetectorPrivate *priv = get_private (self);
  GstStructure *found = pong_regions_to_structure (regions, frame->time);

  GST_LOG_OBJECT (self, "%" GST_PTR_FORMAT, found);
  g_mutex_lock (&priv->lock);
  g_clear_pointer (&priv->found.regions, g_array_unref);
  if (frame->flushes == priv->flushes)
    priv->found = (Result){ g_array_copy (regions), frame->time, frame->seconds };
  g_mutex_unlock (&priv->lock);
  gst_element_post_message (self, gst_message_new_element (self, found));
}

static gpointer
work (gpointer self)
{
  PongStill frame = { 0 };
  PongLuma luma = { 0 };

  while (await_frame (get_private (self), &frame)) {
    g_autoptr (GArray) regions = g_array_new (FALSE, FALSE, sizeof (PongRegion));

    pong_still_read_luma (&frame, &luma);
    GST_PONG_DETECTOR_GET_CLASS (self)->detect (self, &frame, &luma, regions);
    publish (self, &frame, regions);
  }
  gst_clear_buffer (&frame.buffer);
  g_free (luma.pixels);
  return NULL;
}

static void
stamp (GstBaseTransform *transform, PongStill *frame, GstClockTime timestamp)
{
  GstPongDetectorPrivate *priv = get_private (transform);
  const GstSegment *segment = &transform->segment;
  GstClockTime running = GST_CLOCK_TIME_NONE;

  frame->time = GST_CLOCK_TIME_NONE;
  if (segment->format == GST_FORMAT_TIME) {
    frame->time = gst_segment_to_stream_time (segment, GST_FORMAT_TIME, timestamp);
    running = gst_segment_to_running_time (segment, GST_FORMAT_TIME, timestamp);
  }
  if (GST_CLOCK_TIME_IS_VALID (running))
    priv->seconds = (double) running / GST_SECOND;
  else
    priv->seconds += priv->info.fps_n ? (double) priv->info.fps_d / priv->info.fps_n : USUAL_PERIOD;
  frame->seconds = priv->seconds;
}

static void
predict (Result *result, GstClockTime time, double seconds)
{
  double ahead = CLAMP (seconds - result->seconds, 0, MAX_PREDICTION);

  for (guint i = 0; i < result->regions->len; i++) {
    PongRegion *region = &g_array_index (result->regions, PongRegion, i);

    region->x = CLAMP (region->x + region->vx * ahead, 0, 1);
    region->y = CLAMP (region->y + region->vy * ahead, 0, 1);
  }
  result->time = time;
}

static GstFlowReturn
gst_pong_detector_transform_ip (GstBaseTransform *transform, GstBuffer *buffer)
{
  GstPongDetectorPrivate *priv = get_private (transform);

  /* Holding the buffer in place of a copy could starve a camera's few. */
  if (!pong_still_copy_picture (&priv->filling, &priv->info, buffer)) {
    GST_ELEMENT_WARNING (transform, STREAM, FORMAT, ("A frame could not be read."), (NULL));
    return GST_FLOW_OK;
  }
  stamp (transform, &priv->filling, GST_BUFFER_PTS (buffer));

  GstClockTime time = priv->filling.time;

  g_mutex_lock (&priv->lock);
  priv->filling.flushes = priv->flushes;
  swap (&priv->filling, &priv->newest);
  priv->is_fresh = TRUE;
  g_cond_signal (&priv->changed);
  Result found = priv->found;
  g_autoptr (GArray) regions = g_steal_pointer (&priv->found.regions);
  g_mutex_unlock (&priv->lock);

  if (!regions)
    return GST_FLOW_OK;
  if (GST_PONG_DETECTOR_GET_CLASS (transform)->predicts)
    predict (&found, time, priv->seconds);

  g_autoptr (GstStructure) structure = pong_regions_to_structure (regions, found.time);

  pong_regions_attach (buffer, structure);
  return GST_FLOW_OK;
}

/* What was found before a seek must not ride on a frame from after it. */
static gboolean
gst_pong_detector_sink_event (GstBaseTransform *transform, GstEvent *event)
{
  GstPongDetectorPrivate *priv = get_private (transform);

  if (GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_STOP) {
    g_mutex_lock (&priv->lock);
    priv->flushes++;
    g_clear_pointer (&priv->found.regions, g_array_unref);
    g_mutex_unlock (&priv->lock);
  }
  return GST_BASE_TRANSFORM_CLASS (parent_class)->sink_event (transform, event);
}

static gboolean
gst_pong_detector_set_caps (GstBaseTransform *transform, GstCaps *in_caps, GstCaps *out_caps)
{
  return gst_video_info_from_caps (&get_private (transform)->info, in_caps);
}

static gboolean
gst_pong_detector_start (GstBaseTransform *transform)
{
  GstPongDetectorPrivate *priv = get_private (transform);

  priv->stopping = priv->is_fresh = FALSE;
  priv->worker = g_thread_new ("pongdetector", work, transform);
  return TRUE;
}

static gboolean
gst_pong_detector_stop (GstBaseTransform *transform)
{
  GstPongDetectorPrivate *priv = get_private (transform);

  g_mutex_lock (&priv->lock);
  priv->stopping = TRUE;
  g_cond_signal (&priv->changed);
  g_mutex_unlock (&priv->lock);
  g_clear_pointer (&priv->worker, g_thread_join);

  g_clear_pointer (&priv->found.regions, g_array_unref);
  gst_clear_buffer (&priv->filling.buffer);
  gst_clear_buffer (&priv->newest.buffer);
  return TRUE;
}

static void
gst_pong_detector_finalize (GObject *object)
{
  GstPongDetectorPrivate *priv = get_private (object);

  g_cond_clear (&priv->changed);
  g_mutex_clear (&priv->lock);
  G_OBJECT_CLASS (parent_class)->finalize (object);
}

static void
gst_pong_detector_init (GstPongDetector *self)
{
  GstPongDetectorPrivate *priv = get_private (self);

  g_mutex_init (&priv->lock);
  g_cond_init (&priv->changed);
}

static void
gst_pong_detector_class_init (GstPongDetectorClass *klass)
{
  GstBaseTransformClass *transform_class = GST_BASE_TRANSFORM_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = gst_pong_detector_finalize;
  gst_element_class_add_static_pad_template (GST_ELEMENT_CLASS (klass), &sink_template);
  gst_element_class_add_static_pad_template (GST_ELEMENT_CLASS (klass), &src_template);
  transform_class->start = gst_pong_detector_start;
  transform_class->stop = gst_pong_detector_stop;
  transform_class->sink_event = gst_pong_detector_sink_event;
  transform_class->set_caps = gst_pong_detector_set_caps;
  transform_class->transform_ip = gst_pong_detector_transform_ip;
  gst_type_mark_as_plugin_api (GST_TYPE_PONG_DETECTOR, 0);
}
