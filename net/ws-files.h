/* What a site answers to a plain HTTP request. */
#pragma once

#include <libwebsockets.h>

#include "net/ws.h"

G_BEGIN_DECLS

typedef struct _PongWsFiles PongWsFiles;

typedef struct {
  char *head;   /* up to and including the blank line */
  GBytes *body; /* may be NULL */
} PongWsResponse;

PongWsFiles *pong_ws_files_new (const PongWsSite *site, gpointer user_data);
void pong_ws_files_free (PongWsFiles *files);

/* For a GET or HEAD. The caller owns both parts of the result. */
PongWsResponse pong_ws_files_answer (PongWsFiles *files, struct lws *wsi, const char *path);

G_END_DECLS
