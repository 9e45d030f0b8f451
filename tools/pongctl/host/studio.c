#include "tools/pongctl/host/studio.h"

#include <math.h>

#include "scene/pong/params.h"
#include "scene/pong/pong.h"

#define STEPS_A_POLL PONG_STEPS_PER_SECOND

typedef struct {
  double frames;
  gint64 counted_at; /* monotonic; 0: not yet */
  double fps;        /* NAN until known */
} FrameRate;

struct _Studio {
  Show *show;
  Overlays *overlays;
  PongValues style;
  PongValues choices; /* the operator's, which old news from an overlay must not undo */
  PongParamSet chosen;
  GHashTable *rates; /* a FrameRate for each overlay that has connected */
};

static PongParamSet
style_params (void)
{
  return pong_params_all (&pong_game.table) &
      ~pong_params_in_group (&pong_game.table, PONG_GROUP_GAME);
}

static json_t *
describe (const Studio *studio, PongParamSet which)
{
  return pong_values_to_json (&studio->style, &pong_game.table, which);
}

static void
fit_court (Studio *studio)
{
  const Overlay *first = overlays_find_ready (studio->overlays);
  g_autoptr (json_t) style = describe (studio, style_params ());

  game_fit_court (&studio->show->game, style, first ? first->video : NULL);
}

/* A newer overlay may have parameters that we do not know; they are no fault of anyone's. */
static void
adopt_style (Studio *studio, json_t *params, PongParamSet which)
{
  g_autoptr (json_t) message = json_pack ("{s:O*}", "params", params);
  g_autoptr (json_t) ignored = json_array ();
  PongUpdate update;

  pong_update_read (&update, &pong_game.table, message, ignored);
  pong_values_copy (&studio->style, &update.values, &pong_game.table, update.given & which);
  fit_court (studio);
}

static void
count_frames (FrameRate *rate, double frames)
{
  gint64 now = g_get_monotonic_time ();

  if (rate->counted_at && now - rate->counted_at < G_USEC_PER_SEC / 2)
    return;
  if (rate->counted_at)
    rate->fps = round ((frames - rate->frames) * G_USEC_PER_SEC / (now - rate->counted_at));
  rate->frames = frames;
  rate->counted_at = now;
}

static void
on_message (Overlay *overlay, json_t *message, gpointer user_data)
{
  Studio *studio = user_data;
  json_t *frames = json_object_get (message, "frames");

  if (frames)
    count_frames (g_hash_table_lookup (studio->rates, overlay), json_number_value (frames));
  if (g_str_equal (pong_message_get_type (message), "regions"))
    show_look_at_table (studio->show, message);
  else if (overlay == overlays_find_ready (studio->overlays))
    adopt_style (studio, json_object_get (message, "params"), style_params ());
}

static void
on_ready (Overlay *overlay, gpointer user_data)
{
  Studio *studio = user_data;

  g_hash_table_insert (
      studio->rates, overlay, g_memdup2 (&(FrameRate){ .fps = NAN }, sizeof (FrameRate)));
  if (overlay == overlays_find_ready (studio->overlays))
    adopt_style (studio, overlay->params, style_params () & ~studio->chosen);
  overlay_send (overlay, show_get_whole_update (studio->show));
  /* A pipeline that has restarted knows nothing of the operator's sliders. */
  overlay_send (overlay,
      pong_message_new_update (
          pong_values_to_json (&studio->choices, &pong_game.table, studio->chosen)));
  overlay_subscribe (overlay, (const char *[]){ "params", "video", "regions", NULL });
}

Studio *
studio_new (Cli *cli, Show *show)
{
  static const OverlayHandlers handlers = { on_ready, on_message, NULL };
  Studio *studio = g_new0 (Studio, 1);

  studio->overlays = overlays_new (cli, &handlers, studio);
  if (!studio->overlays) {
    g_free (studio);
    return NULL;
  }
  studio->show = show;
  studio->rates = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  pong_values_init (&studio->style, &pong_game.table);
  return studio;
}

void
studio_free (Studio *studio)
{
  overlays_send (studio->overlays, show_get_farewell (studio->show));
  overlays_free (studio->overlays);
  g_hash_table_unref (studio->rates);
  g_free (studio);
}

void
studio_step (Studio *studio)
{
  json_t *update = show_take_update (studio->show);

  if (update)
    overlays_send (studio->overlays, update);
  if (studio->show->steps % STEPS_A_POLL == 0)
    overlays_send (studio->overlays, json_pack ("{s:s}", "type", "get"));
}

const PongValues *
studio_get_style (const Studio *studio)
{
  return &studio->style;
}

void
studio_set_style (Studio *studio, json_t *message, json_t *faults)
{
  PongUpdate update;

  pong_update_read (&update, &pong_game.table, message, faults);
  if (update.given & ~style_params ())
    json_array_append_new (faults, json_string ("the game's own parameters are not style"));
  update.given &= style_params ();
  studio->chosen |= update.given;
  pong_values_copy (&studio->choices, &update.values, &pong_game.table, update.given);
  pong_values_copy (&studio->style, &update.values, &pong_game.table, update.given);
  overlays_send (studio->overlays, pong_message_new_update (describe (studio, update.given)));
  fit_court (studio);
}

json_t *
studio_describe_style (const Studio *studio)
{
  return describe (studio, style_params ());
}

json_t *
studio_describe_schema (void)
{
  return pong_params_to_schema (&pong_game.table, style_params ());
}

json_t *
studio_describe_overlays (const Studio *studio)
{
  json_t *list = json_array ();

  for (guint i = 0; i < overlays_count (studio->overlays); i++) {
    const Overlay *overlay = overlays_get (studio->overlays, i);
    const FrameRate *rate = overlay->ready ? g_hash_table_lookup (studio->rates, overlay) : NULL;

    json_array_append_new (list,
        json_pack ("{s:s, s:b, s:s?, s:o?, s:O?}", "url", overlay->name, "connected",
            overlay->ready, "error", overlay->error ? overlay->error->message : NULL, "fps",
            rate ? json_real (rate->fps) : NULL, "video", overlay->ready ? overlay->video : NULL));
  }
  return list;
}
