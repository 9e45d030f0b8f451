/* Texts change seldom and cost an overlay more than numbers, so most updates go without them. */
#pragma once

#include "net/message.h"

/* Takes over @words, an object of parameters, and keeps it in @sent. Returns it if it is to go with
 * the update after @steps, which is on a change and once a second; else NULL. */
json_t *words_take_due (json_t **sent, json_t *words, gint64 steps);
