/* An X server of the test's own, with a keyboard and a mouse. */
#pragma once

#include <gio/gio.h>

#define SCREEN_WIDTH 1280
#define SCREEN_HEIGHT 720

/* Starts Xvfb, and points DISPLAY at it. */
GSubprocess *screen_start (void);
void screen_stop (GSubprocess *server);

/* Waits for glimagesink's window, puts it in the top left corner and the pointer in its middle. */
void screen_place_window (int width, int height);

void xdotool (const char *format, ...) G_GNUC_PRINTF (1, 2);
