/* Control messages, through an overlay's server and merge to its frames.
 *
 * The first line is the game: "ducks", or else Pong. Each other is one of:
 *
 *   N MESSAGE    from client N, which connects if it has to
 *   drop N       client N goes
 *   wait MS      a frame, so much later
 *   video W H    new caps
 */
#include "gst/control/server.h"
#include "scene/duck/duck.h"
#include "scene/pong/pong.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/wire.h"

#define CLIENTS 4
#define MAX_WAIT_MS 1000000
#define MAX_SIDE 16384
/* Sixteen errors, a count of the rest, a state and an ack. */
#define MAX_ANSWERS 19

typedef struct {
  PongControl *control;
  PongServer *server;
  PongWsPeer *clients[CLIENTS];
  double stream_time;
  guint answers;
} Overlay;

static Overlay overlay;

/* What an overlay says of itself, another must be able to take. */
void
wire_on_sent (PongWsPeer *peer, json_t *message)
{
  g_autoptr (json_t) faults = json_array ();
  PongUpdate update;

  overlay.answers++;
  if (json_object_get (message, "params"))
    pong_update_read (&update, &pong_control_get_game (overlay.control)->table, message, faults);
  g_assert_cmpstr (json_string_value (json_array_get (faults, 0)), ==, NULL);
}

static void
on_client (const char *address, gboolean connected, guint clients, gpointer unused)
{
  g_assert_cmpuint (clients, <=, CLIENTS);
}

static void
drop (PongWsPeer **client)
{
  wire_hang_up (*client);
  g_clear_pointer (client, pong_ws_peer_unref);
}

static void
say (const char *line)
{
  PongWsPeer **client = &overlay.clients[fuzz_take_integer (&line, 0, CLIENTS - 1)];

  if (!wire_is_open (*client)) {
    drop (client);
    *client = wire_connect (NULL);
  }
  overlay.answers = 0;
  wire_say (*client, line);
  g_assert_cmpuint (overlay.answers, <=, MAX_ANSWERS);
}

static void
show_frame_after (int milliseconds)
{
  g_auto (PongPictures) pictures = pong_control_get_pictures (overlay.control);
  PongScene scene;
  PongNews news;

  fuzz_pass_time (milliseconds);
  overlay.stream_time += milliseconds / 1e3;
  fuzz_check_frame (overlay.control, overlay.stream_time, &scene, &news);
  pong_server_publish_news (overlay.server, &news);
  for (guint i = 0; i < PONG_MAX_PICTURES; i++)
    g_assert_true (
        !pictures.slots[i] || g_bytes_get_size (pictures.slots[i]) == PONG_PICTURE_BYTES);
}

static void
set_video (const char *size)
{
  int width = fuzz_take_integer (&size, 1, MAX_SIDE);
  int height = fuzz_take_integer (&size, 1, MAX_SIDE);

  pong_control_set_video (overlay.control, &(PongVideo){ width, height, (double) width / height });
}

static void
play (const char *line)
{
  if (fuzz_take_word (&line, "drop"))
    drop (&overlay.clients[fuzz_take_integer (&line, 0, CLIENTS - 1)]);
  else if (fuzz_take_word (&line, "wait"))
    show_frame_after (fuzz_take_integer (&line, 0, MAX_WAIT_MS));
  else if (fuzz_take_word (&line, "video"))
    set_video (line);
  else if (g_ascii_isdigit (*line))
    say (line);
}

void
fuzz_one (const char *input, gsize size)
{
  g_auto (GStrv) lines = fuzz_split_lines (input, size);
  g_autoptr (PongControl) control =
      pong_control_new (g_str_equal (lines[0], "ducks") ? &duck_game : &pong_game);

  overlay = (Overlay){ control, pong_server_new (control, "", 0, NULL, on_client, NULL, NULL) };
  set_video ("1280 720");
  for (GStrv line = lines + 1; *line; line++)
    play (*line);
  show_frame_after (1);
  for (guint i = 0; i < CLIENTS; i++)
    drop (&overlay.clients[i]);
  show_frame_after (2 * PONG_DEFAULT_TIMEOUT_MS);
  pong_server_free (overlay.server);
}
