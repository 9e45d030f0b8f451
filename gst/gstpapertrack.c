/**
 * SECTION:element-papertrack
 * @title: papertrack
 *
 * Finds AprilTags of the family tag36h11, such as those on the sheets that `pongctl sheets` makes.
 * The video passes unchanged and undelayed. Each result is posted as a "pong-regions" element
 * message, and reaches the subscribers of a pongoverlay downstream.
 *
 * ## Example launch line
 * |[
 * gst-launch-1.0 v4l2src ! videoconvert ! papertrack ! glupload ! pongoverlay port=8765 \
 *   ! glimagesink
 * ]|
 */

#include "gst/gstpapertrack.h"

#include <apriltag/apriltag.h>
#include <apriltag/tag36h11.h>
#include <math.h>

#define MAX_DECIMATION 8
/* Automatic decimation looks for outlines in about this many rows. */
#define SEARCH_ROWS 360
/* Below this contrast, sensor noise makes thousands of outlines to try. Small tags need the low
 * one. */
#define MIN_CONTRAST 20
#define MIN_CONTRAST_FINEST 5
/* The second corrected bit costs a table of 37 MB, and only tiny tags need it. */
#define BITS_CORRECTED 1
#define BITS_CORRECTED_FINEST 2
/* The library's tiles need this much picture after decimation. */
#define MIN_SIDE 16
/* The margin of a sharp tag in good light. */
#define FULL_MARGIN 100

enum { PROP_DECIMATE = 1 };

struct _GstPaperTrack {
  GstPongDetector parent;
  guint decimate; /* atomic */
  apriltag_family_t *family;
  apriltag_detector_t *detector;
};

G_DEFINE_TYPE (GstPaperTrack, gst_paper_track, GST_TYPE_PONG_DETECTOR)
GST_ELEMENT_REGISTER_DEFINE (papertrack, "papertrack", GST_RANK_NONE, GST_TYPE_PAPER_TRACK)

static PongRegion
to_region (const apriltag_detection_t *tag, const PongLuma *luma)
{
  const double (*points)[2] = tag->p;
  const double size[2] = { luma->width, luma->height };
  double low[2] = { INFINITY, INFINITY }, high[2] = { -INFINITY, -INFINITY };
  PongRegion region = { "tag", tag->id, tag->c[0] / size[0], tag->c[1] / size[1],
    .confidence = CLAMP (tag->decision_margin / FULL_MARGIN, 0, 1), .has_corners = TRUE };

  /* The library goes anticlockwise from the bottom left. */
  for (guint i = 0; i < 8; i++) {
    double place = region.corners[i / 2][i % 2] = points[3 - i / 2][i % 2] / size[i % 2];

    low[i % 2] = MIN (low[i % 2], place);
    high[i % 2] = MAX (high[i % 2], place);
  }
  region.w = high[0] - low[0];
  region.h = high[1] - low[1];

  double across = (points[1][0] + points[2][0] - points[0][0] - points[3][0]) * luma->pixel_aspect;
  double down = points[1][1] + points[2][1] - points[0][1] - points[3][1];

  region.angle = fmod (atan2 (down, across) * 180 / G_PI + 360, 360);
  return region;
}

static void
gst_paper_track_detect (
    GstPongDetector *detector, const PongStill *frame, PongLuma *luma, GArray *regions)
{
  GstPaperTrack *self = GST_PAPER_TRACK (detector);
  image_u8_t image = {
    .width = luma->width, .height = luma->height, .stride = luma->width, .buf = luma->pixels
  };
  int shorter_side = MIN (luma->width, luma->height);
  int chosen = g_atomic_int_get (&self->decimate);
  int decimate =
      chosen ? chosen : CLAMP ((shorter_side + SEARCH_ROWS / 2) / SEARCH_ROWS, 1, MAX_DECIMATION);

  if (shorter_side / decimate < MIN_SIDE)
    return;
  self->detector->quad_decimate = decimate;
  self->detector->refine_edges = decimate > 1;
  self->detector->qtp.min_white_black_diff = chosen == 1 ? MIN_CONTRAST_FINEST : MIN_CONTRAST;

  zarray_t *tags = apriltag_detector_detect (self->detector, &image);

  for (int i = 0; i < zarray_size (tags); i++) {
    apriltag_detection_t *tag;

    zarray_get (tags, i, &tag);

    PongRegion region = to_region (tag, luma);

    g_array_append_val (regions, region);
  }
  apriltag_detections_destroy (tags);
}

static gboolean
gst_paper_track_start (GstBaseTransform *transform)
{
  GstPaperTrack *self = GST_PAPER_TRACK (transform);

  self->family = tag36h11_create ();
  self->detector = apriltag_detector_create ();
  apriltag_detector_add_family_bits (self->detector, self->family,
      g_atomic_int_get (&self->decimate) == 1 ? BITS_CORRECTED_FINEST : BITS_CORRECTED);
  return GST_BASE_TRANSFORM_CLASS (gst_paper_track_parent_class)->start (transform);
}

static gboolean
gst_paper_track_stop (GstBaseTransform *transform)
{
  GstPaperTrack *self = GST_PAPER_TRACK (transform);
  gboolean stopped = GST_BASE_TRANSFORM_CLASS (gst_paper_track_parent_class)->stop (transform);

  g_clear_pointer (&self->detector, apriltag_detector_destroy);
  g_clear_pointer (&self->family, tag36h11_destroy);
  return stopped;
}

static void
gst_paper_track_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  if (id == PROP_DECIMATE)
    g_atomic_int_set (&GST_PAPER_TRACK (object)->decimate, g_value_get_uint (value));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
}

static void
gst_paper_track_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id == PROP_DECIMATE)
    g_value_set_uint (value, g_atomic_int_get (&GST_PAPER_TRACK (object)->decimate));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
}

static void
gst_paper_track_class_init (GstPaperTrackClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = gst_paper_track_set_property;
  object_class->get_property = gst_paper_track_get_property;
  g_object_class_install_property (object_class, PROP_DECIMATE,
      g_param_spec_uint ("decimate", "Decimate",
          "Look for outlines in every Nth pixel (1: finest and slowest, 0: by the frame's size)", 0,
          MAX_DECIMATION, 0, G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_READY));
  gst_element_class_set_static_metadata (GST_ELEMENT_CLASS (klass), "Paper tracker",
      "Filter/Analyzer/Video", "Finds AprilTags on sheets of paper, beside the stream",
      "The gst-pong developers");
  GST_BASE_TRANSFORM_CLASS (klass)->start = gst_paper_track_start;
  GST_BASE_TRANSFORM_CLASS (klass)->stop = gst_paper_track_stop;
  GST_PONG_DETECTOR_CLASS (klass)->detect = gst_paper_track_detect;
}

static void
gst_paper_track_init (GstPaperTrack *self)
{
}
