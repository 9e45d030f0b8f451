/* FFmpeg on loopback, in place of whatever a gst-launch line sends its stream to. */
#pragma once

#include "tests/tools/program.h"

/* Points the allocated string at @line to a new receiver. NULL if the line sends nothing. */
GSubprocess *receiver_start_for (char **line);

/* Waits for the stream to end, and returns FFmpeg's account of it, for g_free (). */
char *receiver_finish (GSubprocess *receiver);

/* The same account of a file. */
char *receiver_read_file (const char *path);
