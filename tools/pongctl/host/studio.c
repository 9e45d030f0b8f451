#include "tools/pongctl/host/studio.h"

#include <math.h>

#define STEPS_A_POLL PONG_STEPS_PER_SECOND

typedef struct {
  double frames;
  gint64 counted_at; /* monotonic; 0: not yet */
  double fps;        /* NAN until known */
} FrameRate;

struct _Studio {
  const HostedGame *game;
  gpointer state;
  const gint64 *steps;
  const PongParamTable *table;
  OverlayHandlers handlers;
  Overlays *overlays;
  PongValues style;
  PongValues choices; /* the operator's, which old news from an overlay must not undo */
  PongParamSet chosen;
  GHashTable *rates; /* a FrameRate for each overlay that has connected */
};

static PongParamSet
style_params (const Studio *studio)
{
  return pong_params_all (studio->table) & ~pong_params_in_group (studio->table, PONG_GROUP_GAME);
}

static json_t *
describe (const Studio *studio, PongParamSet which)
{
  return pong_values_to_json (&studio->style, studio->table, which);
}

static void
fit_game (Studio *studio)
{
  const Overlay *first = overlays_find_ready (studio->overlays);
  g_autoptr (json_t) style = describe (studio, style_params (studio));

  studio->game->fit (studio->state, style, first ? first->video : NULL);
}

/* A newer overlay may have parameters that we do not know; they are no fault of anyone's. */
static void
adopt_style (Studio *studio, json_t *params, PongParamSet which)
{
  g_autoptr (json_t) message = json_pack ("{s:O*}", "params", params);
  g_autoptr (json_t) ignored = json_array ();
  PongUpdate update;

  pong_update_read (&update, studio->table, message, ignored);
  pong_values_copy (&studio->style, &update.values, studio->table, update.given & which);
  fit_game (studio);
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
    studio->game->look (studio->state, message);
  else if (overlay == overlays_find_ready (studio->overlays))
    adopt_style (studio, json_object_get (message, "params"), style_params (studio));
}

static void
on_ready (Overlay *overlay, gpointer user_data)
{
  Studio *studio = user_data;

  g_hash_table_insert (
      studio->rates, overlay, g_memdup2 (&(FrameRate){ .fps = NAN }, sizeof (FrameRate)));
  if (overlay == overlays_find_ready (studio->overlays))
    adopt_style (studio, overlay->params, style_params (studio) & ~studio->chosen);
  studio->game->greet (studio->state, overlay);
  /* A pipeline that has restarted knows nothing of the operator's sliders. */
  overlay_send (overlay,
      pong_message_new_update (
          pong_values_to_json (&studio->choices, studio->table, studio->chosen)));
  overlay_subscribe (overlay, (const char *[]){ "params", "video", "regions", NULL });
}

Studio *
studio_new (Cli *cli, const Hosted *hosted)
{
  Studio *studio = g_new0 (Studio, 1);

  studio->handlers = (OverlayHandlers){ on_ready, on_message, NULL, hosted->game->scene->name };
  studio->overlays = overlays_new (cli, &studio->handlers, studio);
  if (!studio->overlays) {
    g_free (studio);
    return NULL;
  }
  studio->game = hosted->game;
  studio->state = hosted->state;
  studio->steps = hosted->roster->steps;
  studio->table = &hosted->game->scene->table;
  studio->rates = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  pong_values_init (&studio->style, studio->table);
  return studio;
}

void
studio_free (Studio *studio)
{
  studio->game->bid_farewell (studio->state, studio->overlays);
  overlays_free (studio->overlays);
  g_hash_table_unref (studio->rates);
  g_free (studio);
}

void
studio_step (Studio *studio)
{
  studio->game->push (studio->state, studio->overlays);
  if (*studio->steps % STEPS_A_POLL == 0)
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

  pong_update_read (&update, studio->table, message, faults);
  if (update.given & ~style_params (studio))
    json_array_append_new (faults, json_string ("the game's own parameters are not style"));
  update.given &= style_params (studio);
  studio->chosen |= update.given;
  pong_values_copy (&studio->choices, &update.values, studio->table, update.given);
  pong_values_copy (&studio->style, &update.values, studio->table, update.given);
  overlays_send (studio->overlays, pong_message_new_update (describe (studio, update.given)));
  fit_game (studio);
}

json_t *
studio_describe_style (const Studio *studio)
{
  return describe (studio, style_params (studio));
}

json_t *
studio_describe_schema (const Studio *studio)
{
  return pong_params_to_schema (studio->table, style_params (studio));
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
