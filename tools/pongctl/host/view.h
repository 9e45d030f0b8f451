/* A hosted game as pages are told of it; docs/host-protocol.md describes the messages. */
#pragma once

#include "tools/pongctl/host/hosted.h"

/* @watch_url may be NULL. */
json_t *view_describe_welcome (const Hosted *hosted, gboolean is_operator, const char *watch_url);

/* Lays the game out as the element does. @events are its last step's. */
void view_describe_scene (
    const Hosted *hosted, const PongValues *style, unsigned events, json_t **look, json_t **frame);

json_t *view_describe_room (const Hosted *hosted);

/* @member is NULL for someone who only watches, perhaps for a @reason. */
json_t *view_describe_you (
    const Hosted *hosted, const Member *member, guint place, const char *reason);

/* For the operator. */
json_t *view_describe_member (const Hosted *hosted, const Member *member);

/* @number with no more digits than a picture needs. */
json_t *view_round (double number);
