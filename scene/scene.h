/* One frame's picture as plain numbers: what a game lays out, and a painter draws. */
#pragma once

#include "scene/param.h"

G_BEGIN_DECLS

#define PONG_MAX_THUMBNAILS 2
#define PONG_MAX_RUNS 8
#define PONG_MAX_UNIFORMS 5
#define PONG_MAX_UNIFORM_VECTORS 40
/* Of a banner, a caption and a QR code together. */
#define PONG_MAX_NOTICE_PIECES (2 * (1 + BANNER_LETTERS) + PONG_MAX_TEXT_NUMBERS)
/* In seconds: older than any spark, ghost or flash, so that shaders need not know infinity. */
#define PONG_LONG_AGO 10.0

/* A part of the video that pieces show. Both fields are in shares of the frame. */
typedef struct {
  double crop[2];     /* centred */
  double shown_at[2]; /* 0: not shown */
} PongThumbnail;

typedef struct {
  const char *name; /* NULL: unused */
  guint count;
  float vectors[PONG_MAX_UNIFORM_VECTORS][4];
} PongUniform;

/* Pieces that follow one another, and are drawn in one call. */
typedef struct {
  guint first, count;
  gboolean flat; /* none of them is round, or shows video or a sprite */
} PongRun;

/* All that the painter needs for one frame. */
typedef struct {
  double aspect;
  PongValues values; /* each but a list goes to the uniform of its name */
  PongUniform uniforms[PONG_MAX_UNIFORMS];
  PongThumbnail thumbnails[PONG_MAX_THUMBNAILS];
  guint n_pieces;              /* none beyond these shows */
  PongRun runs[PONG_MAX_RUNS]; /* nor any outside these */
  guint n_runs;
  guint32 backdrop_color;
  double video_opacity;
} PongScene;

typedef enum { PONG_PIECES_HIDDEN, PONG_PIECES_FLAT, PONG_PIECES_TEXTURED } PongPieces;

/* Accounts for the next @count pieces of the vertex shader. */
void pong_scene_add_pieces (PongScene *scene, guint count, PongPieces kind);

/* Likewise for those of font.vert's notice (). @banner is a row of the game's table, and the
 * caption and the QR code must be the next two. */
void pong_scene_add_notices (PongScene *scene, const PongParam *banner);

G_END_DECLS
