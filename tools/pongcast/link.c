#include "tools/pongcast/link.h"

#include "tools/common/output.h"

#define WATCH_INTERVAL (100 * GST_MSECOND)
#define FIRST_RETRY_MS 250
/* Short, because a stream that is off the air costs more than a connection attempt. */
#define LONGEST_RETRY_MS 1000
#define HEALTHY_AFTER_US (5 * G_TIME_SPAN_SECOND)

LinkState
link_get_state (const Link *link)
{
  return g_atomic_int_get (&link->state);
}

const char *
link_describe_state (const Link *link)
{
  static const char *const names[] = {
    [LINK_CONNECTING] = "connecting",
    [LINK_LIVE] = "live",
    [LINK_RETRYING] = "retrying",
    [LINK_ENDED] = "ended",
    [LINK_FAILED] = "failed",
  };

  return names[link_get_state (link)];
}

void
link_set_live (Link *link)
{
  if (link_get_state (link) != LINK_LIVE)
    cli_print ("%s: live", link->address.name);
  g_atomic_int_set (&link->state, LINK_LIVE);
  g_clear_pointer (&link->last_fault, g_free);
}

/* A server that stays away is not news at every try. */
static void
report (Link *link, const GError *fault, LinkFate fate)
{
  g_autofree char *text =
      address_redact (&link->address, fault ? fault->message : "the stream ended");

  if (g_strcmp0 (text, link->last_fault) != 0)
    cli_warn ("%s: %s%s", link->address.name, text, fate == LINK_RETRY ? " (trying again)" : "");
  g_free (link->last_fault);
  link->last_fault = g_steal_pointer (&text);
}

static void
keep_watch (Link *link, GstElement *pipeline, GError **fault)
{
  pipeline_play (pipeline, fault);
  while (!*fault && !g_cancellable_is_cancelled (link->stop) &&
      link->klass->watch (link, pipeline, fault) &&
      !pipeline_await_end (pipeline, WATCH_INTERVAL, fault))
    continue;
}

static LinkFate
try_once (Link *link)
{
  g_autoptr (GError) fault = NULL;
  g_autoptr (GstElement) pipeline = link->klass->build (link, &fault);

  if (pipeline)
    keep_watch (link, pipeline, &fault);

  LinkFate fate = link->klass->finish (link, pipeline, fault);

  if (fate != LINK_FAIL && g_cancellable_is_cancelled (link->stop))
    fate = LINK_END;
  if (fate == LINK_RETRY)
    g_atomic_int_set (&link->state, LINK_RETRYING);
  if (fate == LINK_RETRY || (fate == LINK_FAIL && fault))
    report (link, fault, fate);
  if (pipeline)
    gst_element_set_state (pipeline, GST_STATE_NULL);
  return fate;
}

static void
rest (Link *link, gint64 milliseconds)
{
  GPollFD stop;

  if (milliseconds > 0 && g_cancellable_make_pollfd (link->stop, &stop)) {
    g_poll (&stop, 1, milliseconds);
    g_cancellable_release_fd (link->stop);
  }
}

static gpointer
run (gpointer data)
{
  Link *link = data;
  LinkFate fate = LINK_RETRY;

  for (int retry_ms = FIRST_RETRY_MS;
       fate < LINK_END && !g_cancellable_is_cancelled (link->stop);) {
    gint64 began = g_get_monotonic_time ();

    fate = try_once (link);

    gint64 lasted = g_get_monotonic_time () - began;

    if (lasted > HEALTHY_AFTER_US)
      retry_ms = FIRST_RETRY_MS;
    if (fate == LINK_RETRY) {
      rest (link, retry_ms);
      retry_ms = MIN (2 * retry_ms, LONGEST_RETRY_MS);
    } else if (fate == LINK_REPEAT) {
      /* A still picture ends at once. */
      rest (link, FIRST_RETRY_MS - lasted / 1000);
    }
  }
  g_atomic_int_set (&link->state, fate == LINK_FAIL ? LINK_FAILED : LINK_ENDED);
  return NULL;
}

void
link_start (Link *link, const LinkClass *klass)
{
  link->klass = klass;
  link->stop = g_cancellable_new ();
  link->thread = g_thread_new ("link", run, link);
}

void
link_ask_to_stop (Link *link)
{
  g_cancellable_cancel (link->stop);
}

LinkState
link_stop (Link *link)
{
  link_ask_to_stop (link);
  g_clear_pointer (&link->thread, g_thread_join);
  return link_get_state (link);
}

void
link_clear (Link *link)
{
  link_stop (link);
  g_clear_object (&link->stop);
  g_free (link->last_fault);
  address_clear (&link->address);
}
