#include "gst/control-pad.h"

#include <gst/base/gstbasetransform.h>
#include <string.h>

#include "gst/control/playback.h"

/* A source starts within milliseconds. One that is held back must not hold the video too. */
#define START_PATIENCE_US (2 * G_TIME_SPAN_SECOND)
#define FLUSH_CHECK_US (50 * G_TIME_SPAN_MILLISECOND)
#define MAX_WARNINGS 16

/* Not ANY, or video that lacks a glupload would link here in place of failing. */
GstStaticPadTemplate gst_pong_control_pad_template =
    GST_STATIC_PAD_TEMPLATE ("control", GST_PAD_SINK, GST_PAD_REQUEST,
        GST_STATIC_CAPS (
            "application/x-ndjson; application/x-json; application/json; text/plain; text/x-raw"));

typedef enum {
  SOURCE_AWAITED,
  SOURCE_LIVE,
  SOURCE_LOADING,
  SOURCE_DONE, /* a recording has been read, or the pad is not active */
} SourceState;

struct _GstPongControlPad {
  GstPad parent;
  PongControl *control;

  /* Guarded by the stream lock. */
  GString *text; /* a recording so far, or a live source's unfinished line */
  PongSender *sender;
  guint lines;
  guint warnings;

  GMutex lock; /* guards the rest */
  GCond changed;
  SourceState state;
  PongPlayback *playback;
};

G_DEFINE_TYPE (GstPongControlPad, gst_pong_control_pad, GST_TYPE_PAD)

static SourceState
get_state (GstPongControlPad *self)
{
  g_mutex_lock (&self->lock);
  SourceState state = self->state;
  g_mutex_unlock (&self->lock);
  return state;
}

/* Takes over @playback, which may be NULL. */
static void
set_state (GstPongControlPad *self, SourceState state, PongPlayback *playback)
{
  g_mutex_lock (&self->lock);
  self->state = state;
  g_clear_pointer (&self->playback, pong_playback_free);
  self->playback = playback;
  g_cond_broadcast (&self->changed);
  g_mutex_unlock (&self->lock);
}

static void
warn_of_line (guint number, const char *reason, gpointer user_data)
{
  GstPongControlPad *self = user_data;

  if (self->warnings < MAX_WARNINGS) {
    self->warnings++;
    GST_ELEMENT_WARNING (GST_PAD_PARENT (self), STREAM, DECODE,
        ("Control pad, line %u: %s%s", number, reason,
            self->warnings == MAX_WARNINGS ? " (later faults go unreported)" : ""),
        (NULL));
  }
}

static GstFlowReturn
refuse_recording (GstPongControlPad *self, const GError *error)
{
  GST_ELEMENT_ERROR (GST_PAD_PARENT (self), STREAM, DECODE,
      ("Cannot play the recording: %s", error->message), (NULL));
  set_state (self, SOURCE_DONE, NULL);
  return GST_FLOW_EOS;
}

static void
take_line (GstPongControlPad *self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (json_t) message = pong_recording_parse_line (self->text->str, self->text->len, &error);
  PongUpdate update;

  self->lines++;
  g_string_truncate (self->text, 0);
  if (error)
    warn_of_line (self->lines, error->message, self);
  if (!message)
    return;
  pong_update_read_line (&update, &pong_control_get_game (self->control)->table, message,
      self->lines, warn_of_line, self);
  pong_control_push (self->control, self->sender, &update, pong_now ());
}

static void
take_live_bytes (GstPongControlPad *self, const char *bytes, gsize size)
{
  /* Just enough of an endless line for it to be refused as too long. */
  const gsize most = 2 * PONG_MAX_MESSAGE_BYTES;

  while (size > 0) {
    const char *newline = memchr (bytes, '\n', size);
    gsize length = newline ? (gsize) (newline + 1 - bytes) : size;

    g_string_append_len (self->text, bytes, MIN (length, most - self->text->len));
    if (newline)
      take_line (self);
    bytes += length;
    size -= length;
  }
}

static void
finish_recording (GstPongControlPad *self)
{
  g_autoptr (GBytes) bytes = g_string_free_to_bytes (self->text);
  g_autoptr (GError) error = NULL;
  PongPlayback *playback = pong_playback_new (self->control, bytes, warn_of_line, self, &error);

  self->text = g_string_new (NULL);
  if (playback)
    set_state (self, SOURCE_DONE, playback);
  else
    refuse_recording (self, error);
}

/* Some sources know only with their first bytes whether they can seek. */
static void
classify_source (GstPongControlPad *self)
{
  g_autoptr (GstQuery) query = gst_query_new_seeking (GST_FORMAT_BYTES);
  g_autoptr (GError) error = NULL;
  gboolean seekable = FALSE;
  gint64 size = 0;

  if (get_state (self) > SOURCE_LIVE || self->lines > 0 || self->text->len > 0)
    return;
  if (gst_pad_peer_query (GST_PAD (self), query))
    gst_query_parse_seeking (query, NULL, &seekable, NULL, &size);
  if (seekable && !pong_recording_check_size (MAX (size, 0), &error))
    refuse_recording (self, error);
  else
    set_state (self, seekable ? SOURCE_LOADING : SOURCE_LIVE, NULL);
}

static GstFlowReturn
take_bytes (GstPongControlPad *self, const char *bytes, gsize size)
{
  g_autoptr (GError) error = NULL;

  switch (get_state (self)) {
    case SOURCE_LIVE:
      take_live_bytes (self, bytes, size);
      return GST_FLOW_OK;
    case SOURCE_LOADING:
      if (!pong_recording_check_size (self->text->len + size, &error))
        return refuse_recording (self, error);
      g_string_append_len (self->text, bytes, size);
      return GST_FLOW_OK;
    default:
      return GST_FLOW_EOS;
  }
}

static GstFlowReturn
gst_pong_control_pad_chain (GstPad *pad, GstObject *parent, GstBuffer *buffer)
{
  GstPongControlPad *self = GST_PONG_CONTROL_PAD (pad);
  GstFlowReturn flow = GST_FLOW_ERROR;
  GstMapInfo map;

  classify_source (self);
  if (gst_buffer_map (buffer, &map, GST_MAP_READ)) {
    flow = take_bytes (self, (const char *) map.data, map.size);
    gst_buffer_unmap (buffer, &map);
  }
  gst_buffer_unref (buffer);
  return flow;
}

static gboolean
gst_pong_control_pad_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  GstPongControlPad *self = GST_PONG_CONTROL_PAD (pad);

  if (GST_EVENT_TYPE (event) == GST_EVENT_STREAM_START)
    classify_source (self);
  else if (GST_EVENT_TYPE (event) == GST_EVENT_EOS && get_state (self) == SOURCE_LOADING)
    finish_recording (self);
  else if (GST_EVENT_TYPE (event) == GST_EVENT_EOS && get_state (self) == SOURCE_LIVE)
    take_line (self);
  gst_event_unref (event);
  return TRUE;
}

static GstIterator *
link_to_nothing (GstPad *pad, GstObject *parent)
{
  return gst_iterator_new_single (GST_TYPE_PAD, NULL);
}

static gboolean
gst_pong_control_pad_activate_mode (
    GstPad *pad, GstObject *parent, GstPadMode mode, gboolean active)
{
  GstPongControlPad *self = GST_PONG_CONTROL_PAD (pad);

  GST_PAD_STREAM_LOCK (pad);
  set_state (self, active ? SOURCE_AWAITED : SOURCE_DONE, NULL);
  if (self->sender)
    pong_control_remove_sender (self->control, self->sender);
  self->sender = active ? pong_control_add_sender (self->control) : NULL;
  g_string_truncate (self->text, 0);
  self->lines = self->warnings = 0;
  GST_PAD_STREAM_UNLOCK (pad);
  return TRUE;
}

/* A seek or a stop does not wait for the recording. */
static gboolean
is_video_flushing (GstPongControlPad *self)
{
  g_autoptr (GstElement) overlay = gst_pad_get_parent_element (GST_PAD (self));

  return !overlay || GST_PAD_IS_FLUSHING (GST_BASE_TRANSFORM_SRC_PAD (overlay));
}

void
gst_pong_control_pad_play_to (GstPongControlPad *self, double stream_time)
{
  gint64 now = g_get_monotonic_time ();
  gint64 patience_ends = now + (gst_pad_is_linked (GST_PAD (self)) ? START_PATIENCE_US : 0);

  g_mutex_lock (&self->lock);
  while (self->state == SOURCE_LOADING || self->state == SOURCE_AWAITED) {
    if (self->state == SOURCE_AWAITED && now >= patience_ends)
      self->state = SOURCE_LIVE;
    else if (is_video_flushing (self))
      break;
    else
      g_cond_wait_until (&self->changed, &self->lock, now + FLUSH_CHECK_US);
    now = g_get_monotonic_time ();
  }
  if (self->playback)
    pong_playback_go_to (self->playback, stream_time);
  g_mutex_unlock (&self->lock);
}

static void
gst_pong_control_pad_finalize (GObject *object)
{
  GstPongControlPad *self = GST_PONG_CONTROL_PAD (object);

  g_string_free (self->text, TRUE);
  g_cond_clear (&self->changed);
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (gst_pong_control_pad_parent_class)->finalize (object);
}

static void
gst_pong_control_pad_init (GstPongControlPad *self)
{
  self->text = g_string_new (NULL);
  self->state = SOURCE_DONE;
  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);
}

static void
gst_pong_control_pad_class_init (GstPongControlPadClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gst_pong_control_pad_finalize;
}

GstPad *
gst_pong_control_pad_new (GstPadTemplate *template, PongControl *control)
{
  GstPad *pad = g_object_new (GST_TYPE_PONG_CONTROL_PAD, "name", "control", "direction",
      GST_PAD_SINK, "template", template, NULL);

  GST_PONG_CONTROL_PAD (pad)->control = control;
  gst_pad_set_chain_function (pad, gst_pong_control_pad_chain);
  gst_pad_set_event_function (pad, gst_pong_control_pad_event);
  gst_pad_set_iterate_internal_links_function (pad, link_to_nothing);
  gst_pad_set_activatemode_function (pad, gst_pong_control_pad_activate_mode);
  return pad;
}
