/* Runs pongbench, and reads its JSON. Each of these fails the test if something is missing. */
#pragma once

#include "net/message.h"
#include "tests/tools/program.h"

Outcome run_pongbench (const char *const *arguments);
json_t *get_report (const char *const *arguments);

const char *get_text (const json_t *object, const char *key);
double get_figure (const json_t *object, const char *key);

void assert_cases (const json_t *report, const char *const *names);
