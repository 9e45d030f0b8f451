/**
 * SECTION:element-birddetect
 * @title: birddetect
 *
 * Finds birds by their motion and, given a YOLO model, by their looks. The video passes unchanged
 * and undelayed. Each result is posted as a "pong-regions" element message, and reaches a
 * duckoverlay downstream.
 *
 * ## Example launch line
 * |[
 * gst-launch-1.0 v4l2src ! videoconvert ! birddetect ! glupload ! duckoverlay ! glimagesink
 * ]|
 */

#include "gst/gstbirddetect.h"

#include "gst/detect/birds.h"

GST_DEBUG_CATEGORY_STATIC (gst_bird_detect_debug);
#define GST_CAT_DEFAULT gst_bird_detect_debug

enum { PROP_MODEL = 1, PROP_MOTION };

struct _GstBirdDetect {
  GstPongDetector parent;
  char *model;     /* under the object lock */
  gboolean motion; /* likewise */
  PongBirds *birds;
};

G_DEFINE_TYPE_WITH_CODE (GstBirdDetect, gst_bird_detect, GST_TYPE_PONG_DETECTOR,
    GST_DEBUG_CATEGORY_INIT (GST_CAT_DEFAULT, "birddetect", 0, "Bird detector"))
GST_ELEMENT_REGISTER_DEFINE (birddetect, "birddetect", GST_RANK_NONE, GST_TYPE_BIRD_DETECT)

static void
gst_bird_detect_detect (
    GstPongDetector *detector, const PongStill *frame, PongLuma *luma, GArray *regions)
{
  g_autoptr (GError) error = NULL;

  if (!pong_birds_find (GST_BIRD_DETECT (detector)->birds, frame, luma, regions, &error))
    GST_ELEMENT_ERROR (detector, LIBRARY, FAILED, ("%s", error->message), (NULL));
}

static gboolean
gst_bird_detect_start (GstBaseTransform *transform)
{
  GstBirdDetect *self = GST_BIRD_DETECT (transform);
  g_autoptr (GError) error = NULL;
  g_autofree char *model = NULL;
  gboolean motion;

  g_object_get (self, "model", &model, "motion", &motion, NULL);
  self->birds = pong_birds_new (model && *model ? model : NULL, motion, &error);
  if (!self->birds) {
    GST_ELEMENT_ERROR (self, RESOURCE, SETTINGS, ("%s", error->message), (NULL));
    return FALSE;
  }
  return GST_BASE_TRANSFORM_CLASS (gst_bird_detect_parent_class)->start (transform);
}

static gboolean
gst_bird_detect_stop (GstBaseTransform *transform)
{
  gboolean stopped = GST_BASE_TRANSFORM_CLASS (gst_bird_detect_parent_class)->stop (transform);

  g_clear_pointer (&GST_BIRD_DETECT (transform)->birds, pong_birds_free);
  return stopped;
}

static void
gst_bird_detect_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  GstBirdDetect *self = GST_BIRD_DETECT (object);

  GST_OBJECT_LOCK (self);
  if (id == PROP_MODEL) {
    g_free (self->model);
    self->model = g_value_dup_string (value);
  } else if (id == PROP_MOTION) {
    self->motion = g_value_get_boolean (value);
  } else {
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
  }
  GST_OBJECT_UNLOCK (self);
}

static void
gst_bird_detect_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  GstBirdDetect *self = GST_BIRD_DETECT (object);

  GST_OBJECT_LOCK (self);
  if (id == PROP_MODEL)
    g_value_set_string (value, self->model);
  else if (id == PROP_MOTION)
    g_value_set_boolean (value, self->motion);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
  GST_OBJECT_UNLOCK (self);
}

static void
gst_bird_detect_finalize (GObject *object)
{
  g_free (GST_BIRD_DETECT (object)->model);
  G_OBJECT_CLASS (gst_bird_detect_parent_class)->finalize (object);
}

static void
gst_bird_detect_class_init (GstBirdDetectClass *klass)
{
  const GParamFlags flags =
      G_PARAM_READWRITE | G_PARAM_CONSTRUCT | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_READY;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = gst_bird_detect_set_property;
  object_class->get_property = gst_bird_detect_get_property;
  object_class->finalize = gst_bird_detect_finalize;
  g_object_class_install_property (object_class, PROP_MODEL,
      g_param_spec_string ("model", "Model",
          "An ONNX file of YOLOX, YOLOv8 or YOLO11, trained on COCO (none: motion alone)", NULL,
          flags));
  g_object_class_install_property (object_class, PROP_MOTION,
      g_param_spec_boolean (
          "motion", "Motion", "Find birds by their motion (false: the model alone)", TRUE, flags));
  gst_element_class_set_static_metadata (GST_ELEMENT_CLASS (klass), "Bird detector",
      "Filter/Analyzer/Video", "Finds and follows birds, beside the stream",
      "The gst-pong developers");
  GST_BASE_TRANSFORM_CLASS (klass)->start = gst_bird_detect_start;
  GST_BASE_TRANSFORM_CLASS (klass)->stop = gst_bird_detect_stop;
  GST_PONG_DETECTOR_CLASS (klass)->detect = gst_bird_detect_detect;
  GST_PONG_DETECTOR_CLASS (klass)->predicts = TRUE;
}

static void
gst_bird_detect_init (GstBirdDetect *self)
{
}
