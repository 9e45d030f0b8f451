#include "tools/pongctl/host/secret.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

void
secret_make (char *text, guint letters)
{
  /* Nothing that is easily misread: no I, O, 0 or 1. */
  static const char alphabet[] = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789";

  if (getentropy (text, letters) != 0)
    g_error ("no randomness for secrets: %s", g_strerror (errno));
  for (guint i = 0; i < letters; i++)
    text[i] = alphabet[(guchar) text[i] % strlen (alphabet)];
  text[letters] = '\0';
}

gboolean
secret_matches (const char *secret, const char *given)
{
  int difference = 0;

  if (!given || strlen (given) != strlen (secret))
    return FALSE;
  for (gsize i = 0; secret[i]; i++)
    difference |= secret[i] ^ g_ascii_toupper (given[i]);
  return difference == 0;
}
