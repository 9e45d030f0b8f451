#include "gst/detect/still.h"

#include <string.h>

gboolean
pong_still_copy_picture (PongStill *frame, const GstVideoInfo *info, GstBuffer *buffer)
{
  GstVideoFrame from, to;

  if (!gst_video_frame_map (&from, info, buffer, GST_MAP_READ | GST_VIDEO_FRAME_MAP_FLAG_NO_REF))
    return FALSE;
  if (!frame->buffer || !gst_buffer_is_writable (frame->buffer) ||
      gst_buffer_get_size (frame->buffer) != info->size) {
    gst_clear_buffer (&frame->buffer);
    frame->buffer = gst_buffer_new_allocate (NULL, info->size, NULL);
  }
  frame->info = *info;
  gst_video_frame_map (&to, info, frame->buffer, GST_MAP_WRITE);
  gst_video_frame_copy (&to, &from);
  gst_video_frame_unmap (&to);
  gst_video_frame_unmap (&from);
  return TRUE;
}

void
pong_luma_resize (PongLuma *luma, int width, int height)
{
  if (luma->width != width || luma->height != height)
    luma->pixels = g_realloc_n (luma->pixels, width, height);
  luma->width = width;
  luma->height = height;
}

/* Green stands in for the brightness of RGB. */
void
pong_still_read_luma (const PongStill *frame, PongLuma *luma)
{
  const GstVideoInfo *info = &frame->info;
  guint component = GST_VIDEO_INFO_IS_RGB (info) ? GST_VIDEO_COMP_G : GST_VIDEO_COMP_Y;
  gssize step = GST_VIDEO_INFO_COMP_PSTRIDE (info, component);
  GstVideoFrame mapped;

  pong_luma_resize (luma, info->width, info->height);
  luma->pixel_aspect = info->par_n > 0 ? (double) info->par_n / info->par_d : 1;
  gst_video_frame_map (&mapped, info, frame->buffer, GST_MAP_READ);
  for (gssize y = 0, width = info->width; y < info->height; y++) {
    const guint8 *from = GST_VIDEO_FRAME_COMP_DATA (&mapped, component) +
        y * GST_VIDEO_FRAME_COMP_STRIDE (&mapped, component);
    guint8 *to = pong_luma_row (luma, y);

    if (step == 1)
      memcpy (to, from, width);
    for (gssize x = 0; step != 1 && x < width; x++)
      to[x] = from[x * step];
  }
  gst_video_frame_unmap (&mapped);
}

void
pong_luma_shrink (const PongLuma *luma, int factor, PongLuma *small)
{
  const int width = luma->width;
  const float share = 1.0F / (factor * factor);
  guint16 *columns = g_new (guint16, width);

  pong_luma_resize (small, width / factor, luma->height / factor);
  for (int y = 0; y < small->height; y++) {
    guint8 *to = pong_luma_row (small, y);

    memset (columns, 0, width * sizeof *columns);
    for (int row = 0; row < factor; row++) {
      const guint8 *from = pong_luma_row (luma, y * factor + row);

      for (int x = 0; x < width; x++)
        columns[x] += from[x];
    }
    for (int x = 0, small_width = small->width; x < small_width; x++) {
      int sum = factor * factor / 2;

      for (int column = 0; column < factor; column++)
        sum += columns[x * factor + column];
      to[x] = sum * share;
    }
  }
  g_free (columns);
}
