/* Reads a client's HTTP request, and answers one that is not let in. */
#pragma once

#include <glib.h>
#include <libwebsockets.h>

G_BEGIN_DECLS

/* Each of these returns a string for g_free (), or NULL if the client gave none. */
char *pong_ws_request_get_origin (struct lws *wsi);
char *pong_ws_request_get_token (struct lws *wsi);
char *pong_ws_request_get_subprotocol (struct lws *wsi);

gboolean pong_ws_request_is_get (struct lws *wsi);
gboolean pong_ws_request_is_head (struct lws *wsi);
gboolean pong_ws_request_has_body (struct lws *wsi);
/* Whether If-None-Match covers @etag, which includes its quotes. */
gboolean pong_ws_request_has_cached (struct lws *wsi, const char *etag);

/* @status is a code and its phrase; each of @headers ends in CRLF. */
void pong_ws_request_refuse (
    struct lws *wsi, const char *status, const char *headers, const char *explanation);

G_END_DECLS
