#include "gst/announce.h"

#include "gst/control/param-property.h"

GST_DEBUG_CATEGORY_EXTERN (gst_pong_base_overlay_debug);
#define GST_CAT_DEFAULT gst_pong_base_overlay_debug

static void
post (gpointer overlay, GstStructure *structure)
{
  GST_DEBUG_OBJECT (overlay, "%" GST_PTR_FORMAT, structure);
  gst_element_post_message (overlay, gst_message_new_element (overlay, structure));
}

void
pong_announce_client (const char *address, gboolean connected, guint clients, gpointer overlay)
{
  post (overlay,
      gst_structure_new ("pong-client", "address", G_TYPE_STRING, address, "connected",
          G_TYPE_BOOLEAN, connected, "clients", G_TYPE_UINT, clients, NULL));
}

static GstStructure *
describe (const GstPongBaseOverlayClass *klass, const PongAnnouncement *announcement,
    const PongValues *values)
{
  GstStructure *structure = gst_structure_new_empty (announcement->name);

  for (guint i = 0; i < klass->parent_class.game->table.count; i++) {
    GValue value = G_VALUE_INIT;

    if (!(announcement->fields & PONG_PARAM_BIT (i)))
      continue;
    g_value_init (&value, klass->param_specs[i]->value_type);
    pong_values_to_gvalue (values, &klass->parent_class.game->table, i, &value);
    gst_structure_take_value (structure, klass->param_specs[i]->name, &value);
  }
  return structure;
}

void
pong_announce_news (GstPongBaseOverlay *overlay, const PongNews *news)
{
  const GstPongBaseOverlayClass *klass = GST_PONG_BASE_OVERLAY_GET_CLASS (overlay);
  const PongGame *game = klass->parent_class.game;

  /* Setting a property has notified already, and game state changes too often to. */
  for (guint i = 0; i < game->table.count; i++) {
    if ((news->pushed & PONG_PARAM_BIT (i)) && game->table.params[i].group != PONG_GROUP_GAME)
      g_object_notify_by_pspec (G_OBJECT (overlay), klass->param_specs[i]);
  }
  for (const PongAnnouncement *announcement = game->announcements; announcement->name;
       announcement++) {
    if (news->changed & announcement->fields)
      post (overlay, describe (klass, announcement, &news->state.values));
  }
}
