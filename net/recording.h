/* Recordings: update messages, one a line, under a header line. docs/recordings.md has the format.
 */
#pragma once

#include "net/message.h"

G_BEGIN_DECLS

#define PONG_RECORDING_TYPE "pong_recording"
#define PONG_RECORDING_VERSION 1
#define PONG_MAX_RECORDING_MIB 256
#define PONG_MAX_RECORDING_BYTES ((gsize) PONG_MAX_RECORDING_MIB * 1024 * 1024)

typedef struct {
  double time;  /* seconds from the start; it never goes back */
  guint number; /* from 1, as an editor counts */
  guint offset, length;
} PongRecordedLine;

/* Lines are kept as text and parsed when due: that takes a fraction of the memory. */
typedef struct {
  GBytes *bytes;
  GArray *lines;
  guint updates;  /* lines that are no header */
  double aspect;  /* from the header; 0 if there is none */
  guint cut_line; /* the number of a last line that stops short, or 0 */
} PongRecording;

/* An update or a header. Returns NULL for a bad line, and also, with no @error, for a blank one. */
json_t *pong_recording_parse_line (const char *text, gsize length, GError **error);

gboolean pong_recording_check_size (gsize size, GError **error);

/* Fails if the format is newer than ours, if it is empty, or at a bad line, which it names. */
PongRecording *pong_recording_new (GBytes *bytes, GError **error);
void pong_recording_free (PongRecording *recording);

const PongRecordedLine *pong_recording_get_line (const PongRecording *recording, guint index);

/* Its "params" are to be applied, a header's too. */
json_t *pong_recording_get_message (const PongRecording *recording, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PongRecording, pong_recording_free)

G_END_DECLS
