/* Who may control an overlay. */
#pragma once

#include "net/ws.h"

G_BEGIN_DECLS

/* With a @token, whoever gives it. With none (NULL), anything but a web page from another host. */
PongWsVerdict pong_access_check (const PongWsRequest *request, const char *token);

G_END_DECLS
