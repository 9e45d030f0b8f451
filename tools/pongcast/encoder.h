/* Finds an H.264 encoder that works on this machine, hardware first. */
#pragma once

#include "tools/pongcast/format.h"

typedef struct {
  const char *name;
  char *description; /* from I420 to a parsed byte stream */
} Encoder;

/* With a @wanted name, only that one is tried. WebRTC needs @baseline. */
gboolean encoder_find (
    Encoder *encoder, const Format *format, const char *wanted, gboolean baseline, GError **error);
