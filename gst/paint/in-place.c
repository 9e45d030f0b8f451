#include "gst/paint/in-place.h"

/* In these, GstGLFilter makes its output hold its input, so one buffer as both is never freed. */
static gboolean
gstreamer_would_leak (void)
{
  guint major, minor, micro, nano;

  gst_version (&major, &minor, &micro, &nano);
  return minor == 22 && micro >= 4 && micro <= 6;
}

/* As in a buffer from our own pool, which is all that downstream has agreed to. */
static gboolean
has_plain_layout (GstBuffer *buffer, const GstVideoInfo *info)
{
  const GstVideoMeta *meta = gst_buffer_get_video_meta (buffer);

  if (gst_buffer_get_size (buffer) != info->size ||
      gst_buffer_n_memory (buffer) != GST_VIDEO_INFO_N_PLANES (info))
    return FALSE;
  for (guint i = 0; i < GST_VIDEO_INFO_N_PLANES (info); i++) {
    if (meta && (meta->stride[i] != info->stride[i] || meta->offset[i] != info->offset[i]))
      return FALSE;
  }
  return TRUE;
}

/* Imported or wrapped memory is somebody else's: a download could land in a decoder's reference
 * frame. */
static gboolean
owns_its_pixels (GstMemory *memory)
{
  gboolean is_ordinary =
      gst_is_gl_memory_pbo (memory) || gst_memory_is_type (memory, GST_GL_MEMORY_ALLOCATOR_NAME);

  return is_ordinary && !GST_GL_MEMORY_CAST (memory)->texture_wrapped &&
      !GST_GL_BASE_MEMORY_CAST (memory)->notify;
}

gboolean
pong_buffer_can_be_painted (GstBuffer *buffer, const GstVideoInfo *info, GstGLContext *context)
{
  if (gstreamer_would_leak () || !has_plain_layout (buffer, info) ||
      !gst_buffer_is_writable (buffer) || !gst_buffer_is_all_memory_writable (buffer))
    return FALSE;
  for (guint i = 0; i < GST_VIDEO_INFO_N_PLANES (info); i++) {
    GstMemory *memory = gst_buffer_peek_memory (buffer, i);

    if (!owns_its_pixels (memory) || GST_GL_BASE_MEMORY_CAST (memory)->context != context)
      return FALSE;
  }
  return TRUE;
}
