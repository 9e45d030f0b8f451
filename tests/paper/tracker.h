/* Pictures for papertrack, and what it makes of them. */
#pragma once

#include "tests/support/rig.h"
#include "tools/common/paper-game.h"

typedef struct {
  int id;
  PongPoint centre, corners[4];
  double angle;
} Found;

/* @grey as video in @format. */
Picture *picture_from_grey (const Grey *grey, const char *format);

/* @decoder is jpegdec, with any properties. For g_free (). */
Grey *read_jpeg (const char *path, const char *decoder);

/* Playing, with nothing but a papertrack. */
Rig *tracker_new (const char *properties);

/* The Found in a pong-regions message. */
GArray *read_found (const GstStructure *message);

/* Passes one frame, and waits for the Found in it. */
GArray *track (Rig *rig, const Picture *video, double seconds);

/* Fails the test if there is none. */
const Found *find_tag (const GArray *found, int id);

/* Between two points in shares of @grey. */
double pixels_apart (PongPoint a, PongPoint b, const Grey *grey);

/* How many degrees @found's angle is from that at which @sheet shows in a 16:9 frame. */
double angle_error (const Found *found, const Tabletop *tabletop, const Sheet *sheet);
