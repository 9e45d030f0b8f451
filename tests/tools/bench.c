#include "tests/tools/bench.h"

#include "tests/support/support.h"

Outcome
run_pongbench (const char *const *arguments)
{
  return finish_program (start_program ("PONG_BUILD_DIR", "tools/pongbench/pongbench", arguments));
}

json_t *
get_report (const char *const *arguments)
{
  g_auto (Outcome) outcome = run_pongbench (arguments);
  json_t *report = json_loads (outcome.out, 0, NULL);

  assert_status (outcome, 0);
  ck_assert_msg (report, "not JSON: %.2000s", outcome.out);
  return report;
}

const char *
get_text (const json_t *object, const char *key)
{
  const char *text = json_string_value (json_object_get (object, key));

  ck_assert_msg (text, "no text in %s", key);
  return text;
}

double
get_figure (const json_t *object, const char *key)
{
  const json_t *figure = json_object_get (object, key);

  ck_assert_msg (json_is_number (figure), "no number in %s", key);
  return json_number_value (figure);
}

void
assert_cases (const json_t *report, const char *const *names)
{
  const json_t *rows = json_object_get (report, "cases");

  ck_assert_uint_eq (json_array_size (rows), g_strv_length ((char **) names));
  for (gsize i = 0; names[i]; i++)
    ck_assert_str_eq (get_text (json_array_get (rows, i), "name"), names[i]);
}
