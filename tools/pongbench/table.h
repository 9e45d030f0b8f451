/* Shows a report's "cases" as text, one a line. */
#pragma once

#include "tools/pongbench/report.h"

G_BEGIN_DECLS

typedef struct {
  const char *key, *heading;
  int decimals;
} BenchColumn;

/* After each case's name come @columns, which end with a NULL key. A missing figure is a dash. */
void bench_table_print (const json_t *report, const BenchColumn *columns);

G_END_DECLS
