/* Duck Hunt's part of what pages are told, as HostedGame wants it. The state is a Gallery. */
#pragma once

#include "tools/pongctl/host/ducks/gallery.h"

void gallery_describe_welcome (gpointer state, gboolean is_operator, json_t *welcome);
void gallery_describe_frame (gpointer state, unsigned events, json_t *frame);
void gallery_describe (gpointer state, json_t *room);
void gallery_describe_you (gpointer state, const Member *member, json_t *you);
guint gallery_get_tally (gpointer state, const Member *member);
