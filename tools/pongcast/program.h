/* The one pipeline that never stops: it draws the game on the feed and encodes the result once. */
#pragma once

#include "tools/pongcast/feed.h"
#include "tools/pongcast/options.h"

typedef enum { MEDIA_PICTURE, MEDIA_H264, MEDIA_SOUND } Media;

/* Called on several threads. @time counts from the program's start. */
typedef void (*MediaFunc) (Media media, GstBuffer *buffer, GstClockTime time, gpointer user_data);

typedef struct _Program Program;

/* With no @encoder, a description, there is no MEDIA_H264. */
Program *program_new (const Options *options, const char *encoder, MediaFunc deliver,
    gpointer user_data, GError **error);
void program_free (Program *program);

GstElement *program_get_overlay (Program *program);

gboolean program_start (Program *program, Feed *feed, GError **error);

/* Lets the frames that are under way reach the targets. */
void program_stop (Program *program);

/* FALSE once the pipeline has failed. */
gboolean program_check (Program *program, GError **error);

/* Takes over @event: navigation, or a request for a key frame. From any thread. */
void program_send_upstream (Program *program, Media media, GstEvent *event);

/* The frames drawn and the kilobits encoded since the last call. */
void program_take_counts (Program *program, int *frames, double *kilobits);
