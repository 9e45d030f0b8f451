#include "tools/pongbench/table.h"

#include <string.h>

#define NAME_WIDTH 18
#define MIN_WIDTH 7

static int
get_width (const BenchColumn *column)
{
  return MAX ((int) strlen (column->heading), MIN_WIDTH);
}

static void
print_row (const json_t *row, const BenchColumn *columns)
{
  g_print ("%-*s", NAME_WIDTH, bench_report_get_text (row, "name"));
  for (const BenchColumn *column = columns; column->key; column++) {
    const json_t *figure = json_object_get (row, column->key);

    if (json_is_number (figure))
      g_print ("  %*.*f", get_width (column), column->decimals, json_number_value (figure));
    else
      g_print ("  %*s", get_width (column), "-");
  }
  g_print ("\n");
}

void
bench_table_print (const json_t *report, const BenchColumn *columns)
{
  const json_t *row;
  gsize i;

  g_print ("%-*s", NAME_WIDTH, "case");
  for (const BenchColumn *column = columns; column->key; column++)
    g_print ("  %*s", get_width (column), column->heading);
  g_print ("\n");
  json_array_foreach (json_object_get (report, "cases"), i, row)
    print_row (row, columns);
}
