/* Duck Hunt as a hosted game. The state is a Gallery. */

#include "tools/pongctl/host/hosted.h"

#include "scene/duck/duck.h"
#include "scene/duck/wire.h"
#include "tools/pongctl/host/ducks/describe.h"
#include "tools/pongctl/host/ducks/requests.h"
#include "tools/pongctl/host/ducks/update.h"

/* @text may be NULL. */
static gboolean
read_option (Settings *settings, const char *option, const char *text)
{
  if (!text)
    return TRUE;

  g_autofree char *name = g_strdelimit (g_strdup (option), "-", '_');
  char *end;
  double number = g_ascii_strtod (text, &end);
  g_autoptr (json_t) value = *text && !*end ? json_real (number) : json_string (text);
  const char *fault = settings_set (settings, name, value);

  if (fault)
    cli_warn ("--%s: %s, not '%s'", option, fault, text);
  return !fault;
}

static void
warn_of_short_rewind (const Settings *settings)
{
  double bound = settings->rules.max_rewind;

  if (bound > 0 && settings->stream_delay > bound)
    cli_warn ("--stream-delay is over --max-rewind (%g s), so shots at flying ducks on the stream "
              "will miss",
        bound);
}

static gpointer
open_gallery (const Options *options, DismissFunc on_dismiss, gpointer user_data)
{
  Settings settings = DEFAULT_SETTINGS;

  settings.cameras = options->ducks.cameras;
  if (options->first_to && !options->ducks.seconds)
    settings.rules.mode = PONG_HUNT_FIRST_TO;
  if (read_option (&settings, "mode", options->ducks.mode) &&
      read_option (&settings, "seconds", options->ducks.seconds) &&
      read_option (&settings, "first-to", options->first_to) &&
      read_option (&settings, "magazine", options->ducks.magazine) &&
      read_option (&settings, "reload", options->ducks.reload) &&
      read_option (&settings, "stream-delay", options->ducks.stream_delay) &&
      read_option (&settings, "max-rewind", options->ducks.max_rewind)) {
    warn_of_short_rewind (&settings);
    return gallery_new (&settings, on_dismiss, user_data);
  }
  return NULL;
}

static void
close_gallery (gpointer gallery)
{
  gallery_free (gallery);
}

static Roster *
get_roster (gpointer gallery)
{
  return &((Gallery *) gallery)->roster;
}

static unsigned
step (gpointer gallery)
{
  return gallery_step (gallery);
}

static Member *
join (gpointer gallery, gpointer client, const char *typed_name)
{
  return gallery_join (gallery, client, typed_name);
}

static void
reconnect (gpointer gallery, Member *member, gpointer client)
{
  gallery_connect (gallery, member, client);
}

static void
dismiss (gpointer gallery, Member *member, Dismissal why)
{
  gallery_dismiss (gallery, member, why);
}

static void
start (gpointer gallery)
{
  gallery_start (gallery);
}

static void
reset (gpointer gallery)
{
  gallery_reset (gallery);
}

static void
set_paused (gpointer gallery, gboolean paused)
{
  gallery_set_paused (gallery, paused);
}

static void
allow_typed_names (gpointer gallery, gboolean allowed)
{
  gallery_allow_typed_names (gallery, allowed);
}

static void
set_join_url (gpointer gallery, const char *url)
{
  ((Gallery *) gallery)->join_url = url;
}

static PongHunt *
hunt_of (gpointer gallery)
{
  return &((Gallery *) gallery)->hunt;
}

static void
fit (gpointer gallery, const json_t *style, const json_t *video)
{
  hunt_of (gallery)->aspect = pong_json_get_aspect (video, hunt_of (gallery)->aspect);
}

static void
look (gpointer gallery, const json_t *regions)
{
  PongHunt *hunt = hunt_of (gallery);

  if (!hunt->paused)
    duck_flock_see_regions (&hunt->flock, json_object_get (regions, "regions"), hunt->aspect);
}

static json_t *
get_whole_update (gpointer gallery)
{
  return gallery_get_whole_update (gallery);
}

static void
greet (gpointer state, Overlay *overlay)
{
  Gallery *gallery = state;

  for (guint gun = 0; gun < PONG_HUNT_GUNS; gun++)
    overlay_send (overlay, face_describe (&gallery->stands[gun].face, gun));
  overlay_take_control (overlay, gallery_get_whole_update (gallery));
}

static void
push (gpointer state, Overlays *overlays)
{
  Gallery *gallery = state;
  json_t *update = gallery_take_update (gallery);

  for (guint gun = 0; gun < PONG_HUNT_GUNS; gun++) {
    Face *face = &gallery->stands[gun].face;

    if (face->is_news)
      overlays_send (overlays, face_describe (face, gun));
    face->is_news = FALSE;
  }
  if (update)
    overlays_send (overlays, update);
}

static void
bid_farewell (gpointer gallery, Overlays *overlays)
{
  overlays_send (overlays, gallery_get_farewell ());
  for (guint gun = 0; gun < PONG_HUNT_GUNS; gun++)
    overlays_send (overlays, face_describe (&(Face){ 0 }, gun));
}

static double
get_aspect (gpointer gallery)
{
  return hunt_of (gallery)->aspect;
}

const HostedGame hosted_ducks = {
  .scene = &duck_game,
  .page = "/gun.html",
  .max_message = (gsize) 10 * 1024,
  .seat_name = "gun",
  .open = open_gallery,
  .close = close_gallery,
  .get_roster = get_roster,
  .step = step,
  .join = join,
  .connect = reconnect,
  .dismiss = dismiss,
  .moves = gallery_moves,
  .no_such_move = "a player can only join, aim, fire, ask for the beat, show a face and leave",
  .start = start,
  .reset = reset,
  .set_paused = set_paused,
  .allow_typed_names = allow_typed_names,
  .set_join_url = set_join_url,
  .orders = gallery_orders,
  .fit = fit,
  .look = look,
  .greet = greet,
  .push = push,
  .bid_farewell = bid_farewell,
  .get_whole_update = get_whole_update,
  .get_aspect = get_aspect,
  .describe_welcome = gallery_describe_welcome,
  .describe_frame = gallery_describe_frame,
  .describe_room = gallery_describe,
  .describe_you = gallery_describe_you,
  .get_tally = gallery_get_tally,
};
