/* A player's face on its way to the overlays: raw RGB, which stays in base64 all the while. */
#pragma once

#include "net/message.h"

/* Starts zeroed. */
typedef struct {
  char *rgb;        /* NULL: none */
  gboolean is_news; /* to the overlays */
  double next_at;   /* seconds; one that comes sooner is dropped */
} Face;

/* Returns what is wrong with @rgb as a face, or NULL. */
const char *face_check (const json_t *rgb);

/* Takes an @rgb that has passed the check, unless faces come too fast. */
void face_set (Face *face, const json_t *rgb, double now);
void face_erase (Face *face);

/* The message that gives an overlay this face, or erases the one that it has. */
json_t *face_describe (const Face *face, guint slot);
