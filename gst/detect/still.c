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
