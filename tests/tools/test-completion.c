/* pongctl's completion, by pressing Tab in a real bash. */
#include <string.h>

#include "tests/pongctl/stage.h"
#include "tests/support/support.h"
#include "tests/tools/pty.h"

#define SHOW_LINE "\024"

/* In a folder that holds one file. */
static Pty *
start_bash (void)
{
  g_autofree char *file = scratch_file ("my match.jsonl", "");
  g_autofree char *folder = g_path_get_dirname (file);
  Pty *pty = pty_new ("bash --norc --noprofile -i");

  pty_type (pty, "cd '%s' && . '%s/" PONGCTL ".bash' && bind -x '\"\\C-t\": %s'\n", folder,
      g_getenv ("PONG_SOURCE_DIR"), "echo \"<$READLINE_LINE>\"");
  pty_await (pty, PROMPT (0));
  return pty;
}

/* Tab is to add @added to @typed, and print nothing else. */
static void
assert_completes (const char *typed, const char *added)
{
  g_autoptr (Pty) pty = start_bash ();
  g_autofree char *expected = g_strconcat (typed, added, NULL);

  pty_type (pty, "%s\t" SHOW_LINE, typed);

  g_autofree char *echo = pty_read_until (pty, "<");
  g_autofree char *line = pty_read_until (pty, ">");

  ck_assert_str_eq (line, expected);
  ck_assert_msg (!strstr (echo, ": "), "Tab printed: %.2000s", echo);
}

typedef struct {
  const char *typed, *added;
} Completion;

static const Completion offline[] = {
  { "pongctl pl", "ay " },
  { "pongctl --ver", "sion " },
  { "pongctl --overlay ws://127.0.0.1:1 wa", "tch " },
  { "pongctl --overlay pl", "" },
  { "pongctl play --lo", "op " },
  { "pongctl simulate --lo", "" },
  { "pongctl play --loop --right-hes", "itation " },
  { "pongctl play --left hu", "man " },
  { "pongctl play --left=me", "dium " },
  { "pongctl simulate --left hard --right bot:o", "racle " },
  { "pongctl play --right=bot:j", "itters " },
  { "pongctl play --left bot:N", "" },
  { "pongctl play --record m", "y\\ match.jsonl " },
  { "pongctl play --record=m", "y\\ match.jsonl " },
  { "pongctl replay my\\ m", "atch.jsonl " },
  { "pongctl host --game d", "ucks " },
  { "pongctl host --mode=t", "imed " },
  { "pongctl play --seed m", "" },
  { "pongctl play m", "" },
  { "pongctl nonsense m", "" },
};

START_TEST (commands_options_players_and_files_complete)
{
  assert_completes (offline[_i].typed, offline[_i].added);
}
END_TEST

static const Completion online[] = {
  { "pongctl set --overlay URL ball-r", "adius=" },
  { "pongctl --overlay=URL get --json score-l", "eft " },
  { "pongctl watch --overlay 'URL' --overlay URL mode court", "-color " },
};

static void
assert_completes_with (const char *url, const char *typed, const char *added)
{
  g_autoptr (GString) line = g_string_new (typed);

  g_string_replace (line, "URL", url, 0);
  assert_completes (line->str, added);
}

START_TEST (parameters_come_from_the_overlay)
{
  g_autoptr (Stage) stage = stage_new ("");

  assert_completes_with (stage->url, online[_i].typed, online[_i].added);
}
END_TEST

START_TEST (overlay_that_never_answers_gives_nothing)
{
  g_autoptr (GSocketListener) mute = g_socket_listener_new ();
  g_autoptr (GSocketAddress) loopback = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_autoptr (GSocketAddress) bound = NULL;

  ck_assert (g_socket_listener_add_address (
      mute, loopback, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL, &bound, NULL));

  g_autofree char *url = g_strdup_printf (
      "ws://127.0.0.1:%u", g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound)));

  assert_completes_with (url, online->typed, "");
}
END_TEST

void
add_tests (Suite *suite)
{
  ADD_TABLE_TEST (suite, commands_options_players_and_files_complete, offline);
  ADD_TABLE_TEST (suite, parameters_come_from_the_overlay, online);
  ADD_TEST (suite, overlay_that_never_answers_gives_nothing);
}
