#include "tools/pongcast/broadcast.h"

#include <string.h>
#include <sys/stat.h>

#include "tools/common/output.h"
#include "tools/common/properties.h"
#include "tools/pongcast/encoder.h"
#include "tools/pongcast/source.h"
#include "tools/pongcast/target.h"

struct _Broadcast {
  const Options *options;
  Source source;
  GPtrArray *targets;
  Encoder encoder;
  Feed *feed;
  Program *program;
  gboolean failed;
  gint64 counted_at;
};

static Target *
get_target (const Broadcast *broadcast, guint index)
{
  return broadcast->targets->pdata[index];
}

static void
deliver (Media media, GstBuffer *buffer, GstClockTime time, gpointer user_data)
{
  Broadcast *broadcast = user_data;

  for (guint i = 0; i < broadcast->targets->len; i++)
    target_deliver (get_target (broadcast, i), media, buffer, time);
}

static gboolean
is_same_file (const Address *a, const Address *b)
{
  g_autofree char *path_a = g_canonicalize_filename (a->text, NULL),
                  *path_b = g_canonicalize_filename (b->text, NULL);
  struct stat status_a, status_b;

  return g_str_equal (path_a, path_b) ||
      (stat (path_a, &status_a) == 0 && stat (path_b, &status_b) == 0 &&
          status_a.st_dev == status_b.st_dev && status_a.st_ino == status_b.st_ino);
}

static const char *
find_conflict (const Broadcast *broadcast, const Target *target)
{
  const Address *address = &target->link.address;

  if (is_same_file (address, &broadcast->source.link.address))
    return "it is the input";
  for (guint i = 0; i < broadcast->targets->len; i++) {
    const Target *earlier = get_target (broadcast, i);
    const Address *other = &earlier->link.address;

    if (is_same_file (address, other))
      return "it is given twice";
    if (target->kind == &whip_target && earlier->kind == &whip_target &&
        g_getenv (WHIP_TOKEN_VARIABLE) && !g_uri_get_fragment (address->url) &&
        !g_uri_get_fragment (other->url) && !g_str_equal (address->name, other->name))
      return WHIP_TOKEN_VARIABLE " would go to two servers; end each URL in '#' and its own token";
  }
  return NULL;
}

static gboolean
add_target (Broadcast *broadcast, const char *given, GError **error)
{
  const Options *options = broadcast->options;
  Target *target = target_new (given, &options->format, options->overwrite, error);
  const char *conflict = target ? find_conflict (broadcast, target) : NULL;

  if (conflict)
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "%s: %s",
        target->link.address.name, conflict);
  if (target)
    g_ptr_array_add (broadcast->targets, target);
  if (!target || conflict)
    g_prefix_error (error, "--to: ");
  return target && !conflict;
}

static gboolean
find_encoder (Broadcast *broadcast, GError **error)
{
  gboolean needed = FALSE, baseline = FALSE;

  for (guint i = 0; i < broadcast->targets->len; i++) {
    needed |= get_target (broadcast, i)->kind->video == MEDIA_H264;
    baseline |= get_target (broadcast, i)->kind == &whip_target;
  }
  return !needed ||
      encoder_find (&broadcast->encoder, &broadcast->options->format, broadcast->options->encoder,
          baseline, error);
}

/* A property with a typo in its name may be the token, so no value is repeated. */
static gboolean
configure_overlay (GstElement *overlay, GStrv assignments, GError **error)
{
  for (; *assignments; assignments++) {
    g_autoptr (GError) fault = NULL;

    if (!set_properties (overlay, (char *[]){ *assignments, NULL }, &fault)) {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "%.*s%s",
          (int) strcspn (*assignments, "="), *assignments, strrchr (fault->message, ':'));
      return FALSE;
    }
  }
  return TRUE;
}

static gboolean
prepare (Broadcast *broadcast, GError **error)
{
  const Options *options = broadcast->options;

  if (!source_init (&broadcast->source, options->input, &options->format, error)) {
    g_prefix_error (error, "--input: ");
    return FALSE;
  }
  for (GStrv given = options->targets; *given; given++) {
    if (!add_target (broadcast, *given, error))
      return FALSE;
  }
  return find_encoder (broadcast, error) &&
      (broadcast->feed = feed_new (&options->format, error)) &&
      (broadcast->program =
              program_new (options, broadcast->encoder.description, deliver, broadcast, error)) &&
      configure_overlay (program_get_overlay (broadcast->program), options->properties, error) &&
      program_start (broadcast->program, broadcast->feed, error);
}

static void
announce (const Broadcast *broadcast)
{
  const Format *format = &broadcast->options->format;
  g_autofree char *host = NULL;
  int port;

  g_object_get (
      program_get_overlay (broadcast->program), "current-port", &port, "host", &host, NULL);
  cli_print ("%dx%d at %d fps, %s", format->width, format->height, format->fps,
      broadcast->encoder.name ? broadcast->encoder.name : "not encoded");
  if (port > 0) {
    g_autofree char *url = g_uri_join (G_URI_FLAGS_NONE, "ws", NULL, host, port, "", NULL, NULL);

    cli_print ("control: %s", url);
  }
}

/* A file that turns out to hold no video must not cost the file that was to be overwritten. */
static gboolean
await_source (Broadcast *broadcast, GError **error)
{
  const Link *link = &broadcast->source.link;

  source_start (&broadcast->source, broadcast->feed);
  while (broadcast->source.kind == SOURCE_FILE && link_get_state (link) == LINK_CONNECTING)
    g_usleep (10 * G_TIME_SPAN_MILLISECOND);
  if (link_get_state (link) == LINK_FAILED)
    g_set_error (
        error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "--input: cannot play %s", link->address.name);
  return link_get_state (link) != LINK_FAILED;
}

static gboolean
start_targets (Broadcast *broadcast, GError **error)
{
  for (guint i = 0; i < broadcast->targets->len; i++) {
    if (!target_open (get_target (broadcast, i), error))
      return FALSE;
  }
  announce (broadcast);
  for (guint i = 0; i < broadcast->targets->len; i++)
    target_start (get_target (broadcast, i), broadcast->program);
  return TRUE;
}

Broadcast *
broadcast_start (const Options *options, GError **error)
{
  Broadcast *broadcast = g_new0 (Broadcast, 1);

  broadcast->options = options;
  broadcast->targets = g_ptr_array_new_with_free_func ((GDestroyNotify) target_free);
  if (!prepare (broadcast, error) || !await_source (broadcast, error) ||
      !start_targets (broadcast, error)) {
    broadcast_stop (broadcast);
    return NULL;
  }
  g_free (broadcast_take_status (broadcast));
  return broadcast;
}

gboolean
broadcast_stop (Broadcast *broadcast)
{
  gboolean sound = !broadcast->failed;

  if (broadcast->program)
    program_stop (broadcast->program);
  for (guint i = 0; i < broadcast->targets->len; i++)
    link_ask_to_stop (&get_target (broadcast, i)->link);
  for (guint i = 0; i < broadcast->targets->len; i++)
    sound &= link_stop (&get_target (broadcast, i)->link) != LINK_FAILED;
  link_clear (&broadcast->source.link);
  g_clear_pointer (&broadcast->program, program_free);
  g_ptr_array_unref (broadcast->targets);
  g_clear_pointer (&broadcast->feed, feed_free);
  g_free (broadcast->encoder.description);
  g_free (broadcast);
  return sound;
}

gboolean
broadcast_can_go_on (Broadcast *broadcast)
{
  g_autoptr (GError) error = NULL;

  if (!program_check (broadcast->program, &error)) {
    cli_warn ("%s", error->message);
    broadcast->failed = TRUE;
    return FALSE;
  }
  for (guint i = 0; i < broadcast->targets->len; i++) {
    if (link_get_state (&get_target (broadcast, i)->link) < LINK_ENDED)
      return TRUE;
  }
  return FALSE;
}

char *
broadcast_take_status (Broadcast *broadcast)
{
  gint64 now = g_get_monotonic_time ();
  double seconds = (double) (now - broadcast->counted_at) / G_USEC_PER_SEC;
  GString *status = g_string_new (NULL);
  double kilobits;
  int frames;

  program_take_counts (broadcast->program, &frames, &kilobits);
  broadcast->counted_at = now;
  g_string_printf (status, "%.0f fps, %.0f kbit/s | input %s", frames / seconds, kilobits / seconds,
      link_describe_state (&broadcast->source.link));
  for (guint i = 0; i < broadcast->targets->len; i++) {
    const Link *link = &get_target (broadcast, i)->link;

    g_string_append_printf (status, " | %s %s", link->address.name, link_describe_state (link));
  }
  return g_string_free (status, FALSE);
}
