#include "tools/pongctl/errand.h"

#define PATIENCE_SECONDS 10

typedef struct {
  Cli *cli;
  ErrandFunc func;
  gpointer user_data;
  Overlays *overlays;
  GHashTable *pending; /* overlays that are not done with */
  Status status;
} Errand;

static void
note_status (Errand *errand, Status status)
{
  if (errand->status == STATUS_OK)
    errand->status = status;
}

static void
finish (Errand *errand, Overlay *overlay, Status status)
{
  note_status (errand, status);
  g_hash_table_remove (errand->pending, overlay);
  if (g_hash_table_size (errand->pending) == 0)
    cli_quit (errand->cli, errand->status);
}

static void
on_ready (Overlay *overlay, gpointer user_data)
{
  Errand *errand = user_data;
  json_t *request = NULL;

  if (!g_hash_table_contains (errand->pending, overlay))
    return;

  Status status = errand->func (errand->cli, overlay, &request, errand->user_data);

  if (request) {
    json_object_set_new (request, "id", json_integer (1));
    overlay_send (overlay, request);
  } else {
    finish (errand, overlay, status);
  }
}

static void
on_message (Overlay *overlay, json_t *message, gpointer errand)
{
  const char *type = pong_message_get_type (message);

  if (g_str_equal (type, "error"))
    note_status (errand, STATUS_FAILED);
  else if (g_str_equal (type, "ack"))
    finish (errand, overlay, STATUS_OK);
}

static void
on_lost (Overlay *overlay, gpointer user_data)
{
  Errand *errand = user_data;

  if (!g_hash_table_contains (errand->pending, overlay))
    return;
  overlay_warn_lost (overlay, "Is a pipeline running, with pongoverlay's port set?");
  finish (errand, overlay, cli_status_of (overlay->error));
}

static gboolean
give_up (gpointer user_data)
{
  Errand *errand = user_data;

  for (guint i = 0; i < overlays_count (errand->overlays); i++) {
    Overlay *overlay = overlays_get (errand->overlays, i);

    if (g_hash_table_contains (errand->pending, overlay)) {
      cli_warn ("%s: no answer in %d s. Is it a pongoverlay?", overlay->name, PATIENCE_SECONDS);
      finish (errand, overlay, STATUS_UNREACHABLE);
    }
  }
  return G_SOURCE_CONTINUE;
}

Status
errand_run (Cli *cli, ErrandFunc func, gpointer user_data)
{
  static const OverlayHandlers handlers = { on_ready, on_message, on_lost };
  g_autoptr (GHashTable) pending = g_hash_table_new (NULL, NULL);
  Errand errand = { .cli = cli, .func = func, .user_data = user_data, .pending = pending };
  g_autoptr (Overlays) overlays = overlays_new (cli, &handlers, &errand);

  if (!overlays)
    return cli->status;
  errand.overlays = overlays;
  for (guint i = 0; i < overlays_count (overlays); i++)
    g_hash_table_add (pending, overlays_get (overlays, i));

  guint timeout = g_timeout_add (PATIENCE_SECONDS * 1000, give_up, &errand);
  Status status = cli_run (cli);

  g_source_remove (timeout);
  return status;
}
