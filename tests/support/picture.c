#include "tests/support/picture.h"

#include <gst/app/app.h>
#include <stdlib.h>

#include "tests/support/support.h"

#define FOR_EACH_SAMPLE(picture, c, x, y)                                                          \
  for (int (c) = 0; (c) < (int) GST_VIDEO_FRAME_N_COMPONENTS (&(picture)->frame); (c)++)           \
    for (int (y) = 0; (y) < (picture)->frame.info.height; (y)++)                                   \
      for (int (x) = 0; (x) < (picture)->frame.info.width; (x)++)

static GstBuffer *
wrap (gpointer data, GstVideoInfo info)
{
  GstBuffer *buffer = gst_buffer_new_wrapped (data, info.size);

  gst_buffer_add_video_meta_full (buffer, 0, GST_VIDEO_INFO_FORMAT (&info), info.width, info.height,
      GST_VIDEO_INFO_N_PLANES (&info), info.offset, info.stride);
  return buffer;
}

static Picture *
allocate (GstVideoInfo *info)
{
  Picture *picture = g_new0 (Picture, 1);
  GstBuffer *buffer = wrap (g_malloc0 (info->size), *info);

  ck_assert (gst_video_frame_map (&picture->frame, info, buffer, GST_MAP_READWRITE));
  gst_buffer_unref (buffer);
  return picture;
}

Picture *
picture_new (const char *fields, Color color)
{
  g_autofree char *text = g_strconcat ("video/x-raw,framerate=60/1,", fields, NULL);
  GstVideoInfo info;

  gst_init (NULL, NULL);

  g_autoptr (GstCaps) caps = gst_caps_from_string (text);

  ck_assert (gst_video_info_from_caps (&info, caps));

  Picture *picture = allocate (&info);

  FOR_EACH_SAMPLE (picture, c, x, y)
  *picture_at (picture, c, x, y) = color.value[c];
  return picture;
}

Picture *
picture_new_white (const char *format, int width, int height)
{
  g_autofree char *fields = g_strdup_printf ("format=%s,width=%d,height=%d", format, width, height);

  return picture_new (fields,
      g_str_equal (format, "RGBA") ? (Color){ { 255, 255, 255, 255 } }
                                   : (Color){ { 235, 128, 128 } });
}

Picture *
picture_from_sample (GstSample *sample)
{
  GstVideoFrame frame;
  GstVideoInfo info;

  ck_assert (gst_video_info_from_caps (&info, gst_sample_get_caps (sample)));
  ck_assert (gst_video_frame_map (&frame, &info, gst_sample_get_buffer (sample), GST_MAP_READ));

  /* A copy, so that it outlives the GL context. */
  Picture *picture = allocate (&info);

  gst_video_frame_copy (&picture->frame, &frame);
  gst_video_frame_unmap (&frame);
  return picture;
}

GstBuffer *
picture_to_buffer (const Picture *picture)
{
  const GstVideoFrame *frame = &picture->frame;

  return wrap (g_memdup2 (frame->data[0], frame->info.size), frame->info);
}

void
picture_free (Picture *picture)
{
  gst_video_frame_unmap (&picture->frame);
  g_free (picture);
}

Picture *
picture_pad (Picture *picture, int padding)
{
  GstVideoInfo info = picture->frame.info;

  ck_assert (gst_video_info_align (&info, &(GstVideoAlignment){ .padding_right = padding }));

  Picture *padded = allocate (&info);

  gst_video_frame_copy (&padded->frame, &picture->frame);
  picture_free (picture);
  return padded;
}

guint8 *
picture_at (const Picture *picture, int component, int x, int y)
{
  const GstVideoFrame *frame = &picture->frame;
  gssize row = y >> frame->info.finfo->h_sub[component];
  gssize column = x >> frame->info.finfo->w_sub[component];

  return GST_VIDEO_FRAME_COMP_DATA (frame, component) +
      row * GST_VIDEO_FRAME_COMP_STRIDE (frame, component) +
      column * GST_VIDEO_FRAME_COMP_PSTRIDE (frame, component);
}

void
picture_fill_noise (Picture *picture)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  FOR_EACH_SAMPLE (picture, c, x, y)
  *picture_at (picture, c, x, y) = g_rand_int (random);
}

Blob
picture_find_in (const Picture *picture, int level, GstVideoRectangle region)
{
  Blob blob = { .left = G_MAXINT, .top = G_MAXINT };
  int right = 0, bottom = 0;

  for (int y = region.y; y < region.y + region.h; y++) {
    for (int x = region.x; x < region.x + region.w; x++) {
      if (*picture_at (picture, 0, x, y) <= level)
        continue;
      blob.count++;
      blob.x += x + 0.5;
      blob.y += y + 0.5;
      blob.left = MIN (blob.left, x);
      blob.top = MIN (blob.top, y);
      right = MAX (right, x + 1);
      bottom = y + 1;
    }
  }
  if (blob.count == 0)
    return (Blob){ 0 };
  blob.x /= blob.count;
  blob.y /= blob.count;
  blob.width = right - blob.left;
  blob.height = bottom - blob.top;
  return blob;
}

Blob
picture_find (const Picture *picture, int level)
{
  const GstVideoInfo *info = &picture->frame.info;

  return picture_find_in (picture, level, (GstVideoRectangle){ 0, 0, info->width, info->height });
}

int
picture_distance (const Picture *a, const Picture *b)
{
  int distance = 0;

  FOR_EACH_SAMPLE (a, c, x, y)
  distance = MAX (distance, abs (*picture_at (a, c, x, y) - *picture_at (b, c, x, y)));
  return distance;
}

void
picture_draw_grey (Picture *picture, const guint8 *grey)
{
  const GstVideoInfo *info = &picture->frame.info;

  for (int component = 0; component < (GST_VIDEO_INFO_IS_RGB (info) ? 3 : 1); component++) {
    gssize step = GST_VIDEO_FRAME_COMP_PSTRIDE (&picture->frame, component);

    for (int y = 0; y < info->height; y++) {
      guint8 *row = picture_at (picture, component, 0, y);

      for (int x = 0; x < info->width; x++)
        row[x * step] = grey[y * info->width + x];
    }
  }
}

int
picture_count_in_file (const char *path, gboolean (*test) (const Picture *picture))
{
  gst_init (NULL, NULL);

  g_autoptr (GstElement) pipeline = gst_parse_launch (
      "filesrc name=file ! decodebin ! appsink name=sink caps=video/x-raw sync=false max-buffers=2",
      NULL);
  g_autoptr (GstElement) sink = gst_bin_get_by_name (GST_BIN (pipeline), "sink");
  GstSample *sample;
  int count = 0;

  gst_child_proxy_set (GST_CHILD_PROXY (pipeline), "file::location", path, NULL);
  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  while ((sample = gst_app_sink_pull_sample (GST_APP_SINK (sink)))) {
    g_autoptr (Picture) picture = picture_from_sample (sample);

    count += test (picture);
    gst_sample_unref (sample);
  }
  gst_element_set_state (pipeline, GST_STATE_NULL);
  return count;
}
