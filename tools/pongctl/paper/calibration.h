/* Where the court lies in the camera's view. */
#pragma once

#include "tools/pongctl/paper/spot.h"
#include "tools/pongctl/paper/tags.h"

/* Starts zeroed, and then the court is the camera's frame. */
typedef struct {
  gboolean mirror; /* it counts only without markers, which say for themselves which way is left */
  gboolean projected; /* the markers are the overlay's own */
  Spot corners[N_CORNERS];
  double first_seen_at;
  gboolean fitted, tangled;
  PongHomography map;
} Calibration;

void calibration_look (Calibration *calibration, const GArray *tags, double now);

PongPoint calibration_to_court (const Calibration *calibration, PongPoint seen);

/* What is wrong with the markers, for g_free (), or NULL. */
char *calibration_complain (const Calibration *calibration, double now);

/* The options of play and host that set @calibration. */
#define CALIBRATION_OPTIONS(calibration)                                                           \
  { "mirror", 0, 0, G_OPTION_ARG_NONE, &(calibration)->mirror,                                     \
    "Paper: the players face the camera" },                                                        \
  {                                                                                                \
    "projector", 0, 0, G_OPTION_ARG_NONE, &(calibration)->projected,                               \
        "Paper: draw the corner markers in the picture"                                            \
  }
