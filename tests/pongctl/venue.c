#include "tests/pongctl/venue.h"

#include <signal.h>

#include "tests/support/support.h"

Venue *
venue_new_on (Stage *stage, const char *options)
{
  g_autofree char *arguments = g_strconcat ("host --port 0 ", options, NULL);
  Venue *venue = g_new0 (Venue, 1);

  venue->stage = stage;
  venue->process = start_pongctl (venue->stage, arguments);

  g_autoptr (GDataInputStream) lines =
      g_data_input_stream_new (g_subprocess_get_stdout_pipe (venue->process));

  g_filter_input_stream_set_close_base_stream (G_FILTER_INPUT_STREAM (lines), FALSE);
  while (!venue->secret) {
    g_autofree char *line = g_data_input_stream_read_line (lines, NULL, NULL, NULL);

    ck_assert_msg (line, "the host did not start");
    if (g_str_has_prefix (line, "Players:"))
      venue->join_url = g_strdup (strstr (line, "http"));
    if (g_str_has_prefix (line, "Operator:"))
      venue->secret = g_strdup (strchr (line, '#') + 1);
  }
  ck_assert_ptr_nonnull (venue->join_url);
  venue->code = strchr (venue->join_url, '#') + 1;
  venue->port = g_ascii_strtoull (strrchr (venue->join_url, ':') + 1, NULL, 10);
  return venue;
}

Venue *
venue_new (const char *options)
{
  return venue_new_on (stage_new (""), options);
}

void
venue_free (Venue *venue)
{
  g_subprocess_send_signal (venue->process, SIGINT);

  g_auto (Outcome) outcome = finish_program (venue->process);
  g_autofree char *qr = NULL;

  assert_status (outcome, 128 + SIGINT);
  g_object_get (venue->stage->rig->overlay, "qr", &qr, NULL);
  ck_assert_str_eq (qr, "");
  stage_await (venue->stage, "mode", 0, 0);
  stage_free (venue->stage);
  g_free (venue->join_url);
  g_free (venue->secret);
  g_free (venue);
}

TestClient *
enter (const Venue *venue, const char *token)
{
  g_autofree char *url = g_strdup_printf ("ws://127.0.0.1:%u/socket?token=%s", venue->port, token);
  TestClient *client = test_client_dial (url, NULL, NULL);

  ck_assert_ptr_nonnull (client);
  return client;
}

const char *
text_of (const json_t *message, const char *key)
{
  return json_string_value (json_object_get (message, key));
}

json_t *
await_text (TestClient *client, const char *type, const char *key, const char *value)
{
  for (gint64 deadline = test_deadline (); g_get_monotonic_time () < deadline;) {
    g_autoptr (json_t) message = test_client_receive (client);

    if (g_str_equal (pong_message_get_type (message), type) &&
        g_strcmp0 (text_of (message, key), value) == 0)
      return g_steal_pointer (&message);
  }
  ck_abort_msg ("no %s came with %s %s", type, key, value);
  return NULL;
}

TestClient *
join (const Venue *venue, const char *status, char **key)
{
  TestClient *client = enter (venue, venue->code);

  test_client_send (client, "{'type':'join'}");

  g_autoptr (json_t) you = await_text (client, "you", "status", status);

  if (key)
    *key = g_strdup (text_of (you, "key"));
  return client;
}

void
await_property (const Venue *venue, const char *property, const char *expected)
{
  for (gint64 deadline = test_deadline ();; g_usleep (2000)) {
    g_autofree char *value = NULL;

    g_object_get (venue->stage->rig->overlay, property, &value, NULL);
    if (g_str_equal (value, expected))
      return;
    ck_assert_msg (g_get_monotonic_time () < deadline, "%s stayed '%s'", property, value);
  }
}
