/**
 * SECTION:gstpongbaseoverlay
 * @title: GstPongBaseOverlay
 *
 * Base class for elements that paint a game on video. It turns the game's parameters into
 * properties, serves them over WebSocket, and lays out each frame for its parent to paint.
 */

#include "gst/gstpongbaseoverlay.h"

#include <math.h>

#include "gst/announce.h"
#include "gst/control-pad.h"
#include "gst/control/param-property.h"
#include "gst/control/server.h"
#include "gst/detect/regions.h"
#include "gst/frame-clock.h"
#include "gst/navigation.h"

GST_DEBUG_CATEGORY (gst_pong_base_overlay_debug);
#define GST_CAT_DEFAULT gst_pong_base_overlay_debug

#define NO_PORT (-1)
#define DEFAULT_HOST "127.0.0.1"

enum { PROP_PORT = 1, PROP_CURRENT_PORT, PROP_HOST, PROP_TOKEN, PROP_MANUAL_TIMEOUT, N_PROPERTIES };

static GParamSpec *properties[N_PROPERTIES];

typedef struct {
  PongControl *control;

  /* Guarded by the object lock. */
  int port;
  char *host, *token;
  GstPongControlPad *control_pad;
  PongServer *server; /* changes only between NULL and READY, so streaming needs no lock for it */

  /* The streaming thread's. */
  PongFrameClock clock;
  PongScene scene;
} GstPongBaseOverlayPrivate;

#define parent_class gst_pong_base_overlay_parent_class
G_DEFINE_ABSTRACT_TYPE_WITH_CODE (GstPongBaseOverlay, gst_pong_base_overlay, GST_TYPE_PONG_CANVAS,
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
  return GST_PONG_CANVAS_GET_CLASS (self)->game;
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

static GstStateChangeReturn
gst_pong_base_overlay_change_state (GstElement *element, GstStateChange transition)
{
  GstPongBaseOverlay *self = GST_PONG_BASE_OVERLAY (element);
  GstElementClass *parent = GST_ELEMENT_CLASS (parent_class);

  if (transition == GST_STATE_CHANGE_READY_TO_NULL && get_private (self)->server)
    set_server (self, NULL);

  GstStateChangeReturn result = parent->change_state (element, transition);

  if (transition != GST_STATE_CHANGE_NULL_TO_READY || result == GST_STATE_CHANGE_FAILURE)
    return result;
  pong_control_forget_news (get_private (self)->control);
  if (start_server (self))
    return result;
  /* The element stays in NULL, so nothing else would release the display. */
  parent->change_state (element, GST_STATE_CHANGE_READY_TO_NULL);
  return GST_STATE_CHANGE_FAILURE;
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

    g_autoptr (json_t) input = pong_navigation_to_json (event, &state.video);

    GST_OBJECT_LOCK (transform);
    if (input && priv->server)
      pong_server_publish_input (priv->server, input);
    GST_OBJECT_UNLOCK (transform);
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
    g_autoptr (json_t) regions = pong_regions_to_json (found);

    pong_control_see (priv->control, regions, priv->clock.stream_time);
    if (priv->server)
      pong_server_publish_regions (priv->server, regions);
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
gst_pong_base_overlay_set_caps (GstGLFilter *filter, GstCaps *in_caps, GstCaps *out_caps)
{
  const GstVideoInfo *info = &filter->in_info;
  double pixel_aspect = info->par_n > 0 ? (double) info->par_n / info->par_d : 1;
  PongVideo video = { info->width, info->height, pixel_aspect * info->width / info->height };

  pong_control_set_video (get_private (filter)->control, &video);
  return TRUE;
}

static void
gst_pong_base_overlay_paint (
    GstPongCanvas *canvas, PongPainter *painter, const GstVideoFrame *in, const GstVideoFrame *out)
{
  GstPongBaseOverlayPrivate *priv = get_private (canvas);
  g_auto (PongPictures) pictures = pong_control_get_pictures (priv->control);

  pong_painter_paint (painter, &priv->scene, &pictures, in, out);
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

  object_class->constructed = gst_pong_base_overlay_constructed;
  object_class->finalize = gst_pong_base_overlay_finalize;
  object_class->set_property = gst_pong_base_overlay_set_property;
  object_class->get_property = gst_pong_base_overlay_get_property;
  install_server_properties (object_class);

  gst_element_class_add_static_pad_template (element_class, &gst_pong_control_pad_template);
  element_class->request_new_pad = gst_pong_base_overlay_request_new_pad;
  element_class->release_pad = gst_pong_base_overlay_release_pad;
  element_class->change_state = gst_pong_base_overlay_change_state;

  transform_class->src_event = gst_pong_base_overlay_src_event;
  transform_class->stop = gst_pong_base_overlay_stop;
  transform_class->before_transform = gst_pong_base_overlay_before_transform;

  GST_GL_FILTER_CLASS (klass)->set_caps = gst_pong_base_overlay_set_caps;
  GST_PONG_CANVAS_CLASS (klass)->paint = gst_pong_base_overlay_paint;

  gst_type_mark_as_plugin_api (GST_TYPE_PONG_BASE_OVERLAY, 0);
}

void
gst_pong_base_overlay_class_set_game (GstPongBaseOverlayClass *klass, const PongGame *game)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  GST_PONG_CANVAS_CLASS (klass)->game = game;
  object_class->set_property = set_param;
  object_class->get_property = get_param;
  for (guint i = 0; i < game->table.count; i++) {
    klass->param_specs[i] = pong_param_new_spec (&game->table.params[i]);
    g_object_class_install_property (object_class, i + 1, klass->param_specs[i]);
  }
}
