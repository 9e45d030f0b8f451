#include "tools/pongctl/recorder.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "net/recording.h"

struct _Recorder {
  const char *path;
  const Game *game;
  FILE *file;    /* NULL if there is nothing to record, or no more */
  GString *held; /* NULL once the header is written */
  json_t *sizes; /* as the recording has them */
  gsize written;
  gboolean is_new, failed;
};

static gboolean
holds_data (const char *path)
{
  struct stat status;

  return stat (path, &status) == 0 && S_ISREG (status.st_mode) && status.st_size > 0;
}

Recorder *
recorder_new (const Setup *setup, const Game *game)
{
  Recorder recorder = { .path = setup->record, .game = game };

  if (recorder.path && !setup->overwrite && holds_data (recorder.path)) {
    cli_warn ("%s exists; choose another name, or add --overwrite", recorder.path);
    return NULL;
  }
  recorder.is_new = recorder.path && !g_file_test (recorder.path, G_FILE_TEST_EXISTS);
  if (recorder.path && !(recorder.file = fopen (recorder.path, "ae"))) {
    cli_warn ("cannot write %s: %s", recorder.path, g_strerror (errno));
    return NULL;
  }
  recorder.held = g_string_new (NULL);
  return g_memdup2 (&recorder, sizeof recorder);
}

/* The match matters more than its recording, so it goes on. */
static void
give_up (Recorder *recorder, const char *reason)
{
  cli_warn ("%s ends here: %s", recorder->path, reason);
  g_clear_pointer (&recorder->file, fclose);
  recorder->failed = TRUE;
}

static void
write_text (Recorder *recorder, const char *text, gsize length)
{
  g_autoptr (GError) error = NULL;

  recorder->written += length;
  if (!recorder->file)
    return;
  if (!pong_recording_check_size (recorder->written, &error))
    give_up (recorder, error->message);
  else if (fwrite (text, 1, length, recorder->file) != length || fflush (recorder->file) != 0)
    give_up (recorder, g_strerror (errno));
}

static void
write_message (Recorder *recorder, const json_t *message)
{
  g_autofree char *json = pong_message_encode (message);
  g_autofree char *line = g_strconcat (json, "\n", NULL);

  if (recorder->held)
    g_string_append (recorder->held, line);
  else
    write_text (recorder, line, strlen (line));
}

static void
write_header (Recorder *recorder)
{
  g_autoptr (GString) held = g_steal_pointer (&recorder->held);

  /* Only now is there something to put in an old recording's place. */
  if (recorder->file && holds_data (recorder->path) && ftruncate (fileno (recorder->file), 0) != 0)
    give_up (recorder, g_strerror (errno));
  recorder->sizes = game_get_sizes (recorder->game);

  g_autoptr (json_t) header = json_pack ("{s:s, s:i, s:f, s:O}", "type", PONG_RECORDING_TYPE,
      "version", PONG_RECORDING_VERSION, "aspect", recorder->game->match.court.aspect, "params",
      recorder->sizes);

  write_message (recorder, header);
  write_text (recorder, held->str, held->len);
}

void
recorder_note_court (Recorder *recorder, gboolean aspect_known)
{
  if (recorder->held && aspect_known)
    write_header (recorder);
}

void
recorder_write (Recorder *recorder, const json_t *update)
{
  if (!recorder->file)
    return;
  if (recorder->held && recorder->game->match.phase == PONG_PHASE_PLAYING)
    write_header (recorder);

  g_autoptr (json_t) sizes = game_get_sizes (recorder->game);

  if (recorder->held || json_equal (sizes, recorder->sizes)) {
    write_message (recorder, update);
    return;
  }

  /* Someone has moved a slider, and the ball now turns elsewhere. */
  g_autoptr (json_t) resized = json_deep_copy (update);

  json_object_update (json_object_get (resized, "params"), sizes);
  json_object_update (recorder->sizes, sizes);
  write_message (recorder, resized);
}

gboolean
recorder_close (Recorder *recorder)
{
  if (recorder->held && recorder->held->len > 0)
    write_header (recorder);
  if (recorder->held && recorder->is_new)
    unlink (recorder->path);
  if (recorder->held)
    g_string_free (recorder->held, TRUE);
  if (recorder->file && fclose (g_steal_pointer (&recorder->file)) != 0)
    give_up (recorder, g_strerror (errno));

  gboolean whole = !recorder->failed;

  json_decref (recorder->sizes);
  g_free (recorder);
  return whole;
}
