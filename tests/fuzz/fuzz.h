/* What every fuzz target shares. A target aborts when an invariant does not hold. */
#pragma once

#include <stdint.h>

#include "gst/control/control.h"

/* Declares a function that the linker's --wrap puts in place of another, for our code only. */
#define FUZZ_WRAPPER __attribute__ ((visibility ("default")))

/* Each target defines this. It gets any bytes, and must leave nothing behind. */
void fuzz_one (const char *input, gsize size);

/* libFuzzer's way in, which sets the clock and chance back, so that an input always does the same.
 */
int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

/* An input as a script: its lines, with the bulk of a picture's base64 in place of PIXELS. There is
 * always a first line. */
GStrv fuzz_split_lines (const char *input, gsize size);

/* Whether the text at @cursor starts with @word. If so, @cursor moves past it and one space. */
gboolean fuzz_take_word (const char **cursor, const char *word);
/* The number at @cursor, or else 0, clamped. @cursor moves past it and one space. */
int fuzz_take_integer (const char **cursor, int min, int max);

/* Only this moves the clock that the code under test reads. */
void fuzz_pass_time (int milliseconds);

void fuzz_check_values (const PongValues *values, const PongParamTable *table);

/* Lays out @control's next frame, and checks that the painter could draw it. */
void fuzz_check_frame (PongControl *control, double stream_time, PongScene *scene, PongNews *news);
