#include "tools/pongctl/words.h"

#include "sim/match.h"

json_t *
words_take_due (json_t **sent, json_t *words, gint64 steps)
{
  gboolean is_due = steps % PONG_STEPS_PER_SECOND == 0 || !json_equal (words, *sent);

  json_decref (*sent);
  *sent = words;
  return is_due ? words : NULL;
}
