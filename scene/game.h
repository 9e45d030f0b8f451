/* What a game gives the overlay: its parameters, its vertex shader and the step between them.
 * None of it touches GL or a clock. */
#pragma once

#include "scene/param.h"

G_BEGIN_DECLS

#define PONG_MAX_THUMBNAILS 2
#define PONG_MAX_UNIFORMS 4
#define PONG_MAX_UNIFORM_VECTORS 2

/* A write to the parameters. Times are seconds, on the clock of PongFrame.moment. */
typedef struct {
  PongParamSet given;
  const PongValues *before, *after;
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

/* All that the painter needs for one frame. */
typedef struct {
  double aspect;
  PongValues values; /* each goes to the uniform of its name */
  PongUniform uniforms[PONG_MAX_UNIFORMS];
  PongThumbnail thumbnails[PONG_MAX_THUMBNAILS];
  guint n_pieces; /* none beyond these shows */
  guint32 backdrop_color;
  double video_opacity;
} PongScene;

/* An element message, posted when one of its parameters changes, with those as its fields. */
typedef struct {
  const char *name;
  PongParamSet fields;
} PongAnnouncement;

typedef struct {
  PongParamTable table;
  PongParamSet moving;                   /* whoever keeps pushing these is a controller */
  const PongAnnouncement *announcements; /* up to one with no name */
  const char *vertex_shader;
  guint max_pieces;

  /* What the game remembers of writes, to move things between them. It starts zeroed. */
  gsize motion_size;
  void (*follow) (gpointer motion, const PongWrite *write);
  /* Fills in @scene, which comes with its aspect and the current values. */
  void (*lay_out) (gconstpointer motion, const PongFrame *frame, PongScene *scene);
} PongGame;

G_END_DECLS
