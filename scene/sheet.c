#include "scene/sheet.h"

GBytes *
pong_picture_read (const json_t *base64)
{
  gsize size = 0;
  g_autofree guchar *pixels =
      json_is_string (base64) ? g_base64_decode (json_string_value (base64), &size) : NULL;

  return size == PONG_PICTURE_BYTES ? g_bytes_new_take (g_steal_pointer (&pixels), size) : NULL;
}

void
pong_pictures_set (PongPictures *pictures, guint slot, GBytes *picture)
{
  GBytes *old = pictures->slots[slot];

  pictures->slots[slot] = picture ? g_bytes_ref (picture) : NULL;
  g_bytes_unref (old);
}

void
pong_pictures_clear (PongPictures *pictures)
{
  for (guint i = 0; i < PONG_MAX_PICTURES; i++)
    pong_pictures_set (pictures, i, NULL);
}
