#include "net/recording.h"

#include <gio/gio.h>
#include <string.h>

#define BOM "\xef\xbb\xbf"
#define UNTIMED_GAP (1.0 / 30)

static gboolean
is_header (const json_t *message)
{
  return g_str_equal (pong_message_get_type (message), PONG_RECORDING_TYPE);
}

static gboolean
check_message (const json_t *message, GError **error)
{
  double version = json_number_value (json_object_get (message, "version"));

  if (is_header (message) && version != PONG_RECORDING_VERSION) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
        "the recording has format version %g, and this release reads %d", version,
        PONG_RECORDING_VERSION);
    return FALSE;
  }
  if (!is_header (message) && !g_str_equal (pong_message_get_type (message), PONG_MESSAGE_UPDATE)) {
    g_set_error_literal (
        error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "type: expected \"" PONG_MESSAGE_UPDATE "\"");
    return FALSE;
  }
  if (!json_is_object (json_object_get (message, "params"))) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "params: expected an object");
    return FALSE;
  }
  return TRUE;
}

/* After a power cut, a file may end in zeros. */
static gboolean
is_padding (char byte)
{
  return g_ascii_isspace (byte) || byte == '\0';
}

json_t *
pong_recording_parse_line (const char *text, gsize length, GError **error)
{
  if (length >= strlen (BOM) && memcmp (text, BOM, strlen (BOM)) == 0) {
    text += strlen (BOM);
    length -= strlen (BOM);
  }
  while (length > 0 && is_padding (text[length - 1]))
    length--;
  if (length == 0)
    return NULL;
  if (length > PONG_MAX_MESSAGE_BYTES) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "longer than 64 KiB");
    return NULL;
  }

  g_autoptr (json_t) message = pong_message_parse (text, length, error);

  return message && check_message (message, error) ? g_steal_pointer (&message) : NULL;
}

gboolean
pong_recording_check_size (gsize size, GError **error)
{
  if (size > PONG_MAX_RECORDING_BYTES) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
        "a recording may hold at most %d MiB", PONG_MAX_RECORDING_MIB);
  }
  return size <= PONG_MAX_RECORDING_BYTES;
}

/* Puts the senders' clocks of one or more recordings on a single one that starts at 0. */
typedef struct {
  double time;
  double next_untimed;
  gboolean tied; /* then time = t - zero */
  double zero;
  double last_t;
} Clock;

static double
date_line (Clock *clock, const json_t *message)
{
  double t;

  if (is_header (message)) {
    clock->tied = FALSE;
    return clock->time = clock->next_untimed;
  }
  if (pong_message_get_time (message, &t)) {
    if (!clock->tied || t < clock->last_t)
      clock->zero = t - clock->next_untimed;
    clock->tied = TRUE;
    clock->last_t = t;
    clock->time = MAX (clock->time, clock->last_t - clock->zero);
  } else {
    clock->time = clock->next_untimed;
  }
  clock->next_untimed = clock->time + UNTIMED_GAP;
  return clock->time;
}

/* Moves @line on to the next, whether lines end in LF, CRLF or CR. */
static gboolean
next_line (const char *text, gsize size, PongRecordedLine *line)
{
  gsize start = line->offset + line->length;
  gsize end;

  if (line->number++ > 0)
    start += start + 1 < size && memcmp (text + start, "\r\n", 2) == 0 ? 2 : 1;
  for (end = start; end < size && text[end] != '\n' && text[end] != '\r';)
    end++;
  line->offset = start;
  line->length = end - start;
  return start < size;
}

static gboolean
is_last (const char *text, gsize size, const PongRecordedLine *line)
{
  for (gsize i = line->offset + line->length; i < size; i++) {
    if (!is_padding (text[i]))
      return FALSE;
  }
  return TRUE;
}

static void
add_line (PongRecording *recording, const PongRecordedLine *line, const json_t *message)
{
  if (recording->lines->len == 0 && is_header (message))
    recording->aspect = pong_json_get_aspect (message, 0);
  recording->updates += !is_header (message);
  g_array_append_vals (recording->lines, line, 1);
}

static gboolean
read_lines (PongRecording *recording, GError **error)
{
  gsize size;
  const char *text = g_bytes_get_data (recording->bytes, &size);
  PongRecordedLine line = { 0 };
  Clock clock = { 0 };

  while (next_line (text, size, &line)) {
    g_autoptr (GError) fault = NULL;
    g_autoptr (json_t) message =
        pong_recording_parse_line (text + line.offset, line.length, &fault);

    if (message) {
      line.time = date_line (&clock, message);
      add_line (recording, &line, message);
    } else if (g_error_matches (fault, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT) &&
        is_last (text, size, &line)) {
      recording->cut_line = line.number;
    } else if (fault) {
      g_propagate_prefixed_error (error, g_steal_pointer (&fault), "line %u: ", line.number);
      return FALSE;
    }
  }
  return TRUE;
}

static gboolean
check_not_empty (const PongRecording *recording, GError **error)
{
  if (recording->updates == 0)
    g_set_error_literal (
        error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "there is no update message in it");
  return recording->updates > 0;
}

PongRecording *
pong_recording_new (GBytes *bytes, GError **error)
{
  PongRecording *recording = g_new0 (PongRecording, 1);

  recording->bytes = g_bytes_ref (bytes);
  recording->lines = g_array_new (FALSE, FALSE, sizeof (PongRecordedLine));
  if (pong_recording_check_size (g_bytes_get_size (bytes), error) &&
      read_lines (recording, error) && check_not_empty (recording, error))
    return recording;
  pong_recording_free (recording);
  return NULL;
}

void
pong_recording_free (PongRecording *recording)
{
  g_bytes_unref (recording->bytes);
  g_array_unref (recording->lines);
  g_free (recording);
}

const PongRecordedLine *
pong_recording_get_line (const PongRecording *recording, guint index)
{
  return &g_array_index (recording->lines, PongRecordedLine, index);
}

json_t *
pong_recording_get_message (const PongRecording *recording, guint index)
{
  const PongRecordedLine *line = pong_recording_get_line (recording, index);
  const char *text = g_bytes_get_data (recording->bytes, NULL);

  return pong_recording_parse_line (text + line->offset, line->length, NULL);
}
