/**
 * SECTION:gstpongbaseoverlay
 * @title: GstPongBaseOverlay
 *
 * Base class for elements that paint a game on video. It turns the game's parameters into
 * properties, serves them over WebSocket, and has each frame laid out and painted.
 */

#include "gst/gstpongbaseoverlay.h"

#include <gst/gl/gstglfuncs.h>
#include <math.h>

#include "gst/announce.h"
#include "gst/control-pad.h"
#include "gst/control/param-property.h"
#include "gst/control/server.h"
#include "gst/detect/regions.h"
#include "gst/frame-clock.h"
#include "gst/heap.h"
#include "gst/navigation.h"
#include "gst/paint/display.h"
#include "gst/paint/in-place.h"
#include "gst/paint/painter.h"

GST_DEBUG_CATEGORY (gst_pong_base_overlay_debug);
#define GST_CAT_DEFAULT gst_pong_base_overlay_debug

#define NO_PORT (-1)
#define DEFAULT_HOST "127.0.0.1"

#define VIDEO_CAPS(formats)                                                                        \
  GST_VIDEO_CAPS_MAKE_WITH_FEATURES (GST_CAPS_FEATURE_MEMORY_GL_MEMORY, formats)                   \
  ", texture-target = (string) 2D"

static GstStaticCaps all_caps = GST_STATIC_CAPS (VIDEO_CAPS ("{ I420, NV12, RGBA }"));
static GstStaticCaps rgba_caps = GST_STATIC_CAPS (VIDEO_CAPS ("RGBA"));

enum { PROP_PORT = 1, PROP_CURRENT_PORT, PROP_HOST, PROP_TOKEN, PROP_MANUAL_TIMEOUT, N_PROPERTIES };

static GParamSpec *properties[N_PROPERTIES];

typedef struct {
  PongControl *control;

  /* Guarded by the object lock. */
  int port;
  char *host, *token;
  GstPongControlPad *control_pad;
  PongServer *server; /* changes only between NULL and READY, so streaming needs no lock for it */

  PongPainter *painter;

  /* The streaming thread's. */
  PongFrameClock clock;
  PongScene scene;
} GstPongBaseOverlayPrivate;

#define parent_class gst_pong_base_overlay_parent_class
G_DEFINE_ABSTRACT_TYPE_WITH_CODE (GstPongBaseOverlay, gst_pong_base_overlay, GST_TYPE_GL_FILTER,
    G_ADD_PRIVATE (GstPongBaseOverlay)
        GST_DEBUG_CATEGORY_INIT (GST_CAT_DEFAULT, "pongoverlay", 0, "Game overlays"))

static GstPongBaseOverlayPrivate *
get_private (gpointer self)
{
  return gst_pong_base_overlay_get_instance_private (GST_PONG_BASE_OVERLAY (self));
}

static const PongGame *
get_game (gpointer self)
{
  return GST_PONG_BASE_OVERLAY_GET_CLASS (self)->game;
}

static void
set_param (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  PongValues values;
  g_autoptr (json_t) fault =
      pong_values_from_gvalue (&values, &get_game (object)->table, id - 1, value);

  if (fault)
    g_warning ("%s: %s", GST_OBJECT_NAME (object), json_string_value (fault));
  else
    pong_control_set (get_private (object)->control, &values, PONG_PARAM_BIT (id - 1));
}

static void
get_param (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  PongState state;

  pong_control_get (get_private (object)->control, pong_now (), &state);
  pong_values_to_gvalue (&state.values, &get_game (object)->table, id - 1, value);
}

static void
replace_string (char **string, const GValue *value, const char *fallback)
{
  g_free (*string);
  *string = g_strdup (g_value_get_string (value) ? g_value_get_string (value) : fallback);
}

static void
gst_pong_base_overlay_set_property (
    GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  GstPongBaseOverlayPrivate *priv = get_private (object);

  if (id != PROP_MANUAL_TIMEOUT && GST_STATE (object) != GST_STATE_NULL)
    g_warning ("%s: '%s' has no effect until the element has been in NULL",
        GST_OBJECT_NAME (object), spec->name);

  GST_OBJECT_LOCK (object);
  switch (id) {
    case PROP_PORT:
      priv->port = g_value_get_int (value);
      break;
    case PROP_HOST:
      replace_string (&priv->host, value, DEFAULT_HOST);
      break;
    case PROP_TOKEN:
      replace_string (&priv->token, value, NULL);
      break;
    case PROP_MANUAL_TIMEOUT:
      pong_control_set_timeout (priv->control, g_value_get_uint (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
  }
  GST_OBJECT_UNLOCK (object);
}

static void
gst_pong_base_overlay_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  GstPongBaseOverlayPrivate *priv = get_private (object);

  GST_OBJECT_LOCK (object);
  switch (id) {
    case PROP_PORT:
      g_value_set_int (value, priv->port);
      break;
    case PROP_CURRENT_PORT:
      g_value_set_int (value, priv->server ? pong_server_get_port (priv->server) : NO_PORT);
      break;
    case PROP_HOST:
      g_value_set_string (value, priv->host);
      break;
    case PROP_MANUAL_TIMEOUT:
      g_value_set_uint (value, pong_control_get_timeout (priv->control));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
  }
  GST_OBJECT_UNLOCK (object);
}

static void
set_server (GstPongBaseOverlay *self, PongServer *server)
{
  GstPongBaseOverlayPrivate *priv = get_private (self);
  PongServer *old = priv->server;

  GST_OBJECT_LOCK (self);
  priv->server = server;
  GST_OBJECT_UNLOCK (self);
  g_clear_pointer (&old, pong_server_free);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_CURRENT_PORT]);
}

static gboolean
start_server (GstPongBaseOverlay *self)
{
  GstPongBaseOverlayPrivate *priv = get_private (self);
  g_autoptr (GError) error = NULL;

  GST_OBJECT_LOCK (self);
  int port = priv->port;
  g_autofree char *host = g_strdup (priv->host);
  g_autofree char *token = g_strdup (priv->token);
  GST_OBJECT_UNLOCK (self);

  if (port == NO_PORT)
    return TRUE;

  PongServer *server =
      pong_server_new (priv->control, host, port, token, pong_announce_client, self, &error);

  if (!server) {
    GST_ELEMENT_ERROR (self, RESOURCE, OPEN_READ_WRITE,
        ("Could not start the control server: %s", error->message), (NULL));
    return FALSE;
  }
  GST_INFO_OBJECT (self, "listening on %s port %d", host, pong_server_get_port (server));
  set_server (self, server);
  return TRUE;
}

static gboolean
open_overlay (GstPongBaseOverlay *self)
{
  g_autoptr (GError) error = NULL;

  if (!pong_display_ensure_works (GST_GL_BASE_FILTER (self), &error)) {
    GST_ELEMENT_ERROR (self, RESOURCE, NOT_FOUND,
        ("No OpenGL driver works. Without a GPU, install Mesa's (on Debian and Ubuntu: "
         "libegl-mesa0 and libgl1-mesa-dri)."),
        ("%s", error->message));
    return FALSE;
  }
  pong_control_forget_news (get_private (self)->control);
  return start_server (self);
}

static void
close_overlay (GstPongBaseOverlay *self)
{
  GstPongBaseOverlayPrivate *priv = get_private (self);

  /* GL can start in READY, and is then never told to stop. */
  g_clear_pointer (&priv->painter, pong_painter_free);
  if (priv->server)
    set_server (self, NULL);
}

static GstStateChangeReturn
gst_pong_base_overlay_change_state (GstElement *element, GstStateChange transition)
{
  GstPongBaseOverlay *self = GST_PONG_BASE_OVERLAY (element);
  GstElementClass *parent = GST_ELEMENT_CLASS (parent_class);

  if (transition == GST_STATE_CHANGE_READY_TO_NULL)
    close_overlay (self);

  GstStateChangeReturn result = parent->change_state (element, transition);

  if (transition == GST_STATE_CHANGE_NULL_TO_READY && result != GST_STATE_CHANGE_FAILURE &&
      !open_overlay (self)) {
    /* The element stays in NULL, so nothing else would release the display. */
    close_overlay (self);
    parent->change_state (element, GST_STATE_CHANGE_READY_TO_NULL);
    return GST_STATE_CHANGE_FAILURE;
  }
  return result;
}

static GstPad *
gst_pong_base_overlay_request_new_pad (
    GstElement *element, GstPadTemplate *template, const char *name, const GstCaps *caps)
{
  GstPongBaseOverlayPrivate *priv = get_private (element);
  g_autoptr (GstPad) pad = gst_object_ref_sink (gst_pong_control_pad_new (template, priv->control));

  GST_OBJECT_LOCK (element);
  gboolean taken = priv->control_pad != NULL;
  if (!taken)
    priv->control_pad = GST_PONG_CONTROL_PAD (pad);
  GST_OBJECT_UNLOCK (element);

  return !taken && gst_element_add_pad (element, pad) ? pad : NULL;
}

static void
gst_pong_base_overlay_release_pad (GstElement *element, GstPad *pad)
{
  GST_OBJECT_LOCK (element);
  get_private (element)->control_pad = NULL;
  GST_OBJECT_UNLOCK (element);
  gst_pad_set_active (pad, FALSE);
  gst_element_remove_pad (element, pad);
}

static GstPongControlPad *
ref_control_pad (gpointer self)
{
  GstPongBaseOverlayPrivate *priv = get_private (self);

  GST_OBJECT_LOCK (self);
  GstPongControlPad *pad = priv->control_pad ? gst_object_ref (priv->control_pad) : NULL;
  GST_OBJECT_UNLOCK (self);
  return pad;
}

static gboolean
gst_pong_base_overlay_src_event (GstBaseTransform *transform, GstEvent *event)
{
  GstPongBaseOverlayPrivate *priv = get_private (transform);

  if (GST_EVENT_TYPE (event) == GST_EVENT_NAVIGATION) {
    PongState state;

    pong_control_get (priv->control, pong_now (), &state);

    json_t *input = pong_navigation_to_json (event, &state.video);

    GST_OBJECT_LOCK (transform);
    if (input && priv->server)
      pong_server_publish_input (priv->server, g_steal_pointer (&input));
    GST_OBJECT_UNLOCK (transform);
    json_decref (input);
  }
  return GST_BASE_TRANSFORM_CLASS (parent_class)->src_event (transform, event);
}

static gboolean
gst_pong_base_overlay_stop (GstBaseTransform *transform)
{
  GstPongBaseOverlayPrivate *priv = get_private (transform);

  priv->clock = (PongFrameClock){ 0 };
  pong_control_set_video (priv->control, &(PongVideo){ 0 });
  return GST_BASE_TRANSFORM_CLASS (parent_class)->stop (transform);
}

static void
pass_on_regions (GstPongBaseOverlayPrivate *priv, GstBuffer *buffer)
{
  const GstStructure *found;

  for (gpointer state = NULL; (found = pong_regions_next (buffer, &state));) {
    json_t *regions = pong_regions_to_json (found);

    pong_control_see (priv->control, regions, priv->clock.stream_time);
    if (priv->server)
      pong_server_publish_regions (priv->server, g_steal_pointer (&regions));
    json_decref (regions);
  }
}

static void
gst_pong_base_overlay_before_transform (GstBaseTransform *transform, GstBuffer *buffer)
{
  GstPongBaseOverlayPrivate *priv = get_private (transform);
  g_autoptr (GstPongControlPad) control_pad = ref_control_pad (transform);
  PongFrameClock *clock = &priv->clock;
  double now = pong_now ();
  PongNews news;

  pong_frame_clock_advance (
      clock, &transform->segment, &GST_GL_FILTER (transform)->in_info, buffer, now);
  pass_on_regions (priv, buffer);
  gst_object_sync_values (GST_OBJECT (transform), round (MAX (clock->stream_time, 0) * GST_SECOND));
  if (control_pad)
    gst_pong_control_pad_play_to (control_pad, clock->stream_time);
  pong_control_next_frame (
      priv->control, clock->stream_time, clock->running_time, now, &priv->scene, &news);
  if (priv->server)
    pong_server_publish_news (priv->server, &news);
  pong_announce_news (GST_PONG_BASE_OVERLAY (transform), &news);
}

static gboolean
gst_pong_base_overlay_gl_start (GstGLBaseFilter *filter)
{
  GstPongBaseOverlayPrivate *priv = get_private (filter);
  g_autoptr (GError) error = NULL;

  if (!GST_GL_BASE_FILTER_CLASS (parent_class)->gl_start (filter))
    return FALSE;
  priv->painter = pong_painter_new (filter->context, get_game (filter), &error);
  if (!priv->painter) {
    GST_ELEMENT_ERROR (filter, RESOURCE, FAILED,
        ("This OpenGL driver cannot run the game's shaders."), ("%s", error->message));
  }
  return priv->painter != NULL;
}

static void
gst_pong_base_overlay_gl_stop (GstGLBaseFilter *filter)
{
  g_clear_pointer (&get_private (filter)->painter, pong_painter_free);
  GST_GL_BASE_FILTER_CLASS (parent_class)->gl_stop (filter);
}

static gboolean
gst_pong_base_overlay_gl_set_caps (GstGLBaseFilter *filter, GstCaps *in_caps, GstCaps *out_caps)
{
  const GstVideoInfo *info = &GST_GL_FILTER (filter)->in_info;
  GLint limit;

  /* The parent's only makes a framebuffer with a frame-sized depth buffer, which we do not use. */
  filter->context->gl_vtable->GetIntegerv (GL_MAX_TEXTURE_SIZE, &limit);
  if (MAX (info->width, info->height) <= limit)
    return TRUE;
  GST_ELEMENT_ERROR (filter, STREAM, FORMAT,
      ("The video is %dx%d, but this OpenGL driver takes at most %d a side.", info->width,
          info->height, limit),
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
gst_pong_base_overlay_transform_internal_caps (
    GstGLFilter *filter, GstPadDirection direction, GstCaps *caps, GstCaps *filter_caps)
{
  g_autoptr (GstCaps) drawable = gst_static_caps_get (
      can_draw_into_planes (GST_GL_BASE_FILTER (filter)) ? &all_caps : &rgba_caps);

  return gst_caps_intersect_full (caps, drawable, GST_CAPS_INTERSECT_FIRST);
}

static gboolean
gst_pong_base_overlay_set_caps (GstGLFilter *filter, GstCaps *in_caps, GstCaps *out_caps)
{
  const GstVideoInfo *info = &filter->in_info;
  double pixel_aspect = info->par_n > 0 ? (double) info->par_n / info->par_d : 1;
  PongVideo video = { info->width, info->height, pixel_aspect * info->width / info->height };

  pong_heap_expect_frames (info->size);
  pong_control_set_video (get_private (filter)->control, &video);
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
gst_pong_base_overlay_prepare_output_buffer (
    GstBaseTransform *transform, GstBuffer *in_buffer, GstBuffer **out_buffer)
{
  GstGLContext *context = GST_GL_BASE_FILTER (transform)->context;

  if (!pong_buffer_can_be_painted (in_buffer, &GST_GL_FILTER (transform)->in_info, context))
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
gst_pong_base_overlay_transform (GstBaseTransform *transform, GstBuffer *in, GstBuffer *out)
{
  Errand errand = { transform, in, out, GST_FLOW_NOT_NEGOTIATED };

  gst_gl_context_thread_add (
      GST_GL_BASE_FILTER (transform)->context, transform_on_gl_thread, &errand);
  return errand.result;
}

static gboolean
gst_pong_base_overlay_filter (GstGLFilter *filter, GstBuffer *in_buffer, GstBuffer *out_buffer)
{
  GstPongBaseOverlayPrivate *priv = get_private (filter);
  g_auto (PongPictures) pictures = pong_control_get_pictures (priv->control);
  gboolean in_place = in_buffer == out_buffer;
  GstVideoFrame in, out;

  if (!map_textures (filter, &in, in_buffer, in_place ? GST_MAP_READWRITE : GST_MAP_READ))
    return FALSE;

  gboolean mapped = in_place || map_textures (filter, &out, out_buffer, GST_MAP_WRITE);

  if (mapped)
    pong_painter_paint (priv->painter, &priv->scene, &pictures, &in, in_place ? &in : &out);
  if (mapped && !in_place)
    gst_video_frame_unmap (&out);
  gst_video_frame_unmap (&in);
  return mapped;
}

static void
gst_pong_base_overlay_finalize (GObject *object)
{
  GstPongBaseOverlayPrivate *priv = get_private (object);

  pong_control_free (priv->control);
  g_free (priv->host);
  g_free (priv->token);
  G_OBJECT_CLASS (parent_class)->finalize (object);
}

/* Only now is the instance of its final class, which knows the game. */
static void
gst_pong_base_overlay_constructed (GObject *object)
{
  G_OBJECT_CLASS (parent_class)->constructed (object);
  get_private (object)->control = pong_control_new (get_game (object));
}

static void
gst_pong_base_overlay_init (GstPongBaseOverlay *self)
{
  GstPongBaseOverlayPrivate *priv = get_private (self);

  priv->port = NO_PORT;
  priv->host = g_strdup (DEFAULT_HOST);
  priv->token = g_strdup (g_getenv ("PONG_TOKEN"));
}

static void
install_server_properties (GObjectClass *object_class)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  properties[PROP_PORT] = g_param_spec_int ("port", "Port",
      "Port of the control server (-1: no server, 0: any free port)", NO_PORT, G_MAXUINT16, NO_PORT,
      flags);
  properties[PROP_CURRENT_PORT] = g_param_spec_int ("current-port", "Current port",
      "Port on which the control server listens (-1: none)", NO_PORT, G_MAXUINT16, NO_PORT,
      flags & ~G_PARAM_WRITABLE);
  properties[PROP_HOST] = g_param_spec_string (
      "host", "Host", "Address to listen on; any but loopback needs a token", DEFAULT_HOST, flags);
  properties[PROP_TOKEN] = g_param_spec_string ("token", "Token",
      "Secret that every client must give (default: PONG_TOKEN from the environment)", NULL,
      flags & ~G_PARAM_READABLE);
  properties[PROP_MANUAL_TIMEOUT] = g_param_spec_uint ("manual-timeout", "Manual timeout",
      "Milliseconds of silence after which a controller's game is taken back (0: never)", 0,
      G_MAXUINT, PONG_DEFAULT_TIMEOUT_MS, flags | GST_PARAM_MUTABLE_PLAYING);
  g_object_class_install_properties (object_class, N_PROPERTIES, properties);
}

static void
gst_pong_base_overlay_class_init (GstPongBaseOverlayClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  GstBaseTransformClass *transform_class = GST_BASE_TRANSFORM_CLASS (klass);
  GstGLBaseFilterClass *base_filter_class = GST_GL_BASE_FILTER_CLASS (klass);
  GstGLFilterClass *filter_class = GST_GL_FILTER_CLASS (klass);
  g_autoptr (GstCaps) caps = gst_static_caps_get (&all_caps);

  object_class->constructed = gst_pong_base_overlay_constructed;
  object_class->finalize = gst_pong_base_overlay_finalize;
  object_class->set_property = gst_pong_base_overlay_set_property;
  object_class->get_property = gst_pong_base_overlay_get_property;
  install_server_properties (object_class);

  gst_element_class_add_pad_template (
      element_class, gst_pad_template_new ("sink", GST_PAD_SINK, GST_PAD_ALWAYS, caps));
  gst_element_class_add_pad_template (
      element_class, gst_pad_template_new ("src", GST_PAD_SRC, GST_PAD_ALWAYS, caps));
  gst_element_class_add_static_pad_template (element_class, &gst_pong_control_pad_template);
  element_class->request_new_pad = gst_pong_base_overlay_request_new_pad;
  element_class->release_pad = gst_pong_base_overlay_release_pad;
  element_class->change_state = gst_pong_base_overlay_change_state;

  transform_class->src_event = gst_pong_base_overlay_src_event;
  transform_class->prepare_output_buffer = gst_pong_base_overlay_prepare_output_buffer;
  transform_class->transform = gst_pong_base_overlay_transform;
  transform_class->stop = gst_pong_base_overlay_stop;
  transform_class->before_transform = gst_pong_base_overlay_before_transform;

  base_filter_class->supported_gl_api = GST_GL_API_OPENGL | GST_GL_API_OPENGL3 | GST_GL_API_GLES2;
  base_filter_class->gl_start = gst_pong_base_overlay_gl_start;
  base_filter_class->gl_stop = gst_pong_base_overlay_gl_stop;
  base_filter_class->gl_set_caps = gst_pong_base_overlay_gl_set_caps;

  filter_class->transform_internal_caps = gst_pong_base_overlay_transform_internal_caps;
  filter_class->set_caps = gst_pong_base_overlay_set_caps;
  filter_class->filter = gst_pong_base_overlay_filter;

  gst_type_mark_as_plugin_api (GST_TYPE_PONG_BASE_OVERLAY, 0);
}

void
gst_pong_base_overlay_class_set_game (GstPongBaseOverlayClass *klass, const PongGame *game)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  klass->game = game;
  object_class->set_property = set_param;
  object_class->get_property = get_param;
  for (guint i = 0; i < game->table.count; i++) {
    klass->param_specs[i] = pong_param_new_spec (&game->table.params[i]);
    g_object_class_install_property (object_class, i + 1, klass->param_specs[i]);
  }
}
