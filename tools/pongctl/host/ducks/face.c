#include "tools/pongctl/host/ducks/face.h"

#include "scene/sheet.h"

#define PERIOD 0.2
/* A face that the network has held up must not cost the next one its turn. */
#define JITTER (PERIOD / 2)

const char *
face_check (const json_t *rgb)
{
  g_autoptr (GBytes) pixels = pong_picture_read (rgb);

  return pixels ? NULL : "rgb: expected " PONG_PICTURE_EXPECTED;
}

void
face_set (Face *face, const json_t *rgb, double now)
{
  if (now < face->next_at)
    return;
  g_free (face->rgb);
  *face = (Face){ g_strdup (json_string_value (rgb)), TRUE,
    MAX (face->next_at, now - JITTER) + PERIOD };
}

void
face_erase (Face *face)
{
  face->is_news |= face->rgb != NULL;
  g_clear_pointer (&face->rgb, g_free);
}

json_t *
face_describe (const Face *face, guint slot)
{
  return json_pack ("{s:s, s:i, s:s?}", "type", "picture", "slot", slot, "rgb", face->rgb);
}
