/* What a game gives the overlay: its parameters, its vertex shader and the step between them.
 * None of it touches GL or a clock. */
#pragma once

#include "net/message.h"
#include "scene/param.h"
#include "scene/sheet.h"

G_BEGIN_DECLS

#define PONG_MAX_THUMBNAILS 2
#define PONG_MAX_RUNS 8
#define PONG_MAX_UNIFORMS 5
#define PONG_MAX_UNIFORM_VECTORS 40
/* Of a banner, a caption and a QR code together. */
#define PONG_MAX_NOTICE_PIECES (2 * (1 + BANNER_LETTERS) + PONG_MAX_TEXT_NUMBERS)

/* A write to the parameters. Times are seconds, on the clock of PongFrame.moment. */
typedef struct {
  PongParamSet given;
  const double *before; /* only the numbers: texts and lists are large */
  const PongValues *after;
  gboolean pushed;    /* FALSE for a property or the end of a loan */
  gboolean first;     /* the sender's first push */
  gboolean new_clock; /* times from earlier writes no longer compare */
  double time;
  gboolean timed;
  double t; /* the sender's own time, if timed */
} PongWrite;

typedef struct {
  double aspect;
  double played_aspect; /* the one that pushed state was made for: a recording has its own */
  double stream_time;
  double moment; /* what pushed state is carried to */
} PongFrame;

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

/* An element message, posted when one of its parameters changes, with those as its fields. */
typedef struct {
  const char *name;
  PongParamSet fields;
} PongAnnouncement;

typedef struct {
  const char *name;
  PongParamTable table;
  PongParamSet moving;                   /* whoever keeps pushing these is a controller */
  const PongAnnouncement *announcements; /* up to one with no name */
  const char *vertex_shader;
  guint max_pieces;
  /* For a game whose pieces show sprites, not the video; else NULL. */
  GBytes *(*draw_sheet) (void);

  /* What the game remembers of writes, to move things between them. It starts zeroed. */
  gsize motion_size;
  void (*follow) (gpointer motion, const PongWrite *write);
  /* For a game that minds what detectors find; else NULL. @regions is a message's array. */
  void (*see) (gpointer motion, const json_t *regions, double stream_time, double aspect);
  /* Fills in @scene, which comes with its aspect and the current values. */
  void (*lay_out) (gconstpointer motion, const PongFrame *frame, PongScene *scene);
} PongGame;

typedef enum { PONG_PIECES_HIDDEN, PONG_PIECES_FLAT, PONG_PIECES_TEXTURED } PongPieces;

/* Accounts for the next @count pieces of the vertex shader. */
void pong_scene_add_pieces (PongScene *scene, guint count, PongPieces kind);

/* Likewise for the next notice: a banner, a caption or a QR code. */
void pong_scene_add_notice (PongScene *scene, const PongParam *text);

G_END_DECLS
