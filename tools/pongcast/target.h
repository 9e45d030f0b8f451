/* Somewhere that the program goes. Each has a pipeline of its own, so none can hold up another. */
#pragma once

#include "tools/pongcast/link.h"
#include "tools/pongcast/program.h"

#define WHIP_TOKEN_VARIABLE "PONGCAST_WHIP_TOKEN"
#define TARGET_AAC "! audioconvert ! avenc_aac bitrate=128000 ! aacparse "

typedef struct _Target Target;

typedef struct {
  Media video;
  GstClockTime patience; /* how far it may fall behind before it counts as stuck */

  /* Fails for what can never work. May be NULL, like open and watch. */
  gboolean (*check) (Target *target, GError **error);
  /* Makes what lasts through all tries, once nothing else can fail. */
  gboolean (*open) (Target *target, GError **error);
  /* A pipeline from target_pipeline_new (). */
  GstElement *(*build) (Target *target, GError **error);
  /* As in LinkClass. Without it, a target is live once its element "sink" takes buffers. */
  gboolean (*watch) (Target *target, GstElement *pipeline, GError **error);
  /* As in LinkClass; without it, the target is retried. */
  LinkFate (*finish) (Target *target, GstElement *pipeline, const GError *fault);
} TargetKind;

struct _Target {
  Link link;
  const TargetKind *kind;
  const Format *format;
  gboolean overwrite;
  Program *program;
  gpointer data;     /* the kind's own */
  int fd;            /* likewise */
  int buffers_taken; /* atomic */

  GMutex lock;               /* guards the rest */
  GstElement *video, *sound; /* the present pipeline's sources, or NULL */
  GstClockTime origin;       /* the time of its first frame */
};

extern const TargetKind rtmp_target, srt_target, whip_target, file_target, window_target;

Target *target_new (const char *given, const Format *format, gboolean overwrite, GError **error);
void target_free (Target *target);

gboolean target_open (Target *target, GError **error);
void target_start (Target *target, Program *program);

/* From any thread. It never waits. */
void target_deliver (Target *target, Media media, GstBuffer *buffer, GstClockTime time);

/* For kinds. @video and @sound, which may be NULL, describe what follows each source. */
GstElement *target_pipeline_new (
    Target *target, const char *video, const char *sound, GError **error);
void target_ask_for_key_frame (Target *target);
/* Ends the streams, and waits for the pipeline to finish them. */
gboolean target_drain (Target *target, GstElement *pipeline, GError **error);
