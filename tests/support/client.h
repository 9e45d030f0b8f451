/* A blocking WebSocket client for tests. Every wait fails the test after TEST_WAIT_SECONDS. */
#pragma once

#include "net/message.h"
#include "tests/support/raw.h"

typedef struct _TestClient TestClient;

/* Connects to 127.0.0.1, and asserts that the connection opens. */
TestClient *test_client_connect (guint port);

/* Returns NULL and sets @error if the connection does not open. @token may be NULL. */
TestClient *test_client_dial (const char *url, const char *token, GError **error);

/* Single quotes in the formatted text become double quotes. */
void test_client_send (TestClient *client, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* The next message, which must be a JSON object. Every number in it is a real. */
json_t *test_client_receive (TestClient *client);

/* The next message as it came, for g_free (). */
char *test_client_receive_text (TestClient *client);

/* The next message of @type; others are skipped. */
json_t *test_client_await (TestClient *client, const char *type);

/* Skips messages until the connection closes. Returns why, or NULL after a normal close. */
GError *test_client_await_close (TestClient *client);

PongWsPeer *test_client_get_peer (TestClient *client);

void test_client_free (TestClient *client);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TestClient, test_client_free)
