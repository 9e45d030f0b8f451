/* The JSON messages that overlays and controllers exchange; docs/protocol.md describes them. */
#pragma once

#include <glib.h>
#include <jansson.h>

#include "net/ws.h"

G_BEGIN_DECLS

#define PONG_PROTOCOL_VERSION 1
#define PONG_MAX_MESSAGE_BYTES ((gsize) 64 * 1024)
#define PONG_MESSAGE_UPDATE "pong_shader_partial_update"
/* Beyond this many seconds a double no longer tells milliseconds apart. */
#define PONG_MAX_TIME 1e12
#define PONG_TIME_EXPECTED "a number of seconds, up to " G_STRINGIFY (PONG_MAX_TIME)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (json_t, json_decref)

/* Returns a JSON object in which every number is a real, or NULL with what is wrong in @error:
 * G_IO_ERROR_PARTIAL_INPUT for an object that stops short. */
json_t *pong_message_parse (const char *text, gsize length, GError **error);

/* The message's "type", or "" if it has none. */
const char *pong_message_get_type (const json_t *message);

/* Reads the message's "t". FALSE if there is none, or it is not PONG_TIME_EXPECTED. */
gboolean pong_message_get_time (const json_t *message, double *t);

/* Takes over @params. */
json_t *pong_message_new_update (json_t *params);

/* One line of JSON, for g_free (). */
char *pong_message_encode (const json_t *message);

/* Takes over @message. */
void pong_message_send (PongWsPeer *peer, json_t *message);

/* An integer if @value is whole, so that 7 is not written as 7.0. */
json_t *pong_json_number (double value);

/* The "aspect" in @object, clamped so that geometry stays finite; @otherwise unless it is above 0.
 */
double pong_json_get_aspect (const json_t *object, double otherwise);

G_END_DECLS
