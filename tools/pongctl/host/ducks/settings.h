/* What the operator chooses about Duck Hunt, on the command line and in the panel alike. */
#pragma once

#include "net/message.h"
#include "sim/hunt.h"

typedef struct {
  PongHuntRules rules;
  double stream_delay; /* seconds; it stands in for a player's own delay until that is measured */
  gboolean cameras;
} Settings;

#define DEFAULT_SETTINGS ((Settings){ PONG_HUNT_DEFAULT_RULES, 0.15, FALSE })

/* Returns what is wrong with @value, such as "expected true or false", or NULL. */
const char *settings_set (Settings *settings, const char *name, const json_t *value);

json_t *settings_describe (const Settings *settings);
/* Types, ranges and defaults, in the form of an overlay's schema. */
json_t *settings_describe_schema (void);
