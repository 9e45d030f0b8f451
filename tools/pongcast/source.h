/* The video under the game: a camera, a file, a URL or a test picture, played into a feed. */
#pragma once

#include "tools/pongcast/feed.h"
#include "tools/pongcast/link.h"

typedef enum { SOURCE_TEST, SOURCE_CAMERA, SOURCE_FILE, SOURCE_URL } SourceKind;

typedef struct {
  Link link;
  SourceKind kind;
  const Format *format;
  Feed *feed;

  GstClockTime frame_due; /* the streaming thread's own */
  int frames;             /* atomic; it only matters that it changes */
  int frames_seen;
  gint64 last_progress;
  gboolean has_played;
} Source;

/* Fails for what can never work. Either way, end with link_clear (). */
gboolean source_init (Source *source, const char *given, const Format *format, GError **error);
void source_start (Source *source, Feed *feed);
