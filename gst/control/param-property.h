/* Parameters as GObject properties. A list is a string of JSON. */
#pragma once

#include "net/message.h"
#include "scene/param.h"

G_BEGIN_DECLS

GParamSpec *pong_param_new_spec (const PongParam *param);

/* Returns what is wrong with a text or a list, as a JSON string, or NULL. */
json_t *pong_values_from_gvalue (
    PongValues *values, const PongParamTable *table, guint index, const GValue *value);
void pong_values_to_gvalue (
    const PongValues *values, const PongParamTable *table, guint index, GValue *value);

G_END_DECLS
