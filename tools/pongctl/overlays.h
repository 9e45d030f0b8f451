/* Connections to overlays, kept up until they are freed. Handlers run in the main loop. */
#pragma once

#include "net/message.h"
#include "tools/pongctl/cli.h"

typedef struct _Overlays Overlays;

typedef struct {
  char *name;     /* its URL, without secrets */
  gboolean ready; /* it has said hello, and is still there */
  GError *error;  /* why it is not ready; NULL until a first try has failed */
  json_t *schema; /* these three are from its hello, and kept up by its news */
  json_t *params;
  json_t *video;
} Overlay;

typedef struct {
  void (*ready) (Overlay *overlay, gpointer user_data);
  /* May be NULL. An error has been printed already, after its id if that is a string. */
  void (*message) (Overlay *overlay, json_t *message, gpointer user_data);
  /* Once for each cause, however many tries fail from it. If NULL, the user is told that we wait,
   * and the command ends only when every overlay has refused. */
  void (*lost) (Overlay *overlay, gpointer user_data);
  /* "pong" or "ducks": an overlay of another game counts as one that refuses. NULL for any. */
  const char *game;
} OverlayHandlers;

/* Dials the overlays of @cli, with PONG_TOKEN. If it cannot, it says why and sets the status. */
Overlays *overlays_new (Cli *cli, const OverlayHandlers *handlers, gpointer user_data);

/* Lets what was sent leave first. */
void overlays_free (Overlays *overlays);

guint overlays_count (const Overlays *overlays);
Overlay *overlays_get (const Overlays *overlays, guint index);

/* The first that is ready, or NULL. */
Overlay *overlays_find_ready (const Overlays *overlays);

/* To each one that is ready. Takes over @message. */
void overlays_send (Overlays *overlays, json_t *message);

/* Takes over @message. */
void overlay_send (Overlay *overlay, json_t *message);

/* Sends a game's first @update, which it takes over, so that the overlay takes the game back even
 * if no other follows. */
void overlay_take_control (Overlay *overlay, json_t *update);

/* Also asks for the state, so that no change falls between the hello and the first news. */
void overlay_subscribe (Overlay *overlay, const char *const *topics);

/* Says why @overlay is not ready, with @advice if it is out of reach. */
void overlay_warn_lost (const Overlay *overlay, const char *advice);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Overlays, overlays_free)
