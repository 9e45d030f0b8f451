/* pongcast's command line. */
#pragma once

#include "tools/pongcast/format.h"

typedef struct {
  char *input;
  GStrv targets;
  Format format;
  char *encoder;    /* NULL: the best that works */
  GStrv properties; /* of the overlay, as NAME=VALUE */
  char *model;      /* birddetect's, or NULL */
  gboolean paper, ducks, mirror;
  gboolean overwrite;
} Options;

gboolean options_parse (Options *options, char **argv, GError **error);
void options_clear (Options *options);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)
