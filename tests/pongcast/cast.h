/* Runs small broadcasts, and has ffmpeg judge what they record. */
#pragma once

#include <string.h>

#include "tests/support/support.h"
#include "tests/tools/program.h"

#define CAST_WIDTH 320
#define CAST_HEIGHT 180
#define CAST_FPS 15

/* Until @condition holds. Check's timeout ends a wait that is in vain. */
#define AWAIT(condition)                                                                           \
  while (!(condition))                                                                             \
  g_usleep (G_USEC_PER_SEC / 4)

/* Moves to an empty folder of the test's own. */
void enter_scratch_folder (void);

/* @arguments are split as by a shell, and override a small size and no control server. */
GSubprocess *cast_start (const char *arguments);
Outcome cast_run (const char *arguments);

/* Reads standard output up to a line that holds @part, and returns the rest of that line. */
char *cast_await_line (GSubprocess *cast, const char *part);

/* Presses Ctrl-C. */
Outcome cast_interrupt (GSubprocess *cast);

/* What a shell command prints. It must succeed. */
char *shell (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* How far the video of a recording, finished or not, goes. */
double seconds_in (const char *file);

/* It is H.264 4:2:0 with AAC, and decodes without a complaint. */
void assert_plays (const char *file);
