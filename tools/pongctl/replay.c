/* pongctl replay */

#include <errno.h>
#include <stdio.h>

#include "net/recording.h"
#include "sim/match.h"
#include "tools/pongctl/metronome.h"
#include "tools/pongctl/overlays.h"
#include "tools/pongctl/show.h"

typedef struct {
  Cli *cli;
  const char *path;
  PongRecording *recording;
  Overlays *overlays;
  Metronome *metronome;
  gint64 steps;
  guint next;        /* the first line that has not been sent */
  json_t *sent;      /* the latest value of each parameter, for an overlay that connects late */
  GHashTable *looks; /* each overlay's parameters from before the replay */
} Replay;

/* Stops just past the limit, so that a device or a huge file is refused quickly. */
static GBytes *
read_file (const char *path)
{
  FILE *file = g_str_equal (path, "-") ? stdin : fopen (path, "re");
  char *data = g_malloc (PONG_MAX_RECORDING_BYTES + 1);
  gsize size = file ? fread (data, 1, PONG_MAX_RECORDING_BYTES + 1, file) : 0;
  gboolean failed = !file || ferror (file);

  if (failed)
    cli_warn ("%s: %s", path, g_strerror (errno));
  g_clear_pointer (&file, fclose);

  g_autoptr (GBytes) bytes = g_bytes_new_take (g_realloc (data, size), size);

  return failed ? NULL : g_steal_pointer (&bytes);
}

static PongRecording *
load (Replay *replay)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = read_file (replay->path);
  g_autoptr (PongRecording) recording = bytes ? pong_recording_new (bytes, &error) : NULL;

  if (error)
    cli_warn ("%s: %s", replay->path, error->message);
  if (recording && recording->cut_line)
    cli_warn ("%s: line %u is cut off; playing up to it", replay->path, recording->cut_line);
  return g_steal_pointer (&recording);
}

static void
send_line (Replay *replay, guint index)
{
  json_t *message = pong_recording_get_message (replay->recording, index);
  json_t *params = json_object_get (message, "params");

  json_object_update (replay->sent, params);
  if (g_str_equal (pong_message_get_type (message), PONG_RECORDING_TYPE)) {
    overlays_send (replay->overlays, pong_message_new_update (json_incref (params)));
    json_decref (message);
  } else {
    json_object_set_new (message, "id",
        json_sprintf ("line %u", pong_recording_get_line (replay->recording, index)->number));
    overlays_send (replay->overlays, message);
  }
}

static gboolean
step (gpointer user_data)
{
  Replay *replay = user_data;
  double time = (replay->steps + 0.5) / PONG_STEPS_PER_SECOND;

  if (!overlays_find_ready (replay->overlays))
    return FALSE;
  if (replay->next == replay->recording->lines->len) {
    cli_quit (replay->cli, STATUS_OK);
    return FALSE;
  }
  while (replay->next < replay->recording->lines->len &&
      pong_recording_get_line (replay->recording, replay->next)->time <= time)
    send_line (replay, replay->next++);
  replay->steps++;
  return TRUE;
}

static void
on_ready (Overlay *overlay, gpointer user_data)
{
  Replay *replay = user_data;

  if (!g_hash_table_contains (replay->looks, overlay))
    g_hash_table_insert (replay->looks, overlay, json_deep_copy (overlay->params));
  if (replay->next > 0)
    overlay_take_control (overlay, pong_message_new_update (json_incref (replay->sent)));
  metronome_start (replay->metronome);
}

/* The recording brought its own sizes, and style is never taken back by itself. */
static void
take_leave (const Replay *replay, Overlay *overlay)
{
  json_t *before = g_hash_table_lookup (replay->looks, overlay);
  json_t *farewell = show_get_farewell (NULL);
  json_t *params = json_object_get (farewell, "params");
  const char *name;
  json_t *value;

  json_object_foreach (before, name, value) {
    if (json_object_get (replay->sent, name) && !json_object_get (params, name))
      json_object_set (params, name, value);
  }
  overlay_send (overlay, farewell);
}

static Status
play (Replay *replay)
{
  static const OverlayHandlers handlers = { on_ready, NULL, NULL, "pong" };
  g_autoptr (Overlays) overlays = overlays_new (replay->cli, &handlers, replay);
  g_autoptr (Metronome) metronome = metronome_new (step, replay);
  g_autoptr (json_t) sent = json_object ();
  g_autoptr (GHashTable) looks =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) json_decref);

  if (!overlays)
    return replay->cli->status;
  replay->overlays = overlays;
  replay->metronome = metronome;
  replay->sent = sent;
  replay->looks = looks;

  Status status = cli_run (replay->cli);

  for (guint i = 0; i < overlays_count (overlays); i++)
    take_leave (replay, overlays_get (overlays, i));
  return status;
}

static Status
run (Cli *cli)
{
  Replay replay = { cli };

  if (!cli_parse (cli, NULL))
    return STATUS_USAGE;
  if (g_strv_length (cli->arguments) != 1) {
    cli_warn ("name one recording; try 'pongctl replay match.jsonl'");
    return STATUS_USAGE;
  }
  replay.path = cli->arguments[0];

  g_autoptr (PongRecording) recording = replay.recording = load (&replay);

  return recording ? play (&replay) : STATUS_FAILED;
}

const Command replay_command = {
  .name = "replay",
  .arguments = "FILE",
  .summary = "Send a recorded match again",
  .examples = "  pongctl replay match.jsonl\n"
              "  zcat match.jsonl.gz | pongctl replay -\n",
  .run = run,
};
