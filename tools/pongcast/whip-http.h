/* WHIP's signalling (RFC 9725): one POST to begin a session, one DELETE to end it. */
#pragma once

#include <gio/gio.h>

/* Returns the answer, and puts the session's URL, if the server gave one, in @session. @token may
 * be NULL, and goes to no other server than @endpoint's. */
char *whip_post_offer (GUri *endpoint, const char *token, const char *offer, GUri **session,
    GCancellable *cancellable, GError **error);

/* A server that does not answer at once will time the session out by itself. */
void whip_delete_session (GUri *endpoint, const char *token, GUri *session);
