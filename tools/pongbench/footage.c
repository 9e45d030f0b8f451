#include "tools/pongbench/footage.h"

#include <math.h>

#define N_PICTURES 4
#define NOISE_LEVELS 12

struct BenchFootage {
  GstVideoInfo info;
  GstCaps *caps;
  GstBufferPool *pool;
  GstVideoFrame pictures[N_PICTURES];
};

/* Writes a line of AYUV or ARGB, which is what every 8-bit format packs from. */
static void
paint_line (guint8 *line, int width, double y, double phase, GRand *noise)
{
  for (int x = 0; x < width; x++, line += 4) {
    double shape = sin (9.0 * x / width + phase) * cos (7 * y - phase);

    line[0] = 255;
    for (int component = 1; component < 4; component++)
      line[component] =
          128 + 90 * shape / component + g_rand_int_range (noise, -NOISE_LEVELS, NOISE_LEVELS + 1);
  }
}

static void
paint_picture (GstVideoFrame *picture, const GstVideoInfo *info, guint number)
{
  g_autoptr (GstBuffer) buffer = gst_buffer_new_allocate (NULL, info->size, NULL);
  g_autoptr (GRand) noise = g_rand_new_with_seed (number);
  g_autofree guint8 *line = g_malloc_n (info->width, 4);

  /* The frame takes its reference once it is mapped, and keeps it until it is unmapped. */
  gst_video_frame_map (picture, info, buffer, GST_MAP_READWRITE);
  for (int y = 0; y < info->height; y++) {
    paint_line (line, info->width, (double) y / info->height, 0.1 * number, noise);
    info->finfo->pack_func (info->finfo, GST_VIDEO_PACK_FLAG_NONE, line, 0, picture->data,
        picture->info.stride, info->chroma_site, y, info->width);
  }
}

static GstCaps *
make_caps (const GstVideoInfo *info, gboolean in_gl)
{
  GstCaps *caps = gst_video_info_to_caps (info);

  if (in_gl) {
    gst_caps_set_features (
        caps, 0, gst_caps_features_from_string (GST_CAPS_FEATURE_MEMORY_GL_MEMORY));
    gst_caps_set_simple (caps, "texture-target", G_TYPE_STRING, GST_GL_TEXTURE_TARGET_2D_STR, NULL);
  }
  return caps;
}

static void
drop_pool (GstBufferPool *pool)
{
  gst_buffer_pool_set_active (pool, FALSE);
  gst_object_unref (pool);
}

static gboolean
take_pool (BenchFootage *footage, GstBufferPool *pool)
{
  GstStructure *config = gst_buffer_pool_get_config (pool);

  g_clear_pointer (&footage->pool, drop_pool);
  footage->pool = pool;
  gst_buffer_pool_config_set_params (config, footage->caps, footage->info.size, 0, 0);
  return gst_buffer_pool_set_config (pool, config) && gst_buffer_pool_set_active (pool, TRUE);
}

BenchFootage *
bench_footage_new (const GstVideoInfo *info, GstGLContext *context)
{
  BenchFootage *footage = g_new0 (BenchFootage, 1);

  footage->info = *info;
  footage->caps = make_caps (info, context != NULL);
  for (guint i = 0; i < N_PICTURES; i++)
    paint_picture (&footage->pictures[i], info, i);

  take_pool (footage, context ? gst_gl_buffer_pool_new (context) : gst_video_buffer_pool_new ());
  return footage;
}

void
bench_footage_free (BenchFootage *footage)
{
  drop_pool (footage->pool);
  for (guint i = 0; i < N_PICTURES; i++)
    gst_video_frame_unmap (&footage->pictures[i]);
  gst_caps_unref (footage->caps);
  g_free (footage);
}

gboolean
bench_footage_adopt_pool (BenchFootage *footage, GstPad *pad)
{
  g_autoptr (GstQuery) query = gst_query_new_allocation (footage->caps, TRUE);
  GstBufferPool *pool = NULL;

  if (gst_pad_peer_query (pad, query) && gst_query_get_n_allocation_pools (query) > 0)
    gst_query_parse_nth_allocation_pool (query, 0, &pool, NULL, NULL, NULL);
  return pool && take_pool (footage, pool);
}

GstCaps *
bench_footage_get_caps (BenchFootage *footage)
{
  return footage->caps;
}

GstBuffer *
bench_footage_take (BenchFootage *footage, guint number)
{
  const GstVideoInfo *info = &footage->info;
  g_autoptr (GstBuffer) buffer = NULL;
  GstVideoFrame frame;

  if (gst_buffer_pool_acquire_buffer (footage->pool, &buffer, NULL) != GST_FLOW_OK ||
      !gst_video_frame_map (&frame, info, buffer, GST_MAP_WRITE))
    return NULL;
  gst_video_frame_copy (&frame, &footage->pictures[number % N_PICTURES]);
  gst_video_frame_unmap (&frame);

  GST_BUFFER_DURATION (buffer) = gst_util_uint64_scale (GST_SECOND, info->fps_d, info->fps_n);
  GST_BUFFER_PTS (buffer) = number * GST_BUFFER_DURATION (buffer);
  return g_steal_pointer (&buffer);
}
