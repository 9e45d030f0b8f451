/* The room as pages are told of it; docs/host-protocol.md describes the messages. */
#pragma once

#include "scene/param.h"
#include "tools/pongctl/host/room.h"

/* Lays the show out as the element does. @events are PongEvent flags. */
void view_describe_scene (
    const Show *show, const PongValues *style, unsigned events, json_t **look, json_t **frame);

json_t *view_describe_room (const Room *room);

/* @member is NULL for someone who only watches, perhaps for a @reason. */
json_t *view_describe_you (const Room *room, const Member *member, guint place, const char *reason);

const char *view_name_status (MemberStatus status);
