#include "tools/pongcast/feed.h"

#include <gst/app/app.h>
#include <gst/base/gstadapter.h>

#include "tools/pongcast/pipeline.h"

/* Enough to ride out jitter. More would only be delay, as when the source's clock runs fast. */
#define MAX_FRAMES 3
#define BYTES_A_MILLISECOND ((gsize) AUDIO_RATE / 1000 * AUDIO_FRAME_BYTES)
#define AUDIO_RESERVE (50 * BYTES_A_MILLISECOND)
#define MAX_AUDIO_SURPLUS (200 * BYTES_A_MILLISECOND)

struct _Feed {
  int fps;
  GstBuffer *placeholder;

  GMutex lock; /* guards the rest */
  GQueue frames;
  GstBuffer *last;
  int repeats;
  GstAdapter *audio;
  gboolean audio_flows;
};

static GstBuffer *
draw_placeholder (const Format *format, GError **error)
{
  g_autofree char *caps = format_video_caps (format);
  g_autoptr (GstElement) pipeline =
      pipeline_new (error, "videotestsrc pattern=smpte75 ! %s ! appsink name=sink", caps);

  if (!pipeline)
    return NULL;

  g_autoptr (GstElement) sink = gst_bin_get_by_name (GST_BIN (pipeline), "sink");

  gst_element_set_state (pipeline, GST_STATE_PAUSED);

  g_autoptr (GstSample) sample = gst_app_sink_pull_preroll (GST_APP_SINK (sink));
  GstBuffer *picture = gst_buffer_copy_deep (gst_sample_get_buffer (sample));

  gst_element_set_state (pipeline, GST_STATE_NULL);
  return picture;
}

Feed *
feed_new (const Format *format, GError **error)
{
  GstBuffer *placeholder = draw_placeholder (format, error);

  if (!placeholder)
    return NULL;

  Feed *feed = g_new0 (Feed, 1);

  feed->fps = format->fps;
  feed->placeholder = placeholder;
  g_mutex_init (&feed->lock);
  feed->audio = gst_adapter_new ();
  return feed;
}

void
feed_free (Feed *feed)
{
  g_object_unref (feed->audio);
  gst_clear_buffer (&feed->last);
  g_queue_clear_full (&feed->frames, (GDestroyNotify) gst_buffer_unref);
  g_mutex_clear (&feed->lock);
  gst_buffer_unref (feed->placeholder);
  g_free (feed);
}

void
feed_put_video (Feed *feed, GstBuffer *frame)
{
  g_mutex_lock (&feed->lock);
  g_queue_push_tail (&feed->frames, gst_buffer_ref (frame));
  if (feed->frames.length > MAX_FRAMES)
    gst_buffer_unref (g_queue_pop_head (&feed->frames));
  g_mutex_unlock (&feed->lock);
}

void
feed_put_audio (Feed *feed, GstBuffer *samples)
{
  g_mutex_lock (&feed->lock);
  if (gst_adapter_available (feed->audio) > AUDIO_RESERVE + MAX_AUDIO_SURPLUS)
    gst_adapter_flush (feed->audio, gst_adapter_available (feed->audio) - AUDIO_RESERVE);
  gst_adapter_push (feed->audio, gst_buffer_ref (samples));
  g_mutex_unlock (&feed->lock);
}

GstBuffer *
feed_take_video (Feed *feed)
{
  g_mutex_lock (&feed->lock);
  if (feed->frames.length > 0) {
    gst_clear_buffer (&feed->last);
    feed->last = g_queue_pop_head (&feed->frames);
    feed->repeats = 0;
  } else if (feed->last && ++feed->repeats > feed->fps) {
    gst_clear_buffer (&feed->last);
  }

  /* It shares the pixels, and has timestamps of its own. */
  GstBuffer *frame = gst_buffer_copy_region (feed->last ? feed->last : feed->placeholder,
      GST_BUFFER_COPY_MEMORY | GST_BUFFER_COPY_META, 0, -1);

  g_mutex_unlock (&feed->lock);
  return frame;
}

GstBuffer *
feed_take_audio (Feed *feed, gsize samples)
{
  gsize size = samples * AUDIO_FRAME_BYTES;
  guint8 *bytes = g_malloc0 (size);

  g_mutex_lock (&feed->lock);
  /* After running dry it builds up a reserve, or it would crackle at every tick. */
  feed->audio_flows =
      gst_adapter_available (feed->audio) >= size + (feed->audio_flows ? 0 : AUDIO_RESERVE);
  if (feed->audio_flows) {
    gst_adapter_copy (feed->audio, bytes, 0, size);
    gst_adapter_flush (feed->audio, size);
  }
  g_mutex_unlock (&feed->lock);
  return gst_buffer_new_wrapped (bytes, size);
}
