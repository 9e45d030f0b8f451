/* Parameters on the wire. */
#pragma once

#include "net/message.h"
#include "scene/param.h"

G_BEGIN_DECLS

/* What one update message gives. */
typedef struct {
  PongParamSet given;
  PongValues values; /* only those given */
  gboolean timed;
  double t; /* the sender's clock, if timed */
} PongUpdate;

/* Reads the sound parts of an update message, clamped to their ranges. For each other part it
 * adds a string to @faults, a JSON array. */
void pong_update_read (
    PongUpdate *update, const PongParamTable *table, json_t *message, json_t *faults);

/* Reads one parameter likewise. Returns what is wrong with @value, as a JSON string, or NULL. */
json_t *pong_values_read (
    PongValues *values, const PongParamTable *table, guint index, const json_t *value);

json_t *pong_list_to_json (const PongList *list, const PongParamTable *columns);

json_t *pong_values_to_json (
    const PongValues *values, const PongParamTable *table, PongParamSet which);

json_t *pong_params_to_schema (const PongParamTable *table, PongParamSet which);

G_END_DECLS
