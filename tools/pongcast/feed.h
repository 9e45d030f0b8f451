/* Stands between a source that comes and goes and a broadcast that must not: it gives a picture
 * and sound for every tick, whatever it has been given. Thread-safe. */
#pragma once

#include "tools/pongcast/format.h"

typedef struct _Feed Feed;

Feed *feed_new (const Format *format, GError **error);
void feed_free (Feed *feed);

void feed_put_video (Feed *feed, GstBuffer *frame);
void feed_put_audio (Feed *feed, GstBuffer *samples);

/* The next frame; else the last one again for a second, and after that the placeholder. */
GstBuffer *feed_take_video (Feed *feed);

/* That many samples, or silence. */
GstBuffer *feed_take_audio (Feed *feed, gsize samples);
