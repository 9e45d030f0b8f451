#include "gst/detect/spotter.h"

#include <errno.h>
#include <sys/resource.h>
#include <unistd.h>

#include "gst/detect/network.h"
#include "gst/detect/yolo.h"

#define NICENESS 10
/* A box that ends within this many pixels of a tile's edge is cut by it. */
#define EDGE 2

struct PongSpotter {
  PongNetwork *network;
  PongTensor input;
  PongYolo yolo;
  GThread *thread;
  GAsyncQueue *orders; /* the address of the frame, to look at it; any other, to end */
  GAsyncQueue *looks;
  PongStill frame; /* the thread's, with the tile, from a start to its finish */
  GstVideoRectangle tile;
};

void
pong_look_free (PongLook *look)
{
  g_array_unref (look->sightings);
  g_clear_error (&look->error);
  g_free (look);
}

/* Also tells the layout, since a model may leave its output's shape open until it has run. */
static const float *
run (PongSpotter *spotter, PongYolo *yolo, GError **error)
{
  const gint64 *size = spotter->input.shape;
  PongTensor output = { 0 };

  if (!pong_network_run (spotter->network, &output, error))
    return NULL;
  if (pong_yolo_init (yolo, size[3], size[2], output.shape, output.rank))
    return output.values;

  g_autofree char *shape = pong_tensor_describe (&output);

  g_set_error (error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_SETTINGS,
      "its output is %s. Use YOLOX ([1,N,85] at strides 8, 16 and 32), or YOLOv8 or YOLO11 "
      "([1,84,N]), with COCO's 80 classes and no built-in NMS",
      shape);
  return NULL;
}

/* Scales the tile into the model's input, keeping its shape, and returns the part that it fills. */
static GstVideoRectangle
show_tile (PongSpotter *spotter)
{
  const GstVideoInfo *info = &spotter->frame.info;
  const GstVideoRectangle tile = spotter->tile;
  double wide = (double) tile.w * MAX (info->par_n, 1) / info->par_d;
  double scale = MIN (spotter->yolo.width / wide, (double) spotter->yolo.height / tile.h);
  GstVideoRectangle filled = { 0, 0, MAX (round (wide * scale), 1),
    MAX (round (tile.h * scale), 1) };
  GstVideoInfo from_info = *info, to_info;
  GstVideoFrame from, to;

  /* The converter refuses to change either. */
  from_info.interlace_mode = GST_VIDEO_INTERLACE_MODE_PROGRESSIVE;
  gst_video_info_set_format (&to_info, GST_VIDEO_FORMAT_RGB, filled.w, filled.h);
  to_info.fps_n = info->fps_n;
  to_info.fps_d = info->fps_d;

  g_autoptr (GstBuffer) rgb = gst_buffer_new_allocate (NULL, to_info.size, NULL);
  GstVideoConverter *converter = gst_video_converter_new (&from_info, &to_info,
      gst_structure_new ("options", GST_VIDEO_CONVERTER_OPT_SRC_X, G_TYPE_INT, tile.x,
          GST_VIDEO_CONVERTER_OPT_SRC_Y, G_TYPE_INT, tile.y, GST_VIDEO_CONVERTER_OPT_SRC_WIDTH,
          G_TYPE_INT, tile.w, GST_VIDEO_CONVERTER_OPT_SRC_HEIGHT, G_TYPE_INT, tile.h,
          GST_VIDEO_CONVERTER_OPT_RESAMPLER_METHOD, GST_TYPE_VIDEO_RESAMPLER_METHOD,
          GST_VIDEO_RESAMPLER_METHOD_LINEAR, NULL));

  gst_video_frame_map (&from, &from_info, spotter->frame.buffer, GST_MAP_READ);
  gst_video_frame_map (&to, &to_info, rgb, GST_MAP_WRITE);
  gst_video_converter_frame (converter, &from, &to);
  pong_yolo_encode (
      &spotter->yolo, to.data[0], filled.w, filled.h, to_info.stride[0], spotter->input.values);
  gst_video_frame_unmap (&to);
  gst_video_frame_unmap (&from);
  gst_video_converter_free (converter);
  return filled;
}

/* Along one axis. The frame's own edges cut nothing that another tile would show whole. */
static gboolean
is_cut (double centre, double length, int tile_start, int tile_length, int frame_length)
{
  int tile_end = tile_start + tile_length;

  return centre >= tile_end || (tile_start > 0 && centre - length / 2 < tile_start + EDGE) ||
      (tile_end < frame_length && centre + length / 2 > tile_end - EDGE);
}

static void
place_in_frame (const PongSpotter *spotter, GstVideoRectangle filled, PongLook *look)
{
  const GstVideoInfo *info = &spotter->frame.info;
  const GstVideoRectangle tile = spotter->tile;
  double side = MAX (info->width, info->height);
  double across = (double) tile.w / filled.w, down = (double) tile.h / filled.h;

  look->area = (PongBox){ (tile.x + tile.w / 2.0) / side, (tile.y + tile.h / 2.0) / side,
    tile.w / side, tile.h / side };
  for (guint i = look->sightings->len; i-- > 0;) {
    PongBox *box = &g_array_index (look->sightings, PongSighting, i).box;
    PongBox at = { tile.x + box->x * across, tile.y + box->y * down, box->w * across,
      box->h * down };

    *box = (PongBox){ at.x / side, at.y / side, at.w / side, at.h / side };
    if (is_cut (at.x, at.w, tile.x, tile.w, info->width) ||
        is_cut (at.y, at.h, tile.y, tile.h, info->height))
      g_array_remove_index (look->sightings, i);
  }
}

static gpointer
work (gpointer data)
{
  PongSpotter *spotter = data;

  /* On Linux this touches only the calling thread. */
  setpriority (PRIO_PROCESS, gettid (), NICENESS);
  while (g_async_queue_pop (spotter->orders) == &spotter->frame) {
    PongLook *look = g_new0 (PongLook, 1);
    GstVideoRectangle filled = show_tile (spotter);
    PongYolo yolo;

    gst_clear_buffer (&spotter->frame.buffer);

    const float *output = run (spotter, &yolo, &look->error);

    look->sightings = g_array_new (FALSE, FALSE, sizeof (PongSighting));
    if (output)
      pong_yolo_decode (&yolo, output, look->sightings);
    place_in_frame (spotter, filled, look);
    g_async_queue_push (spotter->looks, look);
  }
  return NULL;
}

static gboolean
load (PongSpotter *spotter, const char *path, GError **error)
{
  if (access (path, R_OK) != 0) {
    g_set_error_literal (error, G_FILE_ERROR, g_file_error_from_errno (errno), g_strerror (errno));
    return FALSE;
  }
  spotter->network = pong_network_open (path, &spotter->input, error);
  if (!spotter->network)
    return FALSE;

  PongYolo blank = { .width = spotter->input.shape[3], .height = spotter->input.shape[2] };

  pong_yolo_encode (&blank, NULL, 0, 0, 0, spotter->input.values);
  return run (spotter, &spotter->yolo, error) != NULL;
}

PongSpotter *
pong_spotter_new (const char *path, GError **error)
{
  PongSpotter *spotter = g_new0 (PongSpotter, 1);

  if (!load (spotter, path, error)) {
    g_prefix_error (error, "Cannot use the model '%s': ", path);
    g_clear_pointer (&spotter->network, pong_network_free);
    g_free (spotter);
    return NULL;
  }
  spotter->orders = g_async_queue_new ();
  spotter->looks = g_async_queue_new_full ((GDestroyNotify) pong_look_free);
  spotter->thread = g_thread_new ("birdmodel", work, spotter);
  return spotter;
}

void
pong_spotter_free (PongSpotter *spotter)
{
  g_async_queue_push (spotter->orders, &spotter->thread);
  g_thread_join (spotter->thread);
  g_async_queue_unref (spotter->orders);
  g_async_queue_unref (spotter->looks);
  pong_network_free (spotter->network);
  g_free (spotter);
}

int
pong_spotter_get_side (const PongSpotter *spotter)
{
  return MIN (spotter->yolo.width, spotter->yolo.height);
}

void
pong_spotter_start (PongSpotter *spotter, const PongStill *frame, GstVideoRectangle tile)
{
  spotter->frame = *frame;
  spotter->tile = tile;
  gst_buffer_ref (frame->buffer);
  g_async_queue_push (spotter->orders, &spotter->frame);
}

PongLook *
pong_spotter_try_finish (PongSpotter *spotter)
{
  return g_async_queue_try_pop (spotter->looks);
}
