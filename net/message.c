#include "net/message.h"

#include <gio/gio.h>
#include <math.h>
#include <string.h>

/* The largest power of two below which a double holds every integer. */
#define EXACT_INTEGERS 0x1p53
#define MAX_ASPECT 1000.0
/* At 15 digits the largest doubles round up, to a number that no double holds. */
#define ROUNDED_PAST_LARGEST "1.79769313486232e308"
#define ROUNDED_DOWN "1.79769313486231e308"

/* Whether an object was sound up to its last token, or its last half of a character. */
static gboolean
stops_short (const char *text, gsize length, const json_error_t *fault)
{
  gsize read = MIN ((gsize) fault->position, length);

  if (length == 0 || text[0] != '{')
    return FALSE;
  if (read < length)
    return g_utf8_get_char_validated (text + read, length - read) == (gunichar) -2;
  return text[length - 1] != '}' || json_error_code (fault) == json_error_premature_end_of_input;
}

json_t *
pong_message_parse (const char *text, gsize length, GError **error)
{
  json_error_t fault;
  /* As reals, integers too long for 64 bits are clamped like any other number. */
  g_autoptr (json_t) message =
      json_loadb (text, length, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, &fault);

  if (!message) {
    /* jansson quotes the input, and may cut it inside a character. */
    g_autofree char *reason = g_utf8_make_valid (fault.text, -1);

    g_set_error (error, G_IO_ERROR,
        stops_short (text, length, &fault) ? G_IO_ERROR_PARTIAL_INPUT : G_IO_ERROR_INVALID_DATA,
        "not JSON: %s", reason);
    return NULL;
  }
  if (!json_is_object (message)) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "not a JSON object");
    return NULL;
  }
  return g_steal_pointer (&message);
}

const char *
pong_message_get_type (const json_t *message)
{
  const char *type = json_string_value (json_object_get (message, "type"));

  return type ? type : "";
}

gboolean
pong_message_get_time (const json_t *message, double *t)
{
  const json_t *value = json_object_get (message, "t");

  *t = json_number_value (value);
  return json_is_number (value) && fabs (*t) <= PONG_MAX_TIME;
}

json_t *
pong_message_new_update (json_t *params)
{
  return json_pack ("{s:s, s:o}", "type", PONG_MESSAGE_UPDATE, "params", params);
}

/* jansson hands over each number whole. No part of a string comes right after one of these marks.
 */
static int
append (const char *bytes, size_t length, void *data)
{
  GString *text = data;
  gboolean starts_value = text->len > 0 && strchr (":,[", text->str[text->len - 1]);

  g_string_append_len (text, bytes, length);
  if (starts_value && length >= strlen (ROUNDED_PAST_LARGEST) &&
      g_str_equal (text->str + text->len - strlen (ROUNDED_PAST_LARGEST), ROUNDED_PAST_LARGEST))
    g_string_overwrite (text, text->len - strlen (ROUNDED_DOWN), ROUNDED_DOWN);
  return 0;
}

char *
pong_message_encode (const json_t *message)
{
  GString *text = g_string_sized_new (512);

  /* At 15 digits, 0.1 stays 0.1. */
  json_dump_callback (message, append, text, JSON_COMPACT | JSON_REAL_PRECISION (15));
  return g_string_free (text, FALSE);
}

void
pong_message_send (PongWsPeer *peer, json_t *message)
{
  g_autofree char *text = pong_message_encode (message);

  pong_ws_peer_send (peer, text);
  json_decref (message);
}

json_t *
pong_json_number (double value)
{
  if (value == floor (value) && fabs (value) < EXACT_INTEGERS)
    return json_integer ((json_int_t) value);
  return json_real (value);
}

double
pong_json_get_aspect (const json_t *object, double otherwise)
{
  double aspect = json_number_value (json_object_get (object, "aspect"));

  return aspect > 0 ? CLAMP (aspect, 1 / MAX_ASPECT, MAX_ASPECT) : otherwise;
}
