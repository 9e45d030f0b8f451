/* Runs one of the project's programs as a user would, with no display but a test's own. */
#pragma once

#include <gio/gio.h>

typedef struct {
  int status;
  char *out, *err;
} Outcome;

void outcome_clear (Outcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Outcome, outcome_clear)

/* Starts @program, a path within the folder that the environment variable @root names. */
GSubprocess *start_program (const char *root, const char *program, const char *const *arguments);

/* Waits for @process to exit, and takes it over. */
Outcome finish_program (GSubprocess *process);

#define ARGUMENTS(...) ((const char *const[]){ __VA_ARGS__, NULL })

#define assert_contains(text, part)                                                                \
  ck_assert_msg (strstr (text, part), "no '%s' in: %.2000s", part, text)
#define assert_status(outcome, expected)                                                           \
  ck_assert_msg (                                                                                  \
      (outcome).status == (expected), "exit status %d: %.2000s", (outcome).status, (outcome).err)
