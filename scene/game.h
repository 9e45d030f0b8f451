/* What a game gives the overlay: its parameters, its vertex shader and the step between them.
 * None of it touches GL or a clock. */
#pragma once

#include "net/message.h"
#include "scene/scene.h"
#include "scene/sheet.h"

G_BEGIN_DECLS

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

G_END_DECLS
