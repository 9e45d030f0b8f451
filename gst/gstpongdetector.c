/**
 * SECTION:gstpongdetector
 * @title: GstPongDetector
 *
 * Base class for elements that look for things in video without holding it up. A thread works on
 * a copy of the newest frame. What it finds is posted on the bus, and rides on the next frame to
 * the overlay.
 */

#include "gst/gstpongdetector.h"

#include <string.h>

GST_DEBUG_CATEGORY_STATIC (gst_pong_detector_debug);
#define GST_CAT_DEFAULT gst_pong_detector_debug

#define FORMATS                                                                                    \
  "{ I420, NV12, YV12, NV21, Y42B, NV16, Y444, GRAY8, YUY2, UYVY, RGBA, BGRA, RGBx, BGRx, RGB, "   \
  "BGR }"

static GstStaticPadTemplate sink_template = GST_STATIC_PAD_TEMPLATE (
    "sink", GST_PAD_SINK, GST_PAD_ALWAYS, GST_STATIC_CAPS (GST_VIDEO_CAPS_MAKE (FORMATS)));
static GstStaticPadTemplate src_template = GST_STATIC_PAD_TEMPLATE (
    "src", GST_PAD_SRC, GST_PAD_ALWAYS, GST_STATIC_CAPS (GST_VIDEO_CAPS_MAKE (FORMATS)));

typedef struct {
  GstVideoInfo info;
  GThread *worker;
  PongLuma filling; /* the streaming thread's */

  GMutex lock; /* guards the rest; it is held only to swap */
  GCond changed;
  PongLuma newest;
  gboolean is_fresh, stopping;
  GstStructure *found;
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
swap (PongLuma *a, PongLuma *b)
{
  PongLuma was_a = *a;

  *a = *b;
  *b = was_a;
}

static gboolean
await_frame (GstPongDetectorPrivate *priv, PongLuma *luma)
{
  g_mutex_lock (&priv->lock);
  while (!priv->is_fresh && !priv->stopping)
    g_cond_wait (&priv->changed, &priv->lock);
  swap (luma, &priv->newest);
  priv->is_fresh = FALSE;

  gboolean goes_on = !priv->stopping;

  g_mutex_unlock (&priv->lock);
  return goes_on;
}

static gpointer
work (gpointer self)
{
  GstPongDetectorPrivate *priv = get_private (self);
  PongLuma luma = { 0 };

  while (await_frame (priv, &luma)) {
    g_autoptr (GArray) regions = g_array_new (FALSE, FALSE, sizeof (PongRegion));

    GST_PONG_DETECTOR_GET_CLASS (self)->detect (self, &luma, regions);

    GstStructure *found = pong_regions_to_structure (regions, luma.time);

    GST_LOG_OBJECT (self, "%" GST_PTR_FORMAT, found);
    g_mutex_lock (&priv->lock);
    gst_clear_structure (&priv->found);
    priv->found = gst_structure_copy (found);
    g_mutex_unlock (&priv->lock);
    gst_element_post_message (self, gst_message_new_element (self, found));
  }
  g_free (luma.pixels);
  return NULL;
}

/* Green stands in for the brightness of RGB. */
static void
copy_luma (PongLuma *luma, const GstVideoFrame *frame)
{
  const GstVideoInfo *info = &frame->info;
  guint component = GST_VIDEO_INFO_IS_RGB (info) ? GST_VIDEO_COMP_G : GST_VIDEO_COMP_Y;
  gssize step = GST_VIDEO_FRAME_COMP_PSTRIDE (frame, component);

  if (luma->width != info->width || luma->height != info->height)
    luma->pixels = g_realloc_n (luma->pixels, info->width, info->height);
  luma->width = info->width;
  luma->height = info->height;
  luma->pixel_aspect = info->par_n > 0 ? (double) info->par_n / info->par_d : 1;

  for (gssize y = 0, width = info->width; y < info->height; y++) {
    const guint8 *from = GST_VIDEO_FRAME_COMP_DATA (frame, component) +
        y * GST_VIDEO_FRAME_COMP_STRIDE (frame, component);
    guint8 *to = luma->pixels + y * width;

    if (step == 1)
      memcpy (to, from, width);
    for (gssize x = 0; step != 1 && x < width; x++)
      to[x] = from[x * step];
  }
}

static GstFlowReturn
gst_pong_detector_transform_ip (GstBaseTransform *transform, GstBuffer *buffer)
{
  GstPongDetectorPrivate *priv = get_private (transform);
  GstVideoFrame frame;

  /* Holding the buffer in place of a copy could starve a camera's few. */
  if (!gst_video_frame_map (
          &frame, &priv->info, buffer, GST_MAP_READ | GST_VIDEO_FRAME_MAP_FLAG_NO_REF)) {
    GST_ELEMENT_WARNING (transform, STREAM, FORMAT, ("A frame could not be read."), (NULL));
    return GST_FLOW_OK;
  }
  copy_luma (&priv->filling, &frame);
  gst_video_frame_unmap (&frame);
  priv->filling.time = transform->segment.format == GST_FORMAT_TIME
      ? gst_segment_to_stream_time (&transform->segment, GST_FORMAT_TIME, GST_BUFFER_PTS (buffer))
      : GST_CLOCK_TIME_NONE;

  g_mutex_lock (&priv->lock);
  swap (&priv->filling, &priv->newest);
  priv->is_fresh = TRUE;
  g_cond_signal (&priv->changed);
  g_autoptr (GstStructure) found = g_steal_pointer (&priv->found);
  g_mutex_unlock (&priv->lock);

  if (found)
    pong_regions_attach (buffer, found);
  return GST_FLOW_OK;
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

  gst_clear_structure (&priv->found);
  g_free (priv->filling.pixels);
  g_free (priv->newest.pixels);
  priv->filling = priv->newest = (PongLuma){ 0 };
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
  transform_class->set_caps = gst_pong_detector_set_caps;
  transform_class->transform_ip = gst_pong_detector_transform_ip;
  gst_type_mark_as_plugin_api (GST_TYPE_PONG_DETECTOR, 0);
}
