/* The host's side of its overlays: what they look like, and how they are doing. */
#pragma once

#include "scene/param-json.h"
#include "tools/pongctl/host/hosted.h"

typedef struct _Studio Studio;

/* Keeps @hosted's geometry in line with the first overlay. Returns NULL as overlays_new () does. */
Studio *studio_new (Cli *cli, const Hosted *hosted);

/* Leaves the overlays in auto mode. */
void studio_free (Studio *studio);

/* Call it after each of the game's steps. */
void studio_step (Studio *studio);

/* The first overlay's style, or else the last that was known. Game state is as by default. */
const PongValues *studio_get_style (const Studio *studio);

/* Takes an update @message's style, also for overlays that connect later. Each fault adds a string
 * to @faults. */
void studio_set_style (Studio *studio, json_t *message, json_t *faults);

json_t *studio_describe_style (const Studio *studio);
json_t *studio_describe_schema (const Studio *studio);
json_t *studio_describe_overlays (const Studio *studio);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Studio, studio_free)
