/* What the benchmarks need to know of each game. */
#pragma once

#include "net/message.h"
#include "tools/pongbench/options.h"

G_BEGIN_DECLS

typedef struct {
  const char *name;
  const char *overlay; /* the element, and what makes its ball or ducks show on black video */
  const char *host_option, *cast_option; /* the latter may be NULL */
  const char *move;                      /* a phone's message, up to its last number */

  /* The parameters of a full update, with the ball or a duck at @x, half way down. Nothing else
   * shows near there, and with @still it stays. */
  json_t *(*describe) (double x, gboolean still);
  /* One more, which takes any number from 0 to 1 and so can carry a count. */
  const char *counter;
} BenchGame;

extern const BenchGame bench_pong;

/* A BenchReader, for a pointer to a BenchGame. */
gboolean bench_read_game (const BenchOption *option, const char *text, GError **error);

G_END_DECLS
