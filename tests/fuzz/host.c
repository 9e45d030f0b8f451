/* Messages from pages and from an overlay, through the whole of pongctl host.
 *
 * The first line names one of the setups below, or else it is the first. Each other is one of:
 *
 *   N MESSAGE        from page N, which connects if it has to; page 0 is the operator's
 *   as N M           page N connects anew, with the last key that page M was given
 *   drop N           page N goes
 *   overlay MESSAGE  from the overlay
 *   wait MS          the game steps on
 */
#include <string.h>

#include "scene/duck/duck.h"
#include "scene/pong/pong.h"
#include "sim/match.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/wire.h"
#include "tools/pongctl/cli.h"
#include "tools/pongctl/metronome.h"

/* More than there are guns. */
#define PAGES 12
#define OPERATOR 0
/* Enough to outlast a held place, a short round and its result. */
#define MAX_PLAY_MS 40000

static const struct {
  const char *name;
  const PongGame *game;
  const char *command;
} setups[] = {
  { "pong", &pong_game, "host --first-to 1 --max-clients 6" },
  { "crowd", &pong_game, "host --first-to 1 --crowd" },
  { "paper", &pong_game, "host --left paper --typed-names" },
  { "ducks", &duck_game, "host --game ducks --seconds 10 --cameras" },
};

typedef struct {
  PongWsPeer *peer;
  char *key;
} Page;

struct _Metronome {
  MetronomeFunc step;
  gpointer host;
};

typedef struct {
  Cli cli;
  GStrv script;
  Metronome metronome;
  char *room_code, *operator_secret;
  Page pages[PAGES];
  PongControl *overlay; /* takes what the host pushes */
  PongSender *sender;
  int played_ms;
} Run;

static Run run;

/* The script stands in for the metronome, and reads the secrets as a user would. */

void
cli_print (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *line = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  char **secret = g_str_has_prefix (line, "Operator") ? &run.operator_secret : &run.room_code;

  g_free (*secret);
  *secret = g_strdup (strchr (line, '#') + 1);
}

void
cli_warn (const char *format, ...)
{
}

void
cli_print_white_on_black (const char *blocks)
{
}

static void
check_push (json_t *message)
{
  g_autoptr (json_t) faults = json_array ();
  PongUpdate update;

  pong_update_read (&update, &pong_control_get_game (run.overlay)->table, message, faults);
  g_assert_cmpstr (json_string_value (json_array_get (faults, 0)), ==, NULL);
  pong_control_push (run.overlay, run.sender, &update, pong_now ());
}

/* JSON has no room for a number that is not finite, so one shows as a gap. */
static void
check_uniforms (json_t *uniforms)
{
  const char *name;
  json_t *value;

  g_assert_cmpuint (json_object_size (uniforms), >, 0);
  json_object_foreach (uniforms, name, value) {
    gsize count = json_array_size (value);

    if (!json_is_number (value) &&
        (g_str_has_suffix (name, "_color") ? count != 3 : count == 0 || count % 4 != 0))
      g_error ("the uniform %s has %zu numbers", name, count);
  }
}

static void
check_look (const json_t *look)
{
  g_assert_cmpfloat (json_number_value (json_object_get (look, "pieces")), <=,
      pong_control_get_game (run.overlay)->max_pieces);
  g_assert_cmpfloat (
      json_number_value (json_object_get (json_object_get (look, "uniforms"), "u_aspect")), >, 0);
}

static void
check_seats (const json_t *members)
{
  guint taken = 0;

  for (size_t i = 0; i < json_array_size (members); i++) {
    const json_t *member = json_array_get (members, i);
    const json_t *seat = json_object_get (member, json_object_get (member, "gun") ? "gun" : "side");
    guint bit = 1U << (guint) json_number_value (seat);

    if (g_str_equal (json_string_value (json_object_get (member, "status")), "playing")) {
      g_assert_false (taken & bit);
      taken |= bit;
    }
  }
}

static void
hear_as_page (Page *page, json_t *message)
{
  const char *type = pong_message_get_type (message);
  const char *key = json_string_value (json_object_get (message, "key"));

  if (g_str_equal (type, "look") || g_str_equal (type, "frame"))
    check_uniforms (json_object_get (message, "uniforms"));
  if (g_str_equal (type, "look"))
    check_look (message);
  if (g_str_equal (type, "panel"))
    check_seats (json_object_get (message, "members"));
  if (g_str_equal (type, "panel") || g_str_equal (type, "style"))
    g_assert_cmpstr (pong_ws_peer_get_token (page->peer), ==, run.operator_secret);
  if (key) {
    g_free (page->key);
    page->key = g_strdup (key);
  }
}

void
wire_on_sent (PongWsPeer *peer, json_t *message)
{
  if (g_str_equal (pong_message_get_type (message), PONG_MESSAGE_UPDATE))
    check_push (message);
  for (guint i = 0; i < PAGES; i++) {
    if (run.pages[i].peer == peer)
      hear_as_page (&run.pages[i], message);
  }
}

static void
drop (Page *page)
{
  wire_hang_up (page->peer);
  g_clear_pointer (&page->peer, pong_ws_peer_unref);
}

static Page *
take_page (const char **line)
{
  return &run.pages[fuzz_take_integer (line, 0, PAGES - 1)];
}

static void
connect_page (Page *page, const char *token)
{
  drop (page);
  page->peer = wire_connect (token);
}

static void
connect_as_another (const char *line)
{
  Page *page = take_page (&line);

  connect_page (page, take_page (&line)->key);
}

static void
say (const char *line)
{
  Page *page = take_page (&line);

  if (!wire_is_open (page->peer))
    connect_page (page, page == &run.pages[OPERATOR] ? run.operator_secret : run.room_code);
  wire_say (page->peer, line);
}

static void
say_as_overlay (const char *text)
{
  /* The host would dial again by the real clock. */
  if (g_utf8_validate (text, -1, NULL))
    wire_say (wire_get_dialled (), text);
  g_main_context_iteration (NULL, FALSE);
}

static void
step_on (int milliseconds)
{
  PongScene scene;
  PongNews news;

  for (int i = 0; i <= milliseconds * PONG_STEPS_PER_SECOND / 1000; i++)
    run.metronome.step (run.metronome.host);
  fuzz_pass_time (milliseconds);
  run.played_ms += milliseconds;
  fuzz_check_frame (run.overlay, run.played_ms / 1e3, &scene, &news);
}

static void
play (const char *line)
{
  if (fuzz_take_word (&line, "as"))
    connect_as_another (line);
  else if (fuzz_take_word (&line, "drop"))
    drop (take_page (&line));
  else if (fuzz_take_word (&line, "overlay"))
    say_as_overlay (line);
  else if (fuzz_take_word (&line, "wait"))
    step_on (fuzz_take_integer (&line, 0, MAX_PLAY_MS - run.played_ms));
  else if (g_ascii_isdigit (*line))
    say (line);
}

static gboolean
play_script (gpointer unused)
{
  for (GStrv line = run.script; *line; line++)
    play (*line);
  /* Long enough for every page to get a frame. */
  step_on (100);
  cli_quit (&run.cli, STATUS_OK);
  return G_SOURCE_REMOVE;
}

Metronome *
metronome_new (MetronomeFunc func, gpointer user_data)
{
  run.metronome = (Metronome){ func, user_data };
  return &run.metronome;
}

void
metronome_start (Metronome *metronome)
{
  g_idle_add (play_script, NULL);
}

void
metronome_free (Metronome *metronome)
{
}

void
fuzz_one (const char *input, gsize size)
{
  g_auto (GStrv) lines = fuzz_split_lines (input, size);
  guint setup = G_N_ELEMENTS (setups) - 1;

  while (setup > 0 && !g_str_equal (lines[0], setups[setup].name))
    setup--;

  g_autoptr (PongControl) overlay = pong_control_new (setups[setup].game);

  run = (Run){ .cli = { &host_command, g_strsplit (setups[setup].command, " ", -1) },
    .script = lines + 1,
    .overlay = overlay,
    .sender = pong_control_add_sender (overlay) };
  pong_control_set_video (overlay, &(PongVideo){ 1280, 720, 16.0 / 9 });
  host_command.run (&run.cli);
  g_assert_cmpint (run.played_ms, >, 0);

  for (guint i = 0; i < PAGES; i++) {
    drop (&run.pages[i]);
    g_free (run.pages[i].key);
  }
  pong_control_remove_sender (overlay, run.sender);
  g_strfreev (run.cli.arguments);
  g_strfreev (run.cli.overlays);
  g_free (run.room_code);
  g_free (run.operator_secret);
}
