/* Writes a show's updates to a recording, a whole line at a time. */
#pragma once

#include "tools/pongctl/setup.h"

typedef struct _Recorder Recorder;

/* Opens the file of @setup, or records nothing if it names none. Returns NULL, and says why, if
 * that fails. */
Recorder *recorder_new (const Setup *setup, const Game *game);

/* Lines are held until this or the first serve, so that the header can have the video's aspect. */
void recorder_note_court (Recorder *recorder, gboolean aspect_known);

void recorder_write (Recorder *recorder, const json_t *update);

/* Returns FALSE if the recording lacks something; it has said so. */
gboolean recorder_close (Recorder *recorder);
