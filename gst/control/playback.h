/* Plays a recording into an overlay by stream time, forward and back. Not thread-safe. */
#pragma once

#include "gst/control/control.h"
#include "net/recording.h"

G_BEGIN_DECLS

typedef struct _PongPlayback PongPlayback;

typedef void (*PongBadLineFunc) (guint number, const char *reason, gpointer user_data);

/* Reads the update in a line's @message, and tells @on_bad_line of each fault in it. */
void pong_update_read_line (PongUpdate *update, const PongParamTable *table, json_t *message,
    guint number, PongBadLineFunc on_bad_line, gpointer user_data);

/* Reads a recording, and tells @on_bad_line of each parameter that it will skip. */
PongPlayback *pong_playback_new (PongControl *control, GBytes *bytes, PongBadLineFunc on_bad_line,
    gpointer user_data, GError **error);

/* Leaves nothing of the recording behind. */
void pong_playback_free (PongPlayback *playback);

void pong_playback_go_to (PongPlayback *playback, double stream_time);

G_END_DECLS
