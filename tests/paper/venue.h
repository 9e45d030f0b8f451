/* Printed sheets under a 720p camera, the real pipeline and the real pongctl. */
#pragma once

#include "sim/court.h"
#include "tests/paper/tracker.h"
#include "tests/pongctl/stage.h"

#define VENUE_WIDTH 1280
#define VENUE_HEIGHT 720
/* In shares of the court. */
#define PADDLE_TOLERANCE 0.01

typedef struct {
  Stage stage;
  Tabletop *tabletop;
  PaperGame *game;
  Sheet *paddles, *dial; /* the game's */
  Sheet extras[3];
  GSubprocess *pongctl;
  GArray *found; /* in the last frame */
  GTimer *timer;
  double filmed_at;
  /* Counts the times that a busy machine kept a frame back for so long that pongctl may have given
   * the sheets up. */
  guint stalls;
} Venue;

Venue *venue_new (const char *paper, const char *pongctl_arguments);
void venue_free (Venue *venue);

/* One frame of the sheets as they lie. It fails a test that has gone on for too long. */
void venue_film (Venue *venue);

PongPoint venue_get_paddle (const Venue *venue, PongSide side);

/* How far @side's paddle is from @place, in x or in y. */
double venue_miss (const Venue *venue, PongSide side, PongPoint place);

/* Films until @side's paddle has stayed at its sheet for some frames, and returns the miss. */
double venue_await_paddle (Venue *venue, PongSide side);

void venue_await_caption (Venue *venue, const char *caption);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Venue, venue_free)
