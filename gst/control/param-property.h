/* Parameters as GObject properties. */
#pragma once

#include "scene/param.h"

G_BEGIN_DECLS

GParamSpec *pong_param_new_spec (const PongParam *param);

/* Returns FALSE for text that cannot be shown. */
gboolean pong_values_from_gvalue (
    PongValues *values, const PongParamTable *table, guint index, const GValue *value);
void pong_values_to_gvalue (
    const PongValues *values, const PongParamTable *table, guint index, GValue *value);

G_END_DECLS
