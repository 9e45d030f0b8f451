#include "tests/paper/venue.h"

#include <math.h>
#include <signal.h>
#include <string.h>

#include "tests/paper/printer.h"
#include "tests/support/support.h"

#define PHOTO "media/tags/34139872896_defdb2f8d9_c.jpg"
#define PATIENCE_SECONDS 150
#define STALL_SECONDS 0.4
#define SETTLING_FRAMES 6

/* The photo's own tags, which have a corner marker's number, would be doubles. Mirrored, they are
 * only clutter. */
static Tabletop *
lay_table (void)
{
  g_autofree char *path = find_material (PHOTO);
  g_autofree Grey *photo =
      path ? read_jpeg (path, "jpegdec ! videoflip video-direction=horiz") : NULL;

  return tabletop_new (VENUE_WIDTH, VENUE_HEIGHT, tabletop_wide_view, photo);
}

Venue *
venue_new (const char *paper, const char *pongctl_arguments)
{
  Venue *venue = g_new0 (Venue, 1);

  venue->tabletop = lay_table ();
  venue->game = print_sheets (paper);
  venue->paddles = &venue->game->sheets[TAG_PADDLE];
  venue->dial = &venue->game->sheets[TAG_DIAL];
  venue->stage.rig = rig_new_custom (
      "papertrack ! glupload ! pongoverlay name=overlay port=0 manual-timeout=0 ! gldownload");
  rig_play (venue->stage.rig);
  venue->stage.url = g_strdup_printf ("ws://127.0.0.1:%u", rig_get_port (venue->stage.rig));
  venue->timer = g_timer_new ();
  venue->pongctl = start_pongctl (&venue->stage, pongctl_arguments);
  return venue;
}

void
venue_free (Venue *venue)
{
  g_subprocess_send_signal (venue->pongctl, SIGTERM);

  g_auto (Outcome) outcome = finish_program (venue->pongctl);

  assert_status (outcome, 128 + SIGTERM);
  rig_free (venue->stage.rig);
  g_free (venue->stage.url);
  tabletop_free (venue->tabletop);
  paper_game_free (venue->game);
  g_array_unref (venue->found);
  g_timer_destroy (venue->timer);
  g_free (venue);
}

void
venue_film (Venue *venue)
{
  Sheet sheets[N_SHEETS + G_N_ELEMENTS (venue->extras)];
  double began_before = venue->filmed_at;

  memcpy (sheets, venue->game->sheets, sizeof venue->game->sheets);
  memcpy (sheets + N_SHEETS, venue->extras, sizeof venue->extras);

  g_autoptr (Picture) video =
      picture_from_grey (tabletop_film (venue->tabletop, sheets, G_N_ELEMENTS (sheets)), "I420");

  g_clear_pointer (&venue->found, g_array_unref);
  venue->found = track (venue->stage.rig, video, g_timer_elapsed (venue->timer, NULL));
  venue->filmed_at = g_timer_elapsed (venue->timer, NULL);
  venue->stalls += venue->filmed_at - began_before > STALL_SECONDS;
  ck_assert_msg (venue->filmed_at < PATIENCE_SECONDS, "what the test waits for never came");
}

PongPoint
venue_get_paddle (const Venue *venue, PongSide side)
{
  gboolean left = side == PONG_LEFT;

  return (PongPoint){ stage_get (&venue->stage, left ? "manual-paddle-l-x" : "manual-paddle-r-x"),
    stage_get (&venue->stage, left ? "manual-paddle-l-y" : "manual-paddle-r-y") };
}

double
venue_miss (const Venue *venue, PongSide side, PongPoint place)
{
  PongPoint paddle = venue_get_paddle (venue, side);

  return fmax (fabs (paddle.x - place.x), fabs (paddle.y - place.y));
}

double
venue_await_paddle (Venue *venue, PongSide side)
{
  double miss = INFINITY;

  for (int settled = 0; settled < SETTLING_FRAMES;) {
    venue_film (venue);
    miss = venue_miss (venue, side, venue->paddles[side].place);
    settled = miss < PADDLE_TOLERANCE ? settled + 1 : 0;
  }
  return miss;
}

void
venue_await_caption (Venue *venue, const char *caption)
{
  for (;;) {
    g_autofree char *shown = NULL;

    venue_film (venue);
    g_object_get (venue->stage.rig->overlay, "caption", &shown, NULL);
    if (g_strcmp0 (shown, caption) == 0)
      return;
    ck_assert_msg (venue->filmed_at < PATIENCE_SECONDS - 10, "the caption stayed '%s', not '%s'",
        shown, caption);
  }
}
