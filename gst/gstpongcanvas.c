/**
 * SECTION:gstpongcanvas
 * @title: GstPongCanvas
 *
 * Base class for GL filters that paint on video in its own format. It finds a display that works,
 * keeps a painter for the subclass, and hands it each frame, with no copy where that is safe.
 */

#include "gst/gstpongcanvas.h"

#include <gst/gl/gstglfuncs.h>

#include "gst/heap.h"
#include "gst/paint/display.h"
#include "gst/paint/gl.h"
#include "gst/paint/in-place.h"

GST_DEBUG_CATEGORY_STATIC (gst_pong_canvas_debug);
#define GST_CAT_DEFAULT gst_pong_canvas_debug

#define VIDEO_CAPS(formats)                                                                        \
  GST_VIDEO_CAPS_MAKE_WITH_FEATURES (GST_CAPS_FEATURE_MEMORY_GL_MEMORY, formats)                   \
  ", texture-target = (string) 2D"

static GstStaticCaps all_caps = GST_STATIC_CAPS (VIDEO_CAPS ("{ I420, NV12, RGBA }"));
static GstStaticCaps rgba_caps = GST_STATIC_CAPS (VIDEO_CAPS ("RGBA"));

typedef struct {
  PongPainter *painter;
  gboolean on_llvmpipe;
  gpointer heap_anchor;
} GstPongCanvasPrivate;

#define parent_class gst_pong_canvas_parent_class
G_DEFINE_ABSTRACT_TYPE_WITH_CODE (GstPongCanvas, gst_pong_canvas, GST_TYPE_GL_FILTER,
    G_ADD_PRIVATE (GstPongCanvas)
        GST_DEBUG_CATEGORY_INIT (GST_CAT_DEFAULT, "pongcanvas", 0, "OpenGL for game overlays"))

static GstPongCanvasPrivate *
get_private (gpointer self)
{
  return gst_pong_canvas_get_instance_private (GST_PONG_CANVAS (self));
}

static void
release_drawing (GstPongCanvasPrivate *priv)
{
  g_clear_pointer (&priv->painter, pong_painter_free);
  g_clear_pointer (&priv->heap_anchor, g_free);
}

static GstStateChangeReturn
gst_pong_canvas_change_state (GstElement *element, GstStateChange transition)
{
  GstElementClass *parent = GST_ELEMENT_CLASS (parent_class);
  g_autoptr (GError) error = NULL;

  /* GL can start in READY, and is then never told to stop. */
  if (transition == GST_STATE_CHANGE_READY_TO_NULL)
    release_drawing (get_private (element));

  GstStateChangeReturn result = parent->change_state (element, transition);

  if (transition != GST_STATE_CHANGE_NULL_TO_READY || result == GST_STATE_CHANGE_FAILURE ||
      pong_display_ensure_works (GST_GL_BASE_FILTER (element), &error))
    return result;
  GST_ELEMENT_ERROR (element, RESOURCE, NOT_FOUND,
      ("No OpenGL driver works. Without a GPU, install Mesa's (on Debian and Ubuntu: "
       "libegl-mesa0 and libgl1-mesa-dri)."),
      ("%s", error->message));
  /* The element stays in NULL, so nothing else would release the display. */
  parent->change_state (element, GST_STATE_CHANGE_READY_TO_NULL);
  return GST_STATE_CHANGE_FAILURE;
}

static gboolean
gst_pong_canvas_gl_start (GstGLBaseFilter *filter)
{
  GstPongCanvasPrivate *priv = get_private (filter);
  g_autoptr (GError) error = NULL;

  if (!GST_GL_BASE_FILTER_CLASS (parent_class)->gl_start (filter))
    return FALSE;
  priv->on_llvmpipe = pong_gl_is_llvmpipe (filter->context);
  priv->painter =
      pong_painter_new (filter->context, GST_PONG_CANVAS_GET_CLASS (filter)->game, &error);
  if (!priv->painter) {
    GST_ELEMENT_ERROR (filter, RESOURCE, FAILED,
        ("This OpenGL driver cannot run the game's shaders. Update it, or use Mesa's software "
         "renderer (LIBGL_ALWAYS_SOFTWARE=1)."),
        ("%s", error->message));
  }
  return priv->painter != NULL;
}

static void
gst_pong_canvas_gl_stop (GstGLBaseFilter *filter)
{
  release_drawing (get_private (filter));
  GST_GL_BASE_FILTER_CLASS (parent_class)->gl_stop (filter);
}

static gboolean
gst_pong_canvas_gl_set_caps (GstGLBaseFilter *filter, GstCaps *in_caps, GstCaps *out_caps)
{
  const GstVideoInfo *info = &GST_GL_FILTER (filter)->in_info;
  GLint limit;

  pong_heap_expect_frames (info->size);
  /* The parent's only makes a framebuffer with a frame-sized depth buffer, which we do not use. */
  filter->context->gl_vtable->GetIntegerv (GL_MAX_TEXTURE_SIZE, &limit);
  if (MAX (info->width, info->height) <= limit)
    return TRUE;
  GST_ELEMENT_ERROR (filter, STREAM, FORMAT,
      ("The video is %dx%d, but this OpenGL driver takes at most %d a side. Put videoscale before "
       "glupload.",
          info->width, info->height, limit),
      (NULL));
  return FALSE;
}

static gboolean
can_draw_into_planes (GstGLBaseFilter *filter)
{
  g_autoptr (GstGLContext) context = NULL;

  if (GST_STATE (filter) > GST_STATE_NULL)
    gst_gl_base_filter_find_gl_context (filter);
  context = gst_gl_base_filter_get_gl_context (filter);
  return !context || gst_gl_format_is_supported (context, GST_GL_RG);
}

/* Nothing is scaled or converted. */
static GstCaps *
gst_pong_canvas_transform_internal_caps (
    GstGLFilter *filter, GstPadDirection direction, GstCaps *caps, GstCaps *filter_caps)
{
  g_autoptr (GstCaps) drawable = gst_static_caps_get (
      can_draw_into_planes (GST_GL_BASE_FILTER (filter)) ? &all_caps : &rgba_caps);

  return gst_caps_intersect_full (caps, drawable, GST_CAPS_INTERSECT_FIRST);
}

/* An element that offers a pool of its own kind, as gldownload does for NVMM, takes no other
 * memory. */
static gboolean
is_ordinary_pool (GstBufferPool *pool)
{
  return pool && G_OBJECT_TYPE (pool) == GST_TYPE_GL_BUFFER_POOL;
}

/* A pixel buffer lets a GPU download while the CPU goes on. With no GPU it is only a detour. */
static void
go_without_pixel_buffers (GstBufferPool *pool)
{
  g_autoptr (GstAllocator) allocator = gst_allocator_find (GST_GL_MEMORY_ALLOCATOR_NAME);
  GstStructure *config = gst_buffer_pool_get_config (pool);
  GstAllocationParams params;

  gst_buffer_pool_config_get_allocator (config, NULL, &params);
  gst_buffer_pool_config_set_allocator (config, allocator, &params);
  /* A pool that is already active refuses, and works as it is. */
  gst_buffer_pool_set_config (pool, config);
}

static gboolean
gst_pong_canvas_decide_allocation (GstBaseTransform *transform, GstQuery *query)
{
  g_autoptr (GstBufferPool) pool = NULL;

  if (!GST_BASE_TRANSFORM_CLASS (parent_class)->decide_allocation (transform, query))
    return FALSE;
  gst_query_parse_nth_allocation_pool (query, 0, &pool, NULL, NULL, NULL);
  if (get_private (transform)->on_llvmpipe && is_ordinary_pool (pool))
    go_without_pixel_buffers (pool);
  return TRUE;
}

static gboolean
map_textures (GstGLFilter *filter, GstVideoFrame *frame, GstBuffer *buffer, GstMapFlags access)
{
  gboolean in_gl = gst_buffer_n_memory (buffer) == GST_VIDEO_INFO_N_PLANES (&filter->in_info) &&
      gst_is_gl_memory (gst_buffer_peek_memory (buffer, 0));

  if (in_gl && gst_video_frame_map (frame, &filter->in_info, buffer, access | GST_MAP_GL))
    return TRUE;
  GST_ELEMENT_ERROR (filter, STREAM, FORMAT,
      ("A frame is not in GL memory. Put glupload before this element."), (NULL));
  return FALSE;
}

static GstFlowReturn
gst_pong_canvas_prepare_output_buffer (
    GstBaseTransform *transform, GstBuffer *in_buffer, GstBuffer **out_buffer)
{
  GstGLContext *context = GST_GL_BASE_FILTER (transform)->context;
  g_autoptr (GstBufferPool) pool = gst_base_transform_get_buffer_pool (transform);

  if (!is_ordinary_pool (pool) ||
      !pong_buffer_can_be_painted (in_buffer, &GST_GL_FILTER (transform)->in_info, context))
    return GST_BASE_TRANSFORM_CLASS (parent_class)
        ->prepare_output_buffer (transform, in_buffer, out_buffer);
  if (!gst_buffer_get_gl_sync_meta (in_buffer))
    gst_buffer_add_gl_sync_meta (context, in_buffer);
  *out_buffer = in_buffer;
  return GST_FLOW_OK;
}

typedef struct {
  GstBaseTransform *transform;
  GstBuffer *in, *out;
  GstFlowReturn result;
} Errand;

static void
transform_on_gl_thread (GstGLContext *context, gpointer data)
{
  Errand *errand = data;

  errand->result = GST_BASE_TRANSFORM_CLASS (parent_class)
                       ->transform (errand->transform, errand->in, errand->out);
}

/* The parent would visit the GL thread three times: to wait, to draw and to set a fence. */
static GstFlowReturn
gst_pong_canvas_transform (GstBaseTransform *transform, GstBuffer *in, GstBuffer *out)
{
  Errand errand = { transform, in, out, GST_FLOW_NOT_NEGOTIATED };

  gst_gl_context_thread_add (
      GST_GL_BASE_FILTER (transform)->context, transform_on_gl_thread, &errand);
  return errand.result;
}

static gboolean
gst_pong_canvas_filter (GstGLFilter *filter, GstBuffer *in_buffer, GstBuffer *out_buffer)
{
  GstPongCanvas *self = GST_PONG_CANVAS (filter);
  gboolean in_place = in_buffer == out_buffer;
  GstVideoFrame in, out;

  if (!map_textures (filter, &in, in_buffer, in_place ? GST_MAP_READWRITE : GST_MAP_READ))
    return FALSE;

  gboolean mapped = in_place || map_textures (filter, &out, out_buffer, GST_MAP_WRITE);

  if (mapped)
    GST_PONG_CANVAS_GET_CLASS (self)->paint (
        self, get_private (self)->painter, &in, in_place ? &in : &out);
  if (mapped && !in_place)
    gst_video_frame_unmap (&out);
  pong_heap_anchor_frame (&get_private (self)->heap_anchor, filter->in_info.size);
  gst_video_frame_unmap (&in);
  return mapped;
}

static void
gst_pong_canvas_init (GstPongCanvas *self)
{
}

static void
gst_pong_canvas_class_init (GstPongCanvasClass *klass)
{
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  GstBaseTransformClass *transform_class = GST_BASE_TRANSFORM_CLASS (klass);
  GstGLBaseFilterClass *base_filter_class = GST_GL_BASE_FILTER_CLASS (klass);
  GstGLFilterClass *filter_class = GST_GL_FILTER_CLASS (klass);
  g_autoptr (GstCaps) caps = gst_static_caps_get (&all_caps);

  gst_element_class_add_pad_template (
      element_class, gst_pad_template_new ("sink", GST_PAD_SINK, GST_PAD_ALWAYS, caps));
  gst_element_class_add_pad_template (
      element_class, gst_pad_template_new ("src", GST_PAD_SRC, GST_PAD_ALWAYS, caps));
  element_class->change_state = gst_pong_canvas_change_state;

  transform_class->decide_allocation = gst_pong_canvas_decide_allocation;
  transform_class->prepare_output_buffer = gst_pong_canvas_prepare_output_buffer;
  transform_class->transform = gst_pong_canvas_transform;

  base_filter_class->supported_gl_api = GST_GL_API_OPENGL | GST_GL_API_OPENGL3 | GST_GL_API_GLES2;
  base_filter_class->gl_start = gst_pong_canvas_gl_start;
  base_filter_class->gl_stop = gst_pong_canvas_gl_stop;
  base_filter_class->gl_set_caps = gst_pong_canvas_gl_set_caps;

  filter_class->transform_internal_caps = gst_pong_canvas_transform_internal_caps;
  filter_class->filter = gst_pong_canvas_filter;

  gst_type_mark_as_plugin_api (GST_TYPE_PONG_CANVAS, 0);
}
