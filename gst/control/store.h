/* The current values of an overlay's parameters, and what they go back to when a controller dies.
 *
 * Each sender's game state lies in a layer of its own, and the newest write in any layer counts.
 * Ending a loan is then only a matter of dropping a layer, whoever else has written since.
 * Not thread-safe.
 */
#pragma once

#include "scene/param.h"

G_BEGIN_DECLS

typedef struct {
  PongValues values;
  guint64 written[PONG_MAX_PARAMS]; /* the number of each one's last write; 0: never */
  gboolean on_loan;
  gboolean holds_style; /* as a recording does, so that rewinding it undoes all */
  double last_heard;    /* seconds */
} PongLayer;

typedef struct {
  const PongParamTable *table;
  PongParamSet lendable;
  PongValues current;
  guint64 writes;
  PongLayer lasting;  /* properties, style and what passing senders left */
  PongLayer departed; /* what controllers that have gone still have on loan */
  GPtrArray *layers;  /* those two, and one for each sender */
} PongStore;

void pong_store_init (PongStore *store, const PongParamTable *table);
void pong_store_clear (PongStore *store);

/* @layer is the caller's, zeroed, and must live until it is removed. */
void pong_store_add_layer (PongStore *store, PongLayer *layer);
void pong_store_remove_layer (PongStore *store, PongLayer *layer);

/* With no @layer, the values last. */
void pong_store_write (
    PongStore *store, PongLayer *layer, const PongValues *values, PongParamSet which);

/* Undoes what @layer holds of @which. Returns what went back. */
PongParamSet pong_store_undo (PongStore *store, PongLayer *layer, PongParamSet which);

/* Ends the loans of controllers last heard before @deadline. Returns what went back. */
PongParamSet pong_store_end_loans (PongStore *store, double deadline);

G_END_DECLS
